#include <share.h>

#include <cstdio>
#include <utility>

#include "io/file_lock.hpp"

namespace wavetank {

std::optional<FileLock> FileLock::take(const std::filesystem::path& path) {
    // "N" keeps it from child processes. "D" removes it when it is closed, as Windows removes no file that is open.
    FileHandle file(_wfsopen(path.c_str(), L"aND", _SH_DENYRW));
    if (!file) return std::nullopt;
    return FileLock(std::move(file));
}

}  // namespace wavetank
