#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "base/vec2.hpp"
#include "scene/float.hpp"
#include "scene/folder.hpp"
#include "scene/instruments.hpp"
#include "scene/music.hpp"
#include "scene/note.hpp"
#include "scene/object.hpp"
#include "scene/schema/value.hpp"
#include "scene/source.hpp"
#include "scene/view.hpp"

// What the user wrote, in metres, seconds and degrees. The initialisers are a membrane's defaults, so they never
// change; schema/defaults.hpp has the other kinds'. Each field's meaning, unit and range are in its descriptor.
namespace wavetank {

inline constexpr int scene_format = 1;
inline constexpr int min_grid_side = 8;
inline constexpr int max_grid_side = 16384;
inline constexpr double min_index = 0.25;
inline constexpr double max_index = 10;
inline constexpr std::size_t most_objects = 10'000;
inline constexpr std::size_t most_sources = 10'000;
inline constexpr std::size_t most_probes = 1'000;
inline constexpr std::size_t most_probe_points = 10'000;  ///< of all the probes together
inline constexpr std::size_t most_screens = 100;
inline constexpr std::size_t most_floats = 1'000;
inline constexpr std::size_t most_notes = 10'000;
inline constexpr std::size_t most_sliders = 100;
inline constexpr std::size_t most_events = 1'000'000;

enum class Edge { fixed, free, absorbing, periodic };

struct Edges {
    Edge left = Edge::free;
    Edge right = Edge::free;
    Edge bottom = Edge::free;
    Edge top = Edge::free;

    bool operator==(const Edges&) const = default;
    [[nodiscard]] std::array<Edge, 4> all() const { return {left, right, bottom, top}; }
};

enum class WaveType { membrane, water, sound, light };

struct Tank {
    WaveType wave = WaveType::membrane;
    Vec2 size{10, 10};
    int resolution = 256;
    double speed = 1;
    Distribution depth{.constant = 1};
    double gravity = 9.81;
    double surface_tension = 0.072;
    double density = 1000;
    double viscosity = 1e-6;
    double surf = 0;
    double damping = 0;
    Edges edges;
    double courant = 0.6;
    bool staircase = false;
    /// Not a scene key: the share of the absorbing layers' plain damping to keep. A measurement of long waves lowers
    /// it.
    double layer_damping = 1;

    bool operator==(const Tank&) const = default;
    [[nodiscard]] bool is_water() const { return wave == WaveType::water; }
    [[nodiscard]] bool is_sound() const { return wave == WaveType::sound; }
    [[nodiscard]] bool is_light() const { return wave == WaveType::light; }
    [[nodiscard]] double cell() const { return size.x / resolution; }
    [[nodiscard]] int rows() const { return static_cast<int>(std::min(std::round(size.y / cell()), 1e9)); }
    /// The size with the height rounded to whole cells.
    [[nodiscard]] Vec2 true_size() const { return {size.x, rows() * cell()}; }
};

enum class Start { centered, classic };

struct Initial {
    Distribution displacement;
    Distribution velocity;
    Start start = Start::centered;
    /// Not a scene key: a displacement for each of the tank's cells, row by row, that is added. A mode starts so.
    std::shared_ptr<const std::vector<float>> cells;

    bool operator==(const Initial&) const = default;
};

struct Rain {
    double rate = 0;
    double radius = 0.1;
    double amplitude = 0.5;
    int seed = 1;
    Follow follow = Follow::none;
    Vec2 band = audible_band;

    bool operator==(const Rain&) const = default;
};

enum class Profile { drop, gaussian };

struct Poke {
    Vec2 position;
    double radius = 0.2;
    double amplitude = 1;
    Profile profile = Profile::drop;
    double time = 0;
    bool keep_level = false;
    int order = 0;

    bool operator==(const Poke&) const = default;
};

enum class Ease { none, in, out, both };

struct Change {
    double time = 0;
    std::string key;
    Value value;
    double over = 0;
    int order = 0;
    Ease ease = Ease::none;

    bool operator==(const Change&) const = default;
};

/// A setting that is pinned at the top of the panel.
struct Slider {
    std::string key;
    std::string label;
    Vec2 range;  ///< low and high; if they are equal, the setting's usual range

    bool operator==(const Slider&) const = default;
};

struct Scene {
    std::string title;
    std::string description;
    std::vector<std::string> topics;
    Tank tank;
    View view;
    Initial initial;
    Rain rain;
    Music music;
    std::vector<Object> objects;
    std::vector<Source> sources;
    std::vector<Probe> probes;
    std::vector<Screen> screens;
    std::vector<Note> notes;
    std::vector<Float> floats;
    std::vector<Slider> sliders;
    std::vector<Poke> pokes;
    std::vector<Change> changes;
    Folder folder;  ///< where the files that the scene names are, and what has been read from them

    bool operator==(const Scene&) const = default;
};

/// Calls `visit` with a pointer to each member of Scene that is one table.
template <class Visit>
void for_each_table(Visit visit) {
    visit(&Scene::tank);
    visit(&Scene::view);
    visit(&Scene::initial);
    visit(&Scene::rain);
    visit(&Scene::music);
}

/// The same for each list of items, the things that have a name and a place in the tank.
template <class Visit>
void for_each_item_list(Visit visit) {
    visit(&Scene::objects);
    visit(&Scene::sources);
    visit(&Scene::probes);
    visit(&Scene::screens);
    visit(&Scene::notes);
    visit(&Scene::floats);
}

}  // namespace wavetank
