#include "sim/water/column.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "base/vec2.hpp"
#include "sim/water/least_squares.hpp"

namespace wavetank {
namespace {

/// The table reaches down to this share of the greatest depth. Water shallower still has no dispersion to speak of.
constexpr double least_tabled = 1e-3;
constexpr int fitted_waves = 48;
constexpr int unknowns = 2 * water_levels - 1;

using Logs = std::array<double, unknowns>;

/// A wave of the right frequency, as the differences in space and in time see it.
struct Symbols {
    double laplacian;
    double acceleration;

    /// By default at 22.5° to the grid, whose own error is then midway between its extremes and so is mostly fitted
    /// away.
    Symbols(double wavenumber, double angular_frequency, double dt, double angle = pi / 8)
        : laplacian(4 * (std::pow(std::sin(wavenumber * std::cos(angle) / 2), 2) +
                         std::pow(std::sin(wavenumber * std::sin(angle) / 2), 2))),
          acceleration(std::pow(2 / dt * std::sin(angular_frequency * dt / 2), 2)) {}
};

double level_mass(const WaterColumn& column, int level, double dt) {
    return least_level_mass(4 * column.thickness[level] + column.couplings(level), dt);
}

/// The force on each level for a pressure of 1 there, with the levels below it following.
std::array<double, water_levels> admittances(const WaterColumn& column, Symbols wave, double dt) {
    std::array<double, water_levels> result{};
    double below = 0;
    for (int level = water_levels - 1; level >= 0; --level) {
        result[level] = column.thickness[level] * wave.laplacian + below;
        if (level == 0) break;
        result[level] -= level_mass(column, level, dt) * wave.acceleration;
        below = column.coupling[level - 1] * result[level] / (column.coupling[level - 1] + result[level]);
    }
    return result;
}

/// The share by which the column makes the square of a wave's frequency too great.
double miss_of(const WaterColumn& column, Symbols wave, const WaterColumns::Design& design) {
    const double tension = design.surface_pass ? design.tension : 0;
    return (1 + tension * wave.laplacian) * admittances(column, wave, design.dt)[0] / wave.acceleration - 1;
}

WaterColumn column_of(const Logs& logs) {
    WaterColumn column;
    for (int level = 0; level < water_levels; ++level) column.thickness[level] = std::exp(logs[level]);
    for (int level = 0; level + 1 < water_levels; ++level)
        column.coupling[level] = std::exp(logs[water_levels + level]);
    return column;
}

/// The column near `start` that best gives the dispersion. `pull` is what it costs to move away from the start.
WaterColumn fitted(const WaterColumn& start, double pull, const Dispersion& water, const WaterColumns::Design& design) {
    std::vector<Symbols> waves;
    const double longest = std::min(0.1 / water.depth, 0.05);
    for (int n = 0; n < fitted_waves; ++n) {
        const double k = longest * std::pow(2 * pi / 6 / longest, n / (fitted_waves - 1.0));
        waves.emplace_back(k, water.angular_frequency(k), design.dt);
    }
    Logs first{};
    const auto log = [](double value) { return std::log(value); };
    std::ranges::transform(start.coupling, std::ranges::transform(start.thickness, first.begin(), log).out, log);
    WaterColumn column = column_of(least_squares(first, [&](const Logs& logs) {
        std::array<double, fitted_waves + unknowns> misses{};
        const WaterColumn trial = column_of(logs);
        for (int n = 0; n < fitted_waves; ++n) misses[n] = miss_of(trial, waves[n], design);
        for (int n = 0; n < unknowns; ++n) misses[fitted_waves + n] = pull * (logs[n] - first[n]);
        return misses;
    }));
    // WaveKind::time_step() counts on these limits, which fits stay well within.
    column.thickness[0] = std::min({column.thickness[0], 1.0, 1.5 * design.deepest});
    column.coupling[0] = std::min({column.coupling[0], 2.5, 3 * design.deepest});
    return column;
}

/// Gaps that grow geometrically from 1.2 cells down to three quarters of the depth, with a level round each end.
WaterColumn geometric_column(double depth) {
    constexpr double first_gap = 1.2;
    const double growth = (std::sqrt(4 * 0.75 * std::max(depth, 3.0) / first_gap - 3) - 1) / 2;
    WaterColumn column;
    for (int level = 0; level < water_levels; ++level) {
        column.thickness[level] = level == 0 ? 0.5 : std::pow(growth, level - 0.5);
        if (level + 1 < water_levels)
            column.coupling[level] = std::min(depth, 1.0) / (first_gap * std::pow(growth, level));
    }
    const double sum = std::accumulate(column.thickness.begin(), column.thickness.end(), 0.0);
    for (double& thickness : column.thickness) thickness *= depth / sum;
    return column;
}

/// The column filled from the top, to that share of its depth.
WaterColumn cut_off(WaterColumn column, double share, double least_thickness) {
    double left = share * std::accumulate(column.thickness.begin(), column.thickness.end(), 0.0);
    for (double& thickness : column.thickness) {
        thickness = std::min(thickness, left);
        left -= thickness;
        thickness = std::max(thickness, least_thickness);
    }
    return column;
}

}  // namespace

WaterColumns::WaterColumns(Design design) : design_(design) {}

Dispersion WaterColumns::dispersion(double depth) const {
    return {1, design_.tension, std::min(depth, design_.deepest)};
}

double WaterColumns::depth_of(int entry) const {
    return design_.deepest * std::pow(least_tabled, entry / (entries - 1.0));
}

const WaterColumn& WaterColumns::entry(int number) const {
    const WaterColumn* deepest = number == 0 ? nullptr : &entry(0);
    std::call_once(fitted_[number], [&] {
        const double depth = depth_of(number);
        table_[number] = deepest == nullptr
                             ? fitted(geometric_column(depth), 0.002, dispersion(depth), design_)
                             : fitted(cut_off(*deepest, depth / design_.deepest, 1e-3 * std::min(depth, 1.0)), 0.02,
                                      dispersion(depth), design_);
    });
    return table_[number];
}

WaterColumn WaterColumns::at(double depth) const {
    const double place = (entries - 1) * std::log(depth / design_.deepest) / std::log(least_tabled);
    if (place < 1e-5) return entry(0);
    if (place >= entries - 1) {
        WaterColumn column = entry(entries - 1);
        for (double& thickness : column.thickness) thickness *= depth / depth_of(entries - 1);
        return column;
    }
    // Linear in the depth, so that the thicknesses add up as they should where the bed cuts a level off.
    const int deeper = static_cast<int>(place);
    const double ratio = std::pow(least_tabled, 1 / (entries - 1.0));
    const double share = (1 - std::pow(ratio, place - deeper)) / (1 - ratio);
    WaterColumn column = entry(deeper);
    const auto blend = [share](double from, double to) { return from + share * (to - from); };
    std::ranges::transform(column.thickness, entry(deeper + 1).thickness, column.thickness.begin(), blend);
    std::ranges::transform(column.coupling, entry(deeper + 1).coupling, column.coupling.begin(), blend);
    return column;
}

SurfaceMode WaterColumns::mode(double depth, double wavenumber) const {
    SurfaceMode mode{.wavenumber = std::clamp(wavenumber, 1e-6, 2 * pi / 5)};
    mode.angular_frequency = dispersion(depth).angular_frequency(mode.wavenumber);
    const WaterColumn column = at(depth);
    const Symbols wave(mode.wavenumber, mode.angular_frequency, design_.dt);
    const std::array<double, water_levels> admittance = admittances(column, wave, design_.dt);
    const double tension = design_.surface_pass ? design_.tension : 0;
    const double stiffening = 1 + tension * wave.laplacian;
    double mass = 1;
    mode.shape[0] = 1;
    mode.stiffness = tension * admittance[0] + stiffening * column.thickness[0];
    for (int level = 1; level < water_levels; ++level) {
        const double coupling = column.coupling[level - 1];
        const double share = mode.shape[level] = mode.shape[level - 1] * coupling / (coupling + admittance[level]);
        mass += stiffening * level_mass(column, level, design_.dt) * share * share;
        mode.stiffness += stiffening * column.thickness[level] * share * share;
    }
    mode.surface_share = 1 / mass;
    return mode;
}

SurfaceMode WaterColumns::mode_at_frequency(double depth, double angular_frequency) const {
    return mode(depth, dispersion(depth).wavenumber(angular_frequency));
}

double WaterColumns::excess_wavenumber(double depth, double wavenumber, double angle) const {
    const Dispersion water = dispersion(depth);
    const double frequency = water.angular_frequency(wavenumber);
    const double miss = miss_of(at(depth), Symbols(wavenumber, frequency, design_.dt, angle), design_);
    return -miss / 2 * frequency / water.group_speed(wavenumber);
}

}  // namespace wavetank
