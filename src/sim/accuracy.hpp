#pragma once

#include <optional>
#include <span>
#include <string>

#include "scene/scene.hpp"
#include "sim/grid/problem.hpp"
#include "sim/phase_lag.hpp"

// Where the grid does not suit the waves.
namespace wavetank {

/// A source whose waves the grid is too coarse for.
struct CoarseWave {
    std::string source;
    double cells;    ///< in its shortest wavelength
    int resolution;  ///< the least that gives it enough

    [[nodiscard]] std::string message() const;
};

/// The worst such source (a formula counts with its root-mean-square frequency),
/// in the slowest medium or the shallows, ahead of its own motion, and after any of `changes`.
std::optional<CoarseWave> find_coarse_wave(const Scene& scene, const Problem& problem, std::span<const Change> changes);

/// A warning that a finer grid would end.
struct CoarseGrid {
    std::string message;
    int resolution;
};

/// Of waves that have too few cells, or else lag too much on their way. The resolution mends both.
std::optional<CoarseGrid> find_coarse_grid(const Scene& scene, std::optional<CoarseWave> wave, const PhaseLag& lag);

/// A warning about the first source whose waves would feel that very deep water is treated as less deep.
std::optional<std::string> find_too_deep(const Scene& scene, const Problem& problem);

/// A warning about the first source that plays a sound which is almost all too high for the grid.
std::optional<std::string> find_lost_sound(const Scene& scene, const Problem& problem);

}  // namespace wavetank
