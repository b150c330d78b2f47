#pragma once

namespace wavetank {

/// Small waves on water: ω² = (gravity·k + capillarity·k³)·tanh(k·depth), in any one set of units.
struct Dispersion {
    double gravity = 1;
    double capillarity = 0;  ///< surface tension over density
    double depth = 1;

    [[nodiscard]] double angular_frequency(double wavenumber) const;
    /// The inverse of angular_frequency().
    [[nodiscard]] double wavenumber(double angular_frequency) const;
    /// At a wavenumber of 0, both are the speed of long waves, √(gravity·depth).
    [[nodiscard]] double phase_speed(double wavenumber) const;
    [[nodiscard]] double group_speed(double wavenumber) const;
};

}  // namespace wavetank
