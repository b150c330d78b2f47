#pragma once

#include "scene/dispersion.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// That of the scene's first source with a frequency, in open water, or else one that suits the tank.
double typical_wavelength(const Scene& scene);

/// Which depths refract a scene's typical wave as which indices do.
class Shallows {
public:
    /// Water is never made deeper than this many cells, since the cost of a second grows as the root of the depth.
    static constexpr double most_cells = 32;

    explicit Shallows(const Scene& water);
    Shallows(const Scene& water, double wavelength);

    /// The tank's depth, or its mean.
    [[nodiscard]] double open_depth() const { return water_.depth; }
    /// As near as can be, for a medium that is faster than the deepest water.
    [[nodiscard]] double depth_for(double index) const;
    /// `depth` is above 0.
    [[nodiscard]] double index_for(double depth) const;
    /// A map in a file cannot be converted, and gives open water.
    [[nodiscard]] Distribution depth_for(const Distribution& index) const;
    [[nodiscard]] Distribution index_for(const Distribution& depth) const;

    /// Gives a membrane's medium the keys of water in place of its own. A wall stays as it is.
    void flood(Object& object) const;
    /// The reverse. Land becomes a free wall.
    void drain(Object& object) const;

private:
    Dispersion water_;
    double wavenumber_;
    double angular_frequency_;
    double deepest_;
};

}  // namespace wavetank
