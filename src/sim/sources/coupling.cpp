#include "sim/sources/coupling.hpp"

#include <algorithm>

#include "scene/schema/defaults.hpp"
#include "scene/wave_kind.hpp"

namespace wavetank {
namespace {

Place cell_at(const Grid& grid, Vec2 point) {
    const Vec2 place = grid.place(point);
    const auto nearest = [](const Axis& axis, double at) {
        return static_cast<int>(std::clamp<double>(std::round(at), axis.before, axis.before + axis.cells - 1));
    };
    return {nearest(grid.x, place.x), nearest(grid.y, place.y)};
}

double wet_depth(const Sea& sea, int i, int j) {
    return sea.depth(i, j) > 0 ? sea.depth(i, j) : sea.columns->design().deepest;
}

}  // namespace

Coupling Coupling::at(const Problem& problem, int i, int j, double frequency) {
    if (!problem.sea) return {.phase_speed = problem.speed_in(problem.cell(i, j))};
    const Sea& sea = *problem.sea;
    const SurfaceMode mode = sea.columns->mode_at_frequency(wet_depth(sea, i, j), 2 * pi * frequency * sea.time_unit);
    const double fastest = problem.courant / sea.columns->design().dt;
    const double group_speed = mode.stiffness * std::sin(mode.wavenumber) / mode.angular_frequency;
    return {mode.stiffness / (fastest * fastest), group_speed / fastest,
            mode.angular_frequency / mode.wavenumber * problem.grid.cell / sea.time_unit};
}

Coupling Coupling::of(const Problem& problem, const Source& source) {
    const auto [i, j] = cell_at(problem.grid, source.middle());
    return at(problem, i, j, source.frequency);
}

double local_pace(const Scene& scene, const Problem& problem, const Source& source) {
    const auto has_speed = [](const Object& object) { return !object.is_wall() && !object.speed.is_zero(); };
    if (problem.sea || (scene.tank.wave == WaveType::membrane && std::ranges::none_of(scene.objects, has_speed)))
        return 1;
    const double speed = Coupling::of(problem, source).phase_speed;
    return speed > 0 ? speed / scene.tank.speed : 1;  // a wall has none
}

double depth_under(const Problem& problem, Vec2 point) {
    const auto [i, j] = cell_at(problem.grid, point);
    return wet_depth(*problem.sea, i, j) * problem.grid.cell;
}

void tune_to_depth(Scene& scene, const Problem& problem) {
    tune_sources(scene);
    for (Source& source : scene.sources) {
        if (source.wavelength == 0 || !problem.sea) continue;
        const WaveKind here = WaveKind(scene.tank).at_depth(depth_under(problem, source.middle()));
        source.frequency = std::clamp(here.frequency(source.wavelength), positive.low, positive.high);
    }
}

}  // namespace wavetank
