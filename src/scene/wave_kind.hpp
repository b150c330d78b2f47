#pragma once

#include <string>
#include <string_view>

#include "scene/scene.hpp"

namespace wavetank {

/// What u stands for.
struct Quantity {
    std::string_view name;
    std::string_view unit;
    std::string_view squared_unit;
};

/// What follows from the equation that a tank's waves obey, in open water. Nothing else turns tank.speed into a length
/// or a time. So far there is one kind, u_tt = c²·∇²u, whose waves all have the same speed.
class WaveKind {
public:
    explicit WaveKind(const Tank& tank) : tank_(tank) {}

    [[nodiscard]] Quantity quantity() const { return quantity_; }

    [[nodiscard]] double phase_speed(double /*frequency*/) const { return tank_.speed; }
    /// Of the fastest waves, which is how soon anything is felt elsewhere.
    [[nodiscard]] double group_speed() const { return tank_.speed; }
    [[nodiscard]] double wavelength(double frequency) const { return phase_speed(frequency) / frequency; }
    [[nodiscard]] double frequency(double wavelength) const { return tank_.speed / wavelength; }
    /// The wavelength as a formula, given one for the frequency.
    [[nodiscard]] static std::string wavelength_formula(const std::string& frequency) {
        return "tank.speed / " + frequency;
    }

    [[nodiscard]] double time_to_cross(double distance) const { return distance / group_speed(); }
    /// From corner to corner.
    [[nodiscard]] double crossing_time() const { return time_to_cross(length(tank_.true_size())); }
    /// For a tank whose fastest medium has that index.
    [[nodiscard]] double time_step(double least_index = 1) const {
        return tank_.courant * tank_.cell() / (tank_.speed / least_index);
    }

    /// The force of a point source of amplitude 1, divided by c². Its wave is then the Hankel function H₀(kr).
    static constexpr double point_strength = 4;
    /// Dividing a line source's force by this gives its wave the source's amplitude. `courant` is c·dt / cell.
    [[nodiscard]] static double line_impedance(double courant) { return courant; }

private:
    Tank tank_;
    Quantity quantity_{"Displacement", "m", "m²"};
};

}  // namespace wavetank
