#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wavetank {

/// A signal from a file.
struct Samples {
    std::vector<float> values;  ///< at least one, all finite; a WAV's full scale is 1
    /// Values a second, where they are evenly spaced. It is 0 for a CSV without a time column, which does not say.
    double rate = 0;
    /// Only where a time column is uneven: the rising time of each value, in seconds from the first.
    /// `rate` is then the mean.
    std::vector<double> times;
};

/// Reads a WAV or CSV file, told apart by content. `column` is a CSV column's name, or the number from 1 of a column
/// or a channel. Empty means the mean of a WAV's channels, or a CSV's first column that is not its time.
/// Throws an InputError that names the file and the cause.
Samples read_signal(const std::filesystem::path& path, const std::string& column = {});

}  // namespace wavetank
