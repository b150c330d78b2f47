#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "gl/objects.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// The picture that `view.picture` names, as a texture. It is read again when the file changes.
class Drape {
public:
    /// Returns why the picture cannot be shown, only the first time that it cannot.
    std::optional<std::string> update(const Scene& scene, int max_side);

    /// Premultiplied sRGB with mipmaps, top row first. Null if there is none.
    [[nodiscard]] const gl::Texture* texture() const { return texture_ ? &*texture_ : nullptr; }

private:
    std::filesystem::path file_;
    std::filesystem::file_time_type written_;
    std::optional<gl::Texture> texture_;
};

}  // namespace wavetank
