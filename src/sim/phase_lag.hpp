#pragma once

#include <optional>
#include <string>

#include "scene/scene.hpp"
#include "sim/grid/problem.hpp"

// Waves on a grid travel a little too slowly, so their phase falls further behind the further they go.
namespace wavetank {

/// What a source's wave gathers on a straight path.
struct PathLag {
    std::string source;
    double wavelengths = 0;  ///< along the path, each medium counted in its own
    double angle = 0;        ///< in radians; below 0 for a wave that is ahead
    /// The part that falls as the square of the cell. In water, some of the rest is the levels' own error.
    double grid_angle = 0;
};

/// Layers send a wave to and fro, so near their resonances a small lag changes how much of its power gets through.
struct LayerError {
    std::string source;
    double frequency = 0;  ///< where the change is greatest
    double change = 0;     ///< as a share of the power that arrives
    /// What the change would be if it did not saturate. This falls as the square of the cell.
    double linear_change = 0;
};

/// The worst of each, if there is any.
struct PhaseLag {
    std::optional<PathLag> path;
    std::optional<LayerError> layers;
};

/// Layers are tried this share above and below a source's frequency, which reaches the edges of a mirror's stop band.
inline constexpr double usual_detuning = 0.4;

/// Follows the waves of the sources with the highest frequencies to each probe and screen, and along the axes or a
/// line's normal as far as a wall or an edge. Echoes from walls do not count, nor does a wave that has died away.
PhaseLag phase_lag(const Scene& scene, const Problem& problem, double detuning = usual_detuning);

/// A source's frequency, or the higher end of its chirp.
double top_frequency(const Source& source);

}  // namespace wavetank
