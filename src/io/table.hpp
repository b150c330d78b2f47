#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/files.hpp"

namespace wavetank {

struct Column {
    std::string name;
    std::vector<double> values;       ///< NaN, or the column's end, where there is none
    std::vector<std::string> labels;  ///< if any, the values count them from 1, and a CSV file shows them instead
};

/// A user's text as one cell of a CSV file, which a spreadsheet takes for text.
std::string csv_field(std::string name);

/// Throws an InputError unless the name ends in .csv or .npy and the file can be created.
OutputFile open_table(const std::filesystem::path& path);
/// Writes a header and rows, or float64 of shape (rows, columns), and closes the file.
void write_table(OutputFile& file, const std::vector<Column>& columns);

}  // namespace wavetank
