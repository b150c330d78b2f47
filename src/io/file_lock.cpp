#include "io/file_lock.hpp"

#include <sys/file.h>

#include <cstdio>
#include <utility>

namespace wavetank {

std::optional<FileLock> FileLock::take(const std::filesystem::path& path) {
    // "e" keeps it from child processes, which may outlive this one.
    FileHandle file(std::fopen(path.c_str(), "ae"));
    if (!file || flock(fileno(file.get()), LOCK_EX | LOCK_NB) != 0) return std::nullopt;
    return FileLock(std::move(file));
}

}  // namespace wavetank
