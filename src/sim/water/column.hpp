#pragma once

#include <array>
#include <mutex>

#include "scene/dispersion.hpp"

// Water is taken to be slightly compressible, and its pressure is kept at four levels. With η the surface,
//     P₀ = η − tension·∇²η
//     η_tt     = ∇·(a₀∇P₀) + b₀(P₁ − P₀) + 4·viscosity·∇²η_t
//     mⱼ·Pⱼ_tt = ∇·(aⱼ∇Pⱼ) + bⱼ₋₁(Pⱼ₋₁ − Pⱼ) + bⱼ(Pⱼ₊₁ − Pⱼ),    j = 1, 2, 3, and b₃ = 0
// Lengths in this file are in cells, and gravity is 1.
namespace wavetank {

inline constexpr int water_levels = 4;

/// The levels over one depth.
struct WaterColumn {
    std::array<double, water_levels> thickness{};     ///< a
    std::array<double, water_levels - 1> coupling{};  ///< b, which is about one over the gap to the level below

    /// The sum of a level's couplings.
    [[nodiscard]] double couplings(int level) const {
        return (level > 0 ? coupling[level - 1] : 0) + (level + 1 < water_levels ? coupling[level] : 0);
    }
};

/// The least mass with which a level under the surface is stable, given the sum of all its links and couplings.
inline double least_level_mass(double bonds, double dt) {
    return 2 * bonds * dt * dt / 3.6;
}

/// A surface wave as the levels carry it.
struct SurfaceMode {
    double wavenumber = 0;
    double angular_frequency = 0;
    std::array<double, water_levels> shape{};  ///< Pⱼ over P₀
    double surface_share = 1;                  ///< of the kinetic energy
    /// A force on the surface makes this wave as it would on a membrane with this c². It is about c_phase·c_group.
    double stiffness = 0;
};

/// The columns of one tank, fitted so that the grid's waves have the speeds of real ones.
class WaterColumns {
public:
    struct Design {
        double deepest = 1;
        double tension = 0;  ///< σ/ρ
        double dt = 0;
        bool surface_pass = false;  ///< P₀ has the tension's term. If not, the fit stands in for it.

        bool operator==(const Design&) const = default;
    };

    explicit WaterColumns(Design design);

    [[nodiscard]] const Design& design() const { return design_; }
    /// Shallower water has the deepest water's levels, cut off by the bed. So neighbours' levels lie side by side, and
    /// a step that a wave cannot feel does not reflect it.
    [[nodiscard]] WaterColumn at(double depth) const;
    /// Waves too short for the grid count as the shortest that it carries.
    [[nodiscard]] SurfaceMode mode(double depth, double wavenumber) const;
    [[nodiscard]] SurfaceMode mode_at_frequency(double depth, double angular_frequency) const;
    /// How much greater the wavenumber of a wave of the same frequency is on the grid, at `angle` radians to an axis.
    [[nodiscard]] double excess_wavenumber(double depth, double wavenumber, double angle) const;

private:
    static constexpr int entries = 64;

    [[nodiscard]] Dispersion dispersion(double depth) const;
    [[nodiscard]] double depth_of(int entry) const;
    [[nodiscard]] const WaterColumn& entry(int number) const;

    Design design_;
    // From the deepest water up. Each is fitted when it is first needed, since most tanks have few depths.
    mutable std::array<WaterColumn, entries> table_;
    mutable std::array<std::once_flag, entries> fitted_;
};

}  // namespace wavetank
