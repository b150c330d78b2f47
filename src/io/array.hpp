#pragma once

#include <filesystem>

#include "io/npy.hpp"

namespace wavetank {

/// Reads a NumPy file, or a CSV grid whose rows are in the same order. Throws an InputError that names the cause.
Array2D read_array(const std::filesystem::path& path);

}  // namespace wavetank
