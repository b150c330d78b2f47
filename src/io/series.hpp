#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/files.hpp"

namespace wavetank {

/// Writes named values over time, whole or not at all, in memory that does not grow with the length.
///   .csv  the header time,<name>,… and then the rows
///   .npy  float64 of shape (rows, 1 + names), time first
///   .wav  16-bit PCM, a channel for each name and a sample for each row, scaled to the overall peak
class SeriesWriter {
public:
    /// Throws an InputError for another extension, or if the file cannot be created.
    SeriesWriter(const std::filesystem::path& path, std::vector<std::string> names);

    /// Adds a row: the time in seconds, and a value for each name.
    void add(double time, std::span<const float> values);
    /// As for OutputFile.
    void close();
    void commit();
    /// Tells if the rate of a WAV, which is one whole number, misstates the times of the rows.
    [[nodiscard]] std::optional<std::string> warning() const;

private:
    enum class Format { csv, npy, wav };

    static Format format_of(const std::filesystem::path& path, std::size_t names);
    [[nodiscard]] double mean_rate() const;
    [[nodiscard]] std::int64_t wav_rate() const;
    void write_npy(OutputFile& spool);
    void write_wav(OutputFile& spool);

    std::vector<std::string> names_;
    Format format_;
    OutputFile file_;
    std::optional<OutputFile> spool_;  ///< holds the rows of a format whose header needs all of them
    std::int64_t rows_ = 0;
    double first_time_ = 0;
    double last_time_ = 0;
    double least_gap_ = std::numeric_limits<double>::infinity();
    double greatest_gap_ = 0;
    float peak_ = 0;
};

}  // namespace wavetank
