#pragma once

#include <string_view>

namespace wavetank {

/// Gives bytes to the reader of this name: scene, npy, csv, wav or falstad. It may refuse them with an InputError.
/// What it accepts must be usable, or this throws std::logic_error.
void try_reader(std::string_view reader, std::string_view bytes);

}  // namespace wavetank
