#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>

namespace wavetank {

/// A hash of a file's bytes.
using Digest = std::uint64_t;

/// Nothing if the file cannot be read.
std::optional<Digest> digest_of(const std::filesystem::path& file);

/// Notices when a file has been written, replaced or removed.
class FileWatch {
public:
    FileWatch() = default;
    /// It reports one change at the start, since the file may have changed after it was read.
    explicit FileWatch(std::filesystem::path file) : file_(std::move(file)) {}

    /// Returns whether the file has changed and then stayed the same for a moment, so that its writer may be done.
    bool settled_anew(double seconds);

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    std::filesystem::path file_;
    std::optional<Stamp> seen_;
    bool told_ = false;
    double waited_ = 0;
};

}  // namespace wavetank
