#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "modes/regions.hpp"
#include "scene/scene.hpp"

namespace wavetank {

inline constexpr int most_modes = 200;

struct ModeRequest {
    int count = 10;
    double target = 0;     ///< the modes nearest to this frequency are wanted, so 0 gives the lowest
    bool outside = false;  ///< also those of the water round a closed shape
    int threads = 1;
};

struct Mode {
    double frequency = 0;     ///< at which the running tank swings
    std::optional<double> q;  ///< π·frequency over the amplitude's rate of decay, unless that is too small to measure
    int degeneracy = 1;       ///< how many modes of its region have this frequency, listed or not
    std::size_t region = 0;
    Patch shape{Rect{}};  ///< on the region's bounds
    Vec2 antinode;        ///< where the shape has its peak, which is 1
};

struct Modes {
    std::shared_ptr<const Problem> problem;
    std::vector<Region> regions;  ///< those that have a mode in the list, from the left
    std::vector<Mode> list;       ///< by rising frequency; shorter than was asked for if there are no more
    bool outside_left_out = false;
    std::vector<std::string> warnings;

    /// A shape on all the tank's cells, with 0 outside its region.
    [[nodiscard]] Patch in_tank(const Mode& mode) const;
};

/// Is called often with a guess at the share of the work that is done. It may throw, to cancel the search.
using ModeProgress = std::function<void(double)>;

/// The modes of a scene's tank and objects, with those that travel at home, and without its sources. Throws an
/// InputError if there is no water, or the grid cannot carry the target.
Modes find_modes(const Scene& scene, const ModeRequest& request, const ModeProgress& progress = {});

}  // namespace wavetank
