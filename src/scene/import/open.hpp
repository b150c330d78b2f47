#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

// Opens every kind of input. Kinds are told by content, never by a file's extension.
namespace wavetank {

struct Opened {
    Scene scene;
    std::vector<std::string> warnings;
    bool native = false;  ///< it is a wavetank TOML file, which Save may overwrite
};

/// Opens a built-in scene, a TOML file, a Falstad file or link, a picture, or a PNG that carries its scene, and applies
/// each KEY=VALUE of `overrides`. With a `convention`, it must be a picture. Throws an InputError.
Opened open_scene(const std::string& name, std::span<const std::string> overrides = {},
                  std::optional<Convention> convention = {});

/// Throws an InputError if `output` is an input of the scene file `name` as written, which `overrides` may have hidden.
void spare_overridden_inputs(const std::string& name, std::span<const std::string> overrides,
                             const std::filesystem::path& output);

/// Opens pasted text: TOML, a Falstad scene or link, or the name or file:// address of a file.
Opened open_text(std::string_view text);

}  // namespace wavetank
