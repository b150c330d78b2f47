#include "sim/waves/stamp.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/grid/pml.hpp"
#include "sim/memory.hpp"
#include "sim/sources/imprint.hpp"
#include "sim/water/balance.hpp"
#include "sim/waves/basins.hpp"
#include "sim/waves/poke.hpp"

namespace wavetank {
namespace {

double next_press(const Source& stamp, double time) {
    if (!stamp.is_stamp() || stamp.follow != Follow::none) return infinity;
    double next = stamp.start;
    if (next <= time) {
        if (stamp.repeat == 0) return infinity;
        const double round = std::floor((time - stamp.start) / stamp.repeat) + 1;
        next = stamp.start + round * stamp.repeat;
        if (next <= time) next = stamp.start + (round + 1) * stamp.repeat;  // the division has rounded down
    }
    return next < stamp.stop ? next : infinity;
}

/// Takes its mean from each body of water whose level nothing holds, which would rise with every stamp.
void keep_volumes(Patch& shape, const Problem& problem, const Basins& basins) {
    std::vector<double> volumes(basins.count());
    std::vector<double> masses(basins.count());
    for (const Basins::Run& run : basins.runs()) {
        for (int i = run.x0; i < run.x1; ++i) {
            const double mass = 1 / problem.cell(i, run.row).stiffness;
            volumes[run.basin] += mass * shape.at(i, run.row);
            masses[run.basin] += mass;
        }
    }
    for (const Basins::Run& run : basins.runs()) {
        const auto mean = static_cast<float>(volumes[run.basin] / masses[run.basin]);
        for (int i = run.x0; i < run.x1; ++i) shape.at(i, run.row) -= mean;
    }
}

}  // namespace

double next_stamp(const Scene& scene, double time) {
    double next = infinity;
    for (const Source& source : scene.sources) next = std::min(next, next_press(source, time));
    return next;
}

std::vector<Source> fired_stamps(const Scene& before, const Scene& after) {
    std::vector<Source> fired;
    for (const Source& source : after.sources) {
        if (!source.is_stamp() || source.shots == 0) continue;
        const auto old = std::ranges::find(before.sources, source.name, &Source::name);
        if (old != before.sources.end() && old->shots != source.shots) fired.push_back(source);
    }
    return fired;
}

std::vector<Source> struck_stamps(const HostState& host, double time) {
    std::vector<Source> struck;
    for (const Source& source : host.scene.sources) {
        if (!source.is_stamp() || time < source.start || time >= source.stop) continue;
        const double beat = host.music.hear(source.follow, source.band, time, host.problem->dt);
        if (beat > 0) struck.emplace_back(source).amplitude *= beat;
    }
    return struck;
}

void press_stamp(Solver& solver, HostState& host, const Source& stamp, const Folder& folder) {
    const Problem& problem = *host.problem;
    const Grid& grid = problem.grid;
    require_memory(grid, 4);
    // A sharper edge would make waves too short to travel.
    const Patch cover = Imprint(grid, stamp, folder).cover(std::max(stamp.softness / grid.cell, 1.0));
    Patch shape(grid.all().grown(problem.sea ? 2 : 1));
    for_each_cell(cover.rect.clipped(grid.all()), [&](int i, int j) {
        const double fade = pml_fade(grid.x.depth(i + 0.5)) * pml_fade(grid.y.depth(j + 0.5));
        if (!problem.cell(i, j).is_wall()) shape.at(i, j) = static_cast<float>(stamp.amplitude * fade * cover.at(i, j));
    });
    keep_volumes(shape, problem, Basins(problem, host.forcing.held_places()));
    fill_images(grid, shape);
    host.greatest_amplitude = std::max(host.greatest_amplitude, std::abs(stamp.amplitude));
    host.level.forget_levels();
    host.travel_allowance.earn((problem.sea ? add_balanced_surface : add_at_rest)(solver, problem, shape));
}

void press_due_stamps(Solver& solver, HostState& host, double time) {
    const double since = std::exchange(host.stamped_until, time);
    for (const Source& source : host.scene.sources) {
        if (next_press(source, since) <= time) press_stamp(solver, host, source, host.scene.folder);
    }
}

}  // namespace wavetank
