#pragma once

#include <memory>
#include <vector>

#include "render/sea_bed.hpp"
#include "render/surface.hpp"
#include "sim/simulation.hpp"

namespace wavetank {

/// Gives the bed that the solver has, and the same one for as long as no depth changes.
class Soundings {
public:
    /// Null unless the tank is water.
    const std::shared_ptr<const SeaBed>& of(const Problem& problem);

private:
    Grid grid_;
    std::vector<SeaTile> tiles_;  ///< their depths alone
    std::shared_ptr<const SeaBed> bed_;
};

/// The round number of metres between the flat view's depth contours, or 0 if the tank has no slope to show.
double depth_contour_interval(const Problem& problem);

/// The hulls at `time`, which may lie between the last two steps.
std::vector<Boat> boats_at(const Simulation& simulation, double time);

}  // namespace wavetank
