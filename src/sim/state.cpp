#include "sim/state.hpp"

#include <fmt/format.h>

#include <utility>

#include "geometry/sampler.hpp"
#include "scene/schema.hpp"
#include "sim/box_mode.hpp"
#include "sim/layer.hpp"
#include "sim/memory.hpp"
#include "sim/shore.hpp"

namespace wavetank {
namespace {

template <class Function>
void write_displacement(Solver& solver, const Problem& problem, Rect rect, Function displacement) {
    for (const Rect band : rect.bands()) {
        Patch u(band);
        for_each_cell(band, [&](int i, int j) {
            if (!problem.cell(i, j).is_wall()) u.at(i, j) = static_cast<float>(displacement(i, j));
        });
        solver.write(Plane::current, u);
    }
}

/// Sets p from u and the centred velocity times dt. Taking p = u − velocity·dt would cost an order of accuracy.
template <class Function>
void write_velocity(Solver& solver, const Problem& problem, Rect rect, Start start, Function stride) {
    for (const Rect band : rect.bands()) {
        const Patch u = solver.read(Plane::current, band.grown(1));
        Patch p = start == Start::centered ? problem.fall(u, band) : Patch(band);
        for_each_cell(band, [&](int i, int j) {
            if (!problem.cell(i, j).is_wall()) p.at(i, j) = static_cast<float>(u.at(i, j) - stride(i, j) + p.at(i, j));
        });
        solver.write(Plane::past, p);
    }
}

/// The displacement, and the centred velocity times dt.
struct Wave {
    Patch u;
    Patch stride;

    Wave(Solver& solver, const Problem& problem, Rect rect)
        : u(solver.read(Plane::current, rect.grown(1))), stride(problem.fall(u, rect)) {
        const Patch p = solver.read(Plane::past, rect);
        for_each_cell(rect, [&](int i, int j) { stride.at(i, j) += u.at(i, j) - p.at(i, j); });
    }
};

/// Continues a wave into the walls, ring by ring. Beside a free wall u need not be near 0, so a cell that came out of
/// one holding 0 would start a ripple as high as the water stands.
class Flood {
public:
    /// With `uncovered`, it fills only what is water there, and only along its links.
    Flood(Wave& wave, const Problem& problem, const Problem* uncovered)
        : wave_(wave), problem_(problem), uncovered_(uncovered), marks_(wave.stride.rect.area(), Mark::wet) {
        for_each_cell(wave.stride.rect, [&](int i, int j) {
            if (problem.cell(i, j).is_wall()) mark({i, j}) = Mark::dry;
        });
        for_each_cell(wave.stride.rect, [&](int i, int j) {
            if (mark({i, j}) != Mark::dry) return;
            each_joined({i, j}, Mark::wet, [&](Place) { queue({i, j}); });
        });
    }

    void spread(int rings) {
        for (; rings > 0 && !ring_.empty(); --rings) {
            const std::vector<Place> ring = std::exchange(ring_, {});
            for (const Place place : ring) fill(place);
            for (const Place place : ring) {
                mark(place) = Mark::wet;
                each_joined(place, Mark::dry, [&](Place next) { queue(next); });
            }
        }
    }

private:
    using Place = std::array<int, 2>;
    enum class Mark : char { dry, queued, wet };

    Mark& mark(Place place) { return marks_[wave_.stride.offset(place[0], place[1])]; }

    void queue(Place place) {
        if (std::exchange(mark(place), Mark::queued) == Mark::dry) ring_.push_back(place);
    }

    template <class Visit>
    void each_joined(Place place, Mark wanted, Visit visit) {
        const Cell cell = uncovered_ != nullptr ? uncovered_->cell(place[0], place[1]) : Cell{.stiffness = 1};
        for (std::size_t side = 0; side < neighbors.size() && !cell.is_wall(); ++side) {
            const Place next{place[0] + neighbors[side][0], place[1] + neighbors[side][1]};
            if (cell.links[side] != 0 && wave_.stride.rect.contains(next[0], next[1]) && mark(next) == wanted) {
                visit(next);
            }
        }
    }

    void fill(Place place) {
        double u = 0;
        double stride = 0;
        int count = 0;
        each_joined(place, Mark::wet, [&](Place from) {
            ++count;
            if (problem_.cell(from[0], from[1]).pin > 0) return;  // a fixed wall does hold 0
            u += wave_.u.at(from[0], from[1]);
            stride += wave_.stride.at(from[0], from[1]);
        });
        wave_.u.at(place[0], place[1]) = static_cast<float>(u / count);
        wave_.stride.at(place[0], place[1]) = static_cast<float>(stride / count);
    }

