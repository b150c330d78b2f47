#include "base/embedded.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "wavetank/error.hpp"

namespace wavetank {

// Written by the build, in groups so that editing a shader does not recompile the fonts or the pictures.
std::vector<EmbeddedFile> embedded_fonts();
std::vector<EmbeddedFile> embedded_icons();
std::vector<EmbeddedFile> embedded_texts();
std::vector<EmbeddedFile> embedded_thumbnails();

std::span<const EmbeddedFile> embedded_files() {
    static const std::vector<EmbeddedFile> files = [] {
        std::vector<EmbeddedFile> all = embedded_texts();
        for (const EmbeddedFile& font : embedded_fonts()) all.push_back(font);
        for (const EmbeddedFile& font : embedded_icons()) all.push_back(font);
        for (const EmbeddedFile& picture : embedded_thumbnails()) all.push_back(picture);
        std::ranges::sort(all, {}, &EmbeddedFile::path);
        return all;
    }();
    return files;
}

std::string_view embedded_file(std::string_view path) {
    const auto files = embedded_files();
    const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
    if (found == files.end()) throw Error(fmt::format("{} was not built into this program", path));
    return found->bytes;
}

}  // namespace wavetank
