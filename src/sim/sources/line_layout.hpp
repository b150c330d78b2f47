#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/sources/footprint.hpp"

namespace wavetank {

/// A line's strength, `distance` along it.
double strength_along(const Source& line, double distance, double span);

/// The phase by which steering holds it back there, in radians.
double steering_lag(const Source& line, double distance, double span, double speed);

/// In water, a Voice applies the coupling at its source's middle, so this scales each tap to that of its own depth.
void fit_to_depths(std::span<Tap> taps, const Problem& problem, const Source& line);

/// How a line source lies among the cells. It holds through changes of the line's taper, phase and signal, which may
/// come at every step.
class LineLayout {
public:
    LineLayout(const Problem& problem, const Tank& tank, const Source& line, double time);

    /// Whether it is also that of this line, at rest on the same Problem.
    [[nodiscard]] bool fits(const Source& line) const;
    /// Appends the line's taps, in order of cell.
    void add_taps(std::vector<Tap>& taps, const Problem& problem, const Source& line, std::uint32_t number) const;

private:
    /// What one quadrature point gives to one cell.
    struct Share {
        std::uint32_t cell;
        std::uint32_t point;
        double weight;
    };

    /// A straight stretch that starts `distance` along the line.
    void add_stretch(const Problem& problem, Vec2 from, Vec2 to, double distance);
    void add_point(const Problem& problem, Vec2 point, double distance, double cells_long, Vec2 heading);

    Vec2 from_;
    Vec2 to_;
    bool endless_;
    Place first_cell_{};             ///< whose wave speed sets the steering
    std::vector<double> distances_;  ///< of the points, along the line
    std::vector<Share> shares_;      ///< in order of cell
};

}  // namespace wavetank
