#include "import/open.hpp"

#include <fmt/core.h>

#include <utility>

#include "import/picture.hpp"
#include "io/files.hpp"
#include "io/image_read.hpp"
#include "io/text.hpp"
#include "scene/load.hpp"
#include "scene/write.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Going through its text checks an imported scene as any other, and lets `overrides` mean the same.
Opened opened_from(Imported imported, const std::string& source, std::span<const std::string> overrides) {
    Scene scene = parse_scene(scene_text(imported.scene), source, overrides);
    scene.folder = imported.scene.folder;
    return {std::move(scene), std::move(imported.warnings)};
}

}  // namespace

Opened open_scene(const std::string& name, std::span<const std::string> overrides,
                  std::optional<Convention> convention) {
    const std::filesystem::path path(name);
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return {load_scene(name, overrides)};
    const std::string bytes = read_file(path, largest_picture_file);
    if (!is_image(bytes) && !convention) return {load_scene(name, overrides), {}, true};
    if (const auto text = convention ? std::nullopt : png_text(bytes, "wavetank scene", name)) {
        Scene scene = parse_scene(*text, name, overrides);
        scene.folder = path.parent_path();
        return {std::move(scene)};
    }
    return opened_from(import_picture(path, convention.value_or(Convention::drawing)), name, overrides);
}

Opened open_text(std::string_view text) {
    return {parse_scene(text, "pasted text")};
}

}  // namespace wavetank
