#include "scene/load.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "scene/read.hpp"
#include "scene/spelling.hpp"
#include "scene/toml.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::uintmax_t largest_scene_file = 64U << 20U;
constexpr std::string_view builtin_folder = "scenes/";
constexpr std::string_view scene_extension = ".toml";

std::string_view builtin_text(std::string_view name) {
    return embedded_file(fmt::format("{}{}{}", builtin_folder, name, scene_extension));
}

bool is_builtin(std::string_view name) {
    return std::ranges::count(builtin_scene_names(), name) > 0;
}

}  // namespace

std::vector<std::string_view> builtin_scene_names() {
    std::vector<std::string_view> names;
    for (const EmbeddedFile& file : embedded_files()) {
        std::string_view name = file.path;
        if (!name.starts_with(builtin_folder)) continue;
        name.remove_prefix(builtin_folder.size());
        name.remove_suffix(scene_extension.size());
        names.push_back(name);
    }
    return names;
}

Scene builtin_scene(std::string_view name) {
    return parse_scene(builtin_text(name), std::string(name));
}

Scene load_scene(const std::string& name, std::span<const std::string> overrides) {
    const std::filesystem::path path(name);
    std::error_code ignored;
    const bool bare = !path.has_extension() && !path.has_parent_path();
    const bool folder = std::filesystem::is_directory(path, ignored);
    if (bare && (folder || !std::filesystem::exists(path, ignored))) {
        if (is_builtin(lower(name))) return parse_scene(builtin_text(lower(name)), name, overrides);
        if (!folder) {
            throw InputError(
                fmt::format("there is no file or built-in scene \"{}\"; did you mean \"{}\"? `wavetank "
                            "scenes` lists them",
                            shortened(name), nearest_name(lower(name), builtin_scene_names())));
        }
    }
    if (const std::string stem = lower(path.stem().string());
        !path.has_parent_path() && !std::filesystem::exists(path, ignored) && is_builtin(stem)) {
        throw InputError(fmt::format("{}: there is no such file; for the built-in scene, write just {}", name, stem));
    }
    Scene scene = parse_scene(read_file(path, largest_scene_file), name, overrides);
    scene.folder = path.parent_path();
    return scene;
}

Scene parse_scene(std::string_view bytes, const std::string& source, std::span<const std::string> overrides) {
    const std::string text = to_utf8(bytes);
    if (text.find('\0') != std::string::npos) {
        throw InputError(fmt::format("{}:1: this is not a text file; a scene is written in TOML", source));
    }
    Value document = parse_toml(text, source);
    for (const std::string& assignment : overrides) override_setting(document, assignment);
    return read_scene(std::move(document));
}

}  // namespace wavetank
