#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wavetank {

/// A signal from a file.
struct Samples {
    std::vector<float> values;  ///< at least one, all finite; a sound's full scale is 1
    /// Values a second, where they are evenly spaced. It is 0 for a CSV whose times were not asked for.
    double rate = 0;
    /// Only where a time column is uneven: the rising time of each value, in seconds from the first.
    /// `rate` is then the mean.
    std::vector<double> times;
    std::string warning;  ///< of a doubt about how the file was read; mostly empty
};

/// What a signal's file does not say about itself. Columns go by heading, or by number from 1.
struct SignalOptions {
    /// Or a sound's channel. Empty means the mean of the channels, or the first column after the time.
    std::string column;
    std::string time_column;
    double time_unit = 0;  ///< in seconds; 0 for the one that the heading gives
    int skip_lines = 0;
    bool timed = true;  ///< false if the rate is known, so that the file's times are not needed
};

/// Reads a sound or a CSV file, told apart by content. Throws an InputError that names the file and the cause.
Samples read_signal(const std::filesystem::path& path, const SignalOptions& options = {});

}  // namespace wavetank
