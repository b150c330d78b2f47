#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "gl/objects.hpp"
#include "io/image.hpp"
#include "scene/folder.hpp"

namespace wavetank {

/// A picture that the view names, as a texture. It is read again when the file changes.
class Drape {
public:
    using Reader = Image (*)(const std::filesystem::path&);

    /// Returns why the picture cannot be shown, only the first time that it cannot. An empty name is no picture.
    std::optional<std::string> update(const Folder& folder, const std::filesystem::path& name, int max_side,
                                      Reader read);

    /// Changes whenever the texture does.
    [[nodiscard]] int edition() const { return edition_; }

    /// Premultiplied sRGB with mipmaps, top row first. Null if there is none.
    [[nodiscard]] const gl::Texture* texture() const { return texture_ ? &*texture_ : nullptr; }

private:
    std::filesystem::path file_;
    std::filesystem::file_time_type written_;
    std::optional<gl::Texture> texture_;
    int edition_ = 0;
};

}  // namespace wavetank
