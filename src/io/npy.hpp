#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace wavetank {

struct Array2D {
    int columns = 0;
    int rows = 0;
    std::vector<float> values;  ///< row after row
};

enum class NpyType { float32, float64, complex64 };

/// Reads a two-dimensional NumPy file of integers, float32 or float64, in either byte order and either memory order,
/// with 1 to 16,384 values a side, each finite or NaN. Anything else is an InputError that names the file and the
/// cause.
Array2D read_npy(const std::filesystem::path& path);

/// The start of a NumPy file, to be followed by the rows in this machine's byte order. Its length is always the same.
std::string npy_header(std::int64_t rows, std::int64_t columns, NpyType type);
/// The same for two to four dimensions.
std::string npy_header(std::span<const std::int64_t> shape, NpyType type);

}  // namespace wavetank
