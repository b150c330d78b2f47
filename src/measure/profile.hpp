#pragma once

#include <functional>
#include <span>
#include <vector>

#include "measure/running_means.hpp"

namespace wavetank {

/// The points at which a screen is read: both ends, its middle, and at least one a cell.
struct Stations {
    std::vector<double> s;  ///< metres from the screen's middle, positive towards `to`
    std::vector<Vec2> points;

    static Stations of(const Screen& screen, double cell);
};

using PatchReader = std::function<Patch(Rect)>;

/// The displacement at points along a line, bilinear between cell centres, as a probe reads it.
std::vector<double> displacement_at(const Problem& problem, std::span<const Vec2> points, const PatchReader& read);
/// The same for a mean, which is known only inside the tank and does not change sign at a fixed edge.
std::vector<double> mean_at(const Grid& grid, std::span<const Vec2> points, const PatchReader& read);

/// The same two without waiting for a device.
Later<std::vector<double>> displacement_later(Simulation& simulation, std::span<const Vec2> points);
Later<std::vector<double>> intensity_later(const Grid& grid, std::span<const Vec2> points, const RunningMeans& means);

}  // namespace wavetank
