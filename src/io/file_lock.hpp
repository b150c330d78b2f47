#pragma once

#include <filesystem>
#include <optional>

#include "io/files.hpp"

namespace wavetank {

/// A claim that only one holder can have, and that ends with the object or with its process, however that dies.
class FileLock {
public:
    /// Creates the file if need be. Nothing if another holds it, or if it cannot be opened.
    static std::optional<FileLock> take(const std::filesystem::path& path);

private:
    explicit FileLock(FileHandle file) : file_(std::move(file)) {}

    FileHandle file_;
};

}  // namespace wavetank
