#pragma once

#include <filesystem>
#include <string>

#include "gui/panels/documents/watch.hpp"

namespace wavetank {

/// Where the open scene came from. At most one of the three names is set.
struct SceneOrigin {
    std::string builtin;
    std::filesystem::path file;    ///< the scene file, which Save writes to
    std::filesystem::path source;  ///< the file that it was imported from, which is never written to
    Digest digest = 0;             ///< of `file`, when it was last read or written

    bool operator==(const SceneOrigin&) const = default;
    [[nodiscard]] const std::filesystem::path& path() const { return file.empty() ? source : file; }
};

}  // namespace wavetank
