#pragma once

#include <optional>
#include <span>
#include <vector>

#include "modes/modes.hpp"

namespace wavetank {

/// For each of the `modes` that the request gave, the share by which its frequency rises with cells of half the size.
/// It is NaN for one that is not found there. Throws what refined() and find_modes() do.
std::vector<double> changes_on_finer_grid(const Scene& scene, ModeRequest request, const Modes& modes,
                                          const ModeProgress& progress = {});

/// The greatest of those in size, unless no mode was found again.
std::optional<double> greatest_found(std::span<const double> changes);

}  // namespace wavetank
