#pragma once

#include <random>
#include <span>
#include <vector>

#include "modes/regions.hpp"

namespace wavetank {

/// Grains that hop where the surface shakes and lie still where it does not, as on Chladni's plates. They know nothing
/// of modes, and answer to whatever wave is in the tank.
class Sand {
public:
    struct Grain {
        Vec2 place;  ///< as Grid::place()
        float grip;  ///< the share of the wave's height below which it lies still
    };

    /// Sprinkles them evenly.
    Sand(const Problem& problem, std::span<const Region> regions, int count);

    /// Moves them for some seconds of the viewer's time. `field` is u on the tank of a problem with the same grid.
    void shake(const Problem& problem, const Patch& field, double seconds);

    [[nodiscard]] std::span<const Grain> grains() const { return grains_; }
    [[nodiscard]] const Grid& grid() const { return grid_; }

private:
    /// From −1 to 1.
    double random_offset() { return static_cast<double>(random_()) / 0x1p31 - 1; }
    void measure(const Problem& problem, const Patch& field, double seconds);

    Grid grid_;
    std::vector<Grain> grains_;
    std::mt19937 random_{1};
    double height_ = 0;  ///< the greatest of late
    double reach_ = 0;   ///< a wavelength over 2π, in cells
};

}  // namespace wavetank
