#include "scene/toml/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/embedded.hpp"
#include "io/data_name.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "scene/schema/overrule.hpp"
#include "scene/spelling.hpp"
#include "scene/toml/read.hpp"
#include "scene/toml/save.hpp"
#include "scene/toml/toml.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::string_view builtin_folder = "scenes/";
constexpr std::string_view scene_extension = ".toml";

std::string_view builtin_text(std::string_view name) {
    return embedded_file(fmt::format("{}{}{}", builtin_folder, name, scene_extension));
}

bool is_builtin(std::string_view name) {
    return std::ranges::count(builtin_scene_names(), name) > 0;
}

/// The one name in `folder` that differs from `name` only in letter case, or else `name`.
std::filesystem::path spelled_as_in(const std::filesystem::path& folder, const std::filesystem::path& name) {
    std::error_code ignored;
    if (exists(folder / name, ignored)) return name;
    std::vector<std::filesystem::path> alike;
    for (const auto& entry : std::filesystem::directory_iterator(folder / ".", ignored)) {
        if (lower(entry.path().filename().string()) == lower(name.string())) alike.push_back(entry.path().filename());
    }
    return alike.size() == 1 ? alike[0] : name;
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
            throw InputError(fmt::format("there is no file or built-in scene \"{}\"{} `wavetank scenes` lists them",
                                         shortened(name), hint_for(name, builtin_scene_names(), ";")));
        }
    }
    if (const std::string stem = lower(path.stem().string());
        !path.has_parent_path() && !std::filesystem::exists(path, ignored) && is_builtin(stem)) {
        throw InputError(fmt::format("{}: there is no such file; for the built-in scene, write just {}", name, stem));
    }
    return in_folder(parse_scene(read_file(path, largest_scene_file), name, overrides), path.parent_path());
}

Scene parse_scene(std::string_view bytes, const std::string& source, std::span<const std::string> overrides) {
    const std::string text = to_utf8(bytes);
    if (text.find('\0') != std::string::npos) {
        throw InputError(fmt::format("{}:1: this is not a text file; a scene is written in TOML", source));
    }
    Value document = parse_toml(text, source);
    for (const std::string& assignment : overrides) override_setting(document, assignment);
    Scene scene = read_scene(std::move(document));
    for (const std::string& assignment : overrides) overrule_take(scene, assignment);
    return scene;
}

Scene in_folder(Scene scene, const Folder& folder) {
    scene.folder = folder;
    rename_files(scene, [&](const std::filesystem::path& name) {
        std::error_code ignored;
        if (is_data_name(name) || exists(folder / name, ignored)) return name;
        std::filesystem::path found;
        for (const std::filesystem::path& part : name) found /= spelled_as_in(folder / found, part);
        return exists(folder / found, ignored) ? found : name;
    });
    return scene;
}

}  // namespace wavetank
