#pragma once

#include <optional>
#include <span>
#include <string>

#include "scene/scene.hpp"
#include "sim/grid/problem.hpp"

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

/// A warning about the first point source or probe that lies inside a wall, or on land.
std::optional<std::string> find_walled_in(const Scene& scene, const Problem& problem);

/// A warning about the first source whose waves would feel that very deep water is treated as less deep.
std::optional<std::string> find_too_deep(const Scene& scene, const Problem& problem);

/// A warning about the first source that plays a sound which is almost all too high for the grid.
std::optional<std::string> find_lost_sound(const Scene& scene, const Problem& problem);

/// A warning about the first source whose file may not have been read as it was meant.
std::optional<std::string> find_doubtful_signal(const Scene& scene);

/// A warning about the first imposed source in water, where that has no meaning.
std::optional<std::string> find_imposed_in_water(const Scene& scene);

/// A warning about the first line source whose phase jumps where it meets itself across periodic edges.
std::optional<std::string> find_phase_seam(const Scene& scene, const Problem& problem);

}  // namespace wavetank
