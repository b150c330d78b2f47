#pragma once

#include <string_view>

#include "scene/dispersion.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// What u stands for.
struct Quantity {
    std::string_view name;
    std::string_view unit;
    std::string_view squared_unit;
    std::string_view rate_unit;  ///< of ∂u/∂t
    std::string_view symbol;
    double zero_decibels = 1;  ///< the mean of u² that is 0 dB
    std::string_view decibel_unit = "dB";
};

Quantity quantity_of(WaveType wave);

/// Water that is more cells deep than this is treated as this deep.
inline constexpr double deepest_cells = 128;

/// What follows from the equation that a tank's waves obey, in open water of one depth. Nothing else turns tank.speed
/// or tank.gravity into a length or a time.
class WaveKind {
public:
    /// In water, for the tank's depth if that is a number above 0, and else for default_depth().
    explicit WaveKind(const Tank& tank);
    /// In water, for the mean of a depth that varies, and with the scene's first source as its typical wave. Throws an
    /// InputError if the depth cannot be read.
    explicit WaveKind(const Scene& scene);
    /// The same where the water has another depth, which is above 0.
    [[nodiscard]] WaveKind at_depth(double depth) const;

    [[nodiscard]] static double default_depth(const Tank& tank) { return std::min(tank.size.x, tank.size.y) / 10; }
    /// The length of a wave that suits the tank.
    [[nodiscard]] static double usual_wavelength(const Tank& tank) { return std::max(tank.size.x, tank.size.y) / 10; }

    [[nodiscard]] Quantity quantity() const { return quantity_of(wave_); }

    [[nodiscard]] double phase_speed(double frequency) const;
    [[nodiscard]] double group_speed(double frequency) const;
    /// Of the typical wave, which is how soon it is felt elsewhere.
    [[nodiscard]] double group_speed() const;
    /// Of the fastest waves that the grid carries well.
    [[nodiscard]] double top_speed() const;
    [[nodiscard]] double wavelength(double frequency) const { return phase_speed(frequency) / frequency; }
    [[nodiscard]] double frequency(double wavelength) const;

    [[nodiscard]] double time_to_cross(double distance) const { return distance / group_speed(); }
    /// From corner to corner.
    [[nodiscard]] double crossing_time() const { return time_to_cross(diagonal_); }
    /// For a tank whose fastest medium has that index, or for water that is nowhere deeper.
    [[nodiscard]] double time_step(double least_index = 1) const;

private:
    /// That of the depth as the solver takes it.
    [[nodiscard]] Dispersion on_grid() const;

    WaveType wave_;
    bool water_;
    double speed_;
    Dispersion dispersion_;
    double viscosity_;
    double cell_;
    double courant_;
    double diagonal_;
    double usual_wavelength_;
    double typical_frequency_ = 0;  ///< 0 where no source sets one
};

}  // namespace wavetank
