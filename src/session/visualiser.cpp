#include "session/visualiser.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "scene/schema/defaults.hpp"
#include "scene/wave_kind.hpp"
#include "session/boats.hpp"
#include "session/items.hpp"
#include "session/snap.hpp"
#include "sim/music/song.hpp"

namespace wavetank {
namespace {

constexpr Vec2 drum_band{40, 200};
constexpr Vec2 tune_band{300, 3000};

/// Rings from the middle on the beat, over finer ripples from either side that swell with the tune.
void add_players(Scene& scene) {
    const Tank& tank = scene.tank;
    const WaveKind waves(scene);
    const double height = usual_height(scene);
    const Vec2 size = tank.true_size();
    const auto player = [&](std::string name, Vec2 position, double waves_across, double amplitude, Follow follow,
                            Vec2 band) {
        constexpr double least_cells = 11;
        auto source = defaults_in<Source>(tank);
        source.name = std::move(name);
        source.position = position;
        const double wavelength = std::max(std::max(size.x, size.y) / waves_across, least_cells * tank.cell());
        source.frequency = with_digits(waves.frequency(wavelength), 2);
        source.amplitude = with_digits(amplitude * height, 2);
        source.follow = follow;
        source.band = band;
        return source;
    };
    const Vec2 aside = size.x >= size.y ? Vec2{0.3 * size.x, 0} : Vec2{0, 0.3 * size.y};
    add_items(scene, {player("drum", size / 2, 26, 4, Follow::beats, drum_band),
                      player("tune", size / 2 - aside, 42, 2, Follow::loudness, tune_band),
                      player("echo", size / 2 + aside, 42, 2, Follow::loudness, tune_band)});
    // Echoes would soon drown the beat.
    if (tank.damping == 0 && std::ranges::count(tank.edges.all(), Edge::absorbing) == 0)
        scene.tank.damping = with_digits(4 / waves.crossing_time(), 1);
    if (scene.objects.empty() && scene.view.look == View{}.look && scene.view.colormap == View{}.colormap) {
        scene.view.look = Look::neon;
        apply_look(scene.view);
    }
    // A range that followed the waves would make quiet music look loud.
    if (scene.view.range == 0) scene.view.range = with_digits(0.7 * height, 2);
}

}  // namespace

Scene following_music(Scene scene) {
    if (!followed_bands(scene).empty()) return scene;
    for (Source& source : scene.sources) {
        if (source.is_hull()) continue;
        source.follow = source.is_stamp() || source.sends_bursts() ? Follow::beats : Follow::loudness;
    }
    if (scene.rain.rate > 0) scene.rain.follow = Follow::beats;
    if (followed_bands(scene).empty()) add_players(scene);
    return scene;
}

}  // namespace wavetank
