#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace wavetank {

/// The scene that the window opens on.
inline constexpr std::string_view opening_scene = "pond";

inline constexpr std::uintmax_t largest_scene_file = 64U << 20U;

std::vector<std::string_view> builtin_scene_names();

Scene builtin_scene(std::string_view name);

/// The scene in the file `name`, or else the built-in one of that name, after each KEY=VALUE of `overrides`.
Scene load_scene(const std::string& name, std::span<const std::string> overrides = {});

/// The scene in a file's bytes, in any of the usual encodings. `source` names it in messages.
Scene parse_scene(std::string_view bytes, const std::string& source = "scene.toml",
                  std::span<const std::string> overrides = {});

/// The scene as it is when its files are in `folder`. As on Windows, a file's name may be in another letter case.
Scene in_folder(Scene scene, const Folder& folder);

}  // namespace wavetank
