#pragma once

#include <span>
#include <string_view>

namespace wavetank {

/// A file that the build put into the program.
struct EmbeddedFile {
    std::string_view path;  ///< such as "shaders/view/flat.frag", "scenes/pond.toml" or "fonts/text.otf"
    std::string_view bytes;
};

/// Every embedded file, sorted by path.
std::span<const EmbeddedFile> embedded_files();

/// The bytes of the embedded file at `path`, which must exist.
std::string_view embedded_file(std::string_view path);

}  // namespace wavetank
