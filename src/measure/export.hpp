#pragma once

#include <vector>

#include "io/table.hpp"
#include "measure/profile.hpp"
#include "sim/simulation.hpp"

namespace wavetank {

/// Writes the tank's cells as float32 of shape (ny, nx), with row 0 at the bottom, and closes the file.
void write_field(OutputFile& file, Rect tank, const PatchReader& read);

/// A row for each point of each screen, as things are now. `intensity` reads the mean of u².
std::vector<Column> screen_table(Simulation& simulation, const PatchReader& intensity);

}  // namespace wavetank
