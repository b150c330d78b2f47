#include <tuple>

#include "sim/grid/pml.hpp"
#include "sim/memory.hpp"
#include "sim/waves/carry.hpp"
#include "sim/waves/flood.hpp"
#include "sim/waves/sawtooth.hpp"
#include "sim/waves/wave.hpp"

namespace wavetank {
namespace {

/// Bicubic interpolation along one axis of an old grid, for each cell of a new one. A layer that stays where it was
/// is carried over cell for cell, because the wave in it makes sense only with its memory, at the same depth.
class Resampling {
public:
    struct Taps {
        std::array<int, 4> cells{};
        std::array<float, 4> weights{};
        bool carried = false;
    };

    /// `same_sides` says that this axis's layers may be taken to keep their length, and what is at their two ends.
    Resampling(const Axis& from, double from_cell, const Axis& to, double to_cell, bool same_sides)
        : taps_(to.total()) {
        // Where the tank has grown, the old edge's values fade out over this many cells.
        constexpr double fade_cells = 8;
        const bool same_end = std::abs(from.cells * from_cell - to.cells * to_cell) <= std::max(from_cell, to_cell);
        // Past this, the wave in it would be too far from the length of the one that follows it in.
        const double likeness = std::min(from_cell, to_cell) / std::max(from_cell, to_cell);
        const bool alike = same_sides && likeness > 0.66;
        for (int cell = 0; cell < to.total(); ++cell) {
            const bool in_low = cell < to.before && from.before > 0;
            const bool in_high = cell >= to.before + to.cells && from.after > 0 && same_end;
            if (alike && (in_low || in_high)) {
                // More cells along the layer, or steeper waves, would add to the energy that its filters hold.
                const auto kept = static_cast<float>(std::lerp(likeness, 1.0, pml_fade(to.depth(cell + 0.5))));
                taps_[cell] = {{in_low ? cell : cell - to.total() + from.total()}, {kept}, true};
                continue;
            }
            const double wanted = (cell - to.before + 0.5) * (to_cell / from_cell) + from.before - 0.5;
            const double place = std::clamp(wanted, -0.5, from.total() - 0.5);
            const double depth = std::max(from.depth(place + 0.5), to.depth(cell + 0.5));
            const double fade = std::min(std::abs(wanted - place) / fade_cells, 1.0);
            const double kept = pml_fade(depth) * (1 + std::cos(pi * fade)) / 2;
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
PmlState resample_pml(const PmlState& old, const Problem& before, const Problem& after, const Resampling& x,
                      const Resampling& y) {
    PmlState memory(after.pml_slots());
    const auto carry = [&](int i, int j, std::array<Lanes, 3> PmlRow::*axis) {
        auto& to = memory[after.tile(i / tile_side, j / tile_side).pml_slot][j % tile_side].*axis;
        for_each_cell({0, 0, 4, 4}, [&](int column, int row) {
            const int old_i = x[i].cells[column];
            const int old_j = y[j].cells[row];
            const int slot = before.tile(old_i / tile_side, old_j / tile_side).pml_slot;
            if (slot < 0) return;
            const auto& from = old[slot][old_j % tile_side].*axis;
            for (std::size_t n = 0; n < to.size(); ++n) {
                to[n][i % tile_side] += x[i].weights[column] * y[j].weights[row] * from[n][old_i % tile_side];
            }
        });
    };
    for_each_cell(after.grid.all(), [&](int i, int j) {
        if (x[i].carried) carry(i, j, &PmlRow::x);
        if (y[j].carried) carry(i, j, &PmlRow::y);
    });
    return memory;
}

}  // namespace

Work regrid_wave(Solver& source, const Problem& before, Solver& target, const Problem& after, bool rested) {
    constexpr int bicubic_reach = 5;  // in links, to the far corner of a stencil just inside a wall
    // The copies of both waves, and the new solver's planes, which take up no memory until they are written.
    require_memory(after.grid, 5 + static_cast<int>(std::ceil(3 * static_cast<double>(before.grid.storage()) /
                                                              static_cast<double>(after.grid.storage()))));
    Wave old(source, before, before.grid.all());
    flood_walls(old, before, bicubic_reach);
    const auto stays = [&](const Axis& from, const Axis& to) {
        const double slack =
            std::max(before.grid.cell, after.grid.cell) * (before.grid.cell != after.grid.cell ? 1 : 0);
        return std::tie(from.before, from.after, from.low, from.high) ==
                   std::tie(to.before, to.after, to.low, to.high) &&
               std::abs(from.cells * before.grid.cell - to.cells * after.grid.cell) <= slack;
    };
    const bool membrane = !before.sea && !after.sea;  // the levels of water start afresh, and so must its layers
    const Resampling x(before.grid.x, before.grid.cell, after.grid.x, after.grid.cell,
                       membrane && (rested || stays(before.grid.y, after.grid.y)));
    const Resampling y(before.grid.y, before.grid.cell, after.grid.y, after.grid.cell,
                       membrane && (rested || stays(before.grid.x, after.grid.x)));
    const double pace = after.step_length_ratio(before);
    // A carried layer keeps its wave in cells, not in metres.
    const double pml_pace = pace * before.grid.cell / after.grid.cell;
    Wave wave(after.grid.all());
    wave.pml = resample_pml(old.pml, before, after, x, y);
    for_each_cell(wave.rect(), [&](int i, int j) {
        const Cell cell = after.cell(i, j);
        if (cell.is_wall()) return;
        const bool carried = x[i].carried || y[j].carried;
        const double velocity_dt = (carried ? pml_pace : pace) * resample(old.velocity_dt, x[i], y[j]);
        wave.u.at(i, j) = resample(old.u, x[i], y[j]);
        wave.velocity_dt.at(i, j) = static_cast<float>(velocity_dt);
        if (!carried && !after.grid.tank().contains(i, j))
            filter_impulse(after, wave.pml, i, j, velocity_dt / cell.stiffness);
    });
    remove_checkerboard(after, wave);
    wave.write(target, after);
    return work_between(old.energy, energy_in(target, after, wave.rect()));
}

}  // namespace wavetank