    Wave& wave_;
    const Problem& problem_;
    const Problem* uncovered_;
    std::vector<Mark> marks_;
    std::vector<Place> ring_;
};

/// Moving a wall or a lens through a wave does work on it, and repeating that would pump it up without limit.
void limit_energy(Solver& solver, double most) {
    const double energy = solver.totals(0).energy;
    if (energy > most && energy > 0) solver.scale(static_cast<float>(std::sqrt(std::max(most, 0.0) / energy)));
}

/// Whether a wave at rest would start to move in the same way. Losses do not come into that.
bool same_forces(const Tile& a, const Tile& b) {
    if (!a.medium || !b.medium) return !a.medium && !b.medium && a.stiffness == b.stiffness;
    if (a.medium == b.medium) return true;
    const bool same_links = a.links && b.links ? *a.links == *b.links : a.links == b.links;
    return same_links && std::ranges::equal(*a.medium, *b.medium, {}, &MediumRow::stiffness, &MediumRow::stiffness);
}

Rect forces_changed(const Problem& before, const Problem& after) {
    const Grid& grid = after.grid;
    Rect changed;
    for_each_cell({0, 0, grid.x.tiles(), grid.y.tiles()}, [&](int column, int row) {
        if (same_forces(before.tile(column, row), after.tile(column, row))) return;
        changed = changed.joined(grid.tile(column, row));
    });
    return changed;
}

void carry_wave(Solver& solver, const Problem& before, const std::shared_ptr<const Problem>& after, Rect changed,
                double pace) {
    Wave wave(solver, before, changed);
    Flood(wave, before, after.get()).spread(std::numeric_limits<int>::max());
    solver.load(after);
    write_displacement(solver, *after, changed, [&](int i, int j) { return wave.u.at(i, j); });
    write_velocity(solver, *after, changed, Start::centered, [&](int i, int j) { return pace * wave.stride.at(i, j); });
}

/// Bicubic interpolation along one axis of an old grid, for each cell of a new one. A layer that stays where it was
/// is carried over cell for cell, because the wave in it makes sense only with its memory, at the same depth.
class Resampling {
public:
    struct Taps {
        std::array<int, 4> cells{};
        std::array<float, 4> weights{};
        bool carried = false;
    };

    Resampling(const Axis& from, double from_cell, const Axis& to, double to_cell) : taps_(to.total()) {
        // Where the tank has grown, the old edge's values fade out over this many cells.
        constexpr double fade_cells = 8;
        const bool same_end = std::abs(from.cells * from_cell - to.cells * to_cell) <= std::max(from_cell, to_cell);
        for (int cell = 0; cell < to.total(); ++cell) {
            const bool in_low = cell < to.before && from.before > 0;
            const bool in_high = cell >= to.before + to.cells && from.after > 0 && same_end;
            if (in_low || in_high) {
                taps_[cell] = {{in_low ? cell : cell - to.total() + from.total()}, {1}, true};
                continue;
            }
            const double wanted = (cell - to.before + 0.5) * (to_cell / from_cell) + from.before - 0.5;
            const double place = std::clamp(wanted, -0.5, from.total() - 0.5);
            const double depth = std::max(from.depth(place + 0.5), to.depth(cell + 0.5));
            const double fade = std::min(std::abs(wanted - place) / fade_cells, 1.0);
            const double kept = layer_fade(depth) * (1 + std::cos(pi * fade)) / 2;
            const double t = place - std::floor(place);
            const std::array<double, 4> lagrange{-t * (t - 1) * (t - 2) / 6, (t + 1) * (t - 1) * (t - 2) / 2,
                                                 -(t + 1) * t * (t - 2) / 2, (t + 1) * t * (t - 1) / 6};
            for (int n = 0; n < 4; ++n) {
                const Axis::Image image = from.image(static_cast<int>(std::floor(place)) - 1 + n);
                taps_[cell].cells[n] = image.cell;
                taps_[cell].weights[n] = static_cast<float>(lagrange[n] * image.sign * kept);
            }
        }
    }

