#pragma once

#include <string_view>

namespace wavetank {

/// Gives bytes to the reader that has this folder in samples/. It may refuse them with an InputError.
/// What it accepts must be usable, or this throws std::logic_error.
void try_reader(std::string_view reader, std::string_view bytes);

}  // namespace wavetank