    [[nodiscard]] const Taps& operator[](int cell) const { return taps_[cell]; }

private:
    std::vector<Taps> taps_;
};

float resample(const Patch& patch, const Resampling::Taps& x, const Resampling::Taps& y) {
    float sum = 0;
    for (int row = 0; row < 4; ++row) {
        const float* values = &patch.at(0, y.cells[row]);
        float along = 0;
        for (int column = 0; column < 4; ++column) along += x.weights[column] * values[x.cells[column]];
        sum += y.weights[row] * along;
    }
    return sum;
}

/// The memory of the layers that are carried over, interpolated along them.
LayerMemory resample_memory(const LayerMemory& old, const Problem& before, const Problem& after, const Resampling& x,
                            const Resampling& y) {
    LayerMemory memory(after.layer_tiles);
    const auto carry = [&](int i, int j, std::array<Lanes, 3> MemoryRow::*axis) {
        auto& to = memory[after.tile(i / tile_side, j / tile_side).memory][j % tile_side].*axis;
        for_each_cell({0, 0, 4, 4}, [&](int column, int row) {
            const int old_i = x[i].cells[column];
            const int old_j = y[j].cells[row];
            const int slot = before.tile(old_i / tile_side, old_j / tile_side).memory;
            if (slot < 0) return;
            const auto& from = old[slot][old_j % tile_side].*axis;
            for (std::size_t n = 0; n < to.size(); ++n) {
                to[n][i % tile_side] += x[i].weights[column] * y[j].weights[row] * from[n][old_i % tile_side];
            }
        });
    };
    for_each_cell(after.grid.all(), [&](int i, int j) {
        if (x[i].carried) carry(i, j, &MemoryRow::x);
        if (y[j].carried) carry(i, j, &MemoryRow::y);
    });
    return memory;
}

}  // namespace

void set_initial_state(Solver& solver, const Problem& problem, const Scene& scene) {
    const Initial& initial = scene.initial;
    const bool boxes = std::ranges::any_of(scene.objects, &Object::holds_mode);
    if (initial.displacement.is_zero() && initial.velocity.is_zero() && !boxes) return;
    const Grid& grid = problem.grid;
    // The layers continue the tank's outermost cells, and fade them out.
    const auto sample = [&](const Sampler& sampler, int i, int j, double most) {
        const double value = continued(problem, i, j, [&](int x, int y) {
            const Vec2 point = grid.center(grid.x.in_tank(x) + grid.x.before, grid.y.in_tank(y) + grid.y.before);
            const double given = sampler.at(point);
            if (std::abs(given) > most) sampler.refuse(point, given, fmt::format("from {:g} to {:g}", -most, most));
            return given;
        });
        return value * layer_fade(grid.x.depth(i + 0.5)) * layer_fade(grid.y.depth(j + 0.5));
    };
    {
        // An array from a file is let go before p takes up any memory.
        const Sampler u(initial.displacement, "displacement", scene.tank, scene.folder);
        write_displacement(solver, problem, grid.all(),
                           [&](int i, int j) { return sample(u, i, j, any_amplitude.high); });
    }
    for (const Object& object : scene.objects) {
        if (object.holds_mode()) add_box_mode(solver, problem, object);
    }
    const Sampler v(initial.velocity, "velocity", scene.tank, scene.folder);
    const bool at_rest = initial.velocity.is_zero();
    write_velocity(solver, problem, grid.all(), initial.start, [&](int i, int j) {
        if (at_rest) return 0.0;
        const double one_plus_g = initial.start == Start::centered ? 2 / (2.0 - problem.cell(i, j).loss) : 1;
        return sample(v, i, j, any_amplitude.high / problem.dt) * problem.dt * one_plus_g;
    });
}

void load_keeping_wave(Solver& solver, const Problem& before, const std::shared_ptr<const Problem>& after,
                       double pace) {
    const Rect changed = pace != 1 ? after->grid.all() : forces_changed(before, *after);
    if (changed.empty()) {
        solver.load(after);
        return;
    }
    const double energy = solver.totals(0).energy;
    carry_wave(solver, before, after, changed, pace);
    limit_energy(solver, energy);
}

void load_moved(Solver& solver, const Problem& before, const std::shared_ptr<const Problem>& after) {
    const Rect changed = forces_changed(before, *after);
    if (changed.empty()) {
        solver.load(after);
    } else {
        carry_wave(solver, before, after, changed, 1);
    }
}

void transfer_wave(Solver& source, const Problem& before, Solver& target, const Problem& after, double pace) {
    constexpr int bicubic_reach = 5;  // in links, to the far corner of a stencil just inside a wall
    // The old wave's copies, and the new solver's planes, which take up no memory until they are written.
    require_memory(after.grid, 2 + static_cast<int>(std::ceil(4 * static_cast<double>(before.grid.storage()) /
                                                              static_cast<double>(after.grid.storage()))));
    Wave wave(source, before, before.grid.all());
    Flood(wave, before, nullptr).spread(bicubic_reach);
    const Resampling x(before.grid.x, before.grid.cell, after.grid.x, after.grid.cell);
    const Resampling y(before.grid.y, before.grid.cell, after.grid.y, after.grid.cell);
    write_displacement(target, after, after.grid.all(), [&](int i, int j) { return resample(wave.u, x[i], y[j]); });
    // A carried layer keeps its wave in cells, not in metres.
    const double layer_pace = pace * before.grid.cell / after.grid.cell;
    write_velocity(target, after, after.grid.all(), Start::centered, [&](int i, int j) {
        return (x[i].carried || y[j].carried ? layer_pace : pace) * resample(wave.stride, x[i], y[j]);
    });
    target.set_layer_memory(resample_memory(source.layer_memory(), before, after, x, y));
    limit_energy(target, source.totals(0).energy);
}

void copy_state(Solver& source, Solver& target, const Problem& problem) {
    for (const Plane plane : {Plane::current, Plane::past}) {
        for (const Rect band : problem.grid.all().bands()) target.write(plane, source.read(plane, band));
    }
    target.set_layer_memory(source.layer_memory());
}

}  // namespace wavetank
