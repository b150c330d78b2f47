#pragma once

#include <cstdint>
#include <span>

#include "gl/objects.hpp"
#include "render/pass.hpp"
#include "render/pixels.hpp"

namespace wavetank {

/// Triangles without vertex data: the shader works out each vertex from its number.
class IndexList {
public:
    explicit IndexList(std::span<const std::uint32_t> indices) {
        indices_.upload(indices, GL_STATIC_DRAW);
        layout_.bind();
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
    }

    void draw(const Shaders& shaders) const;
    void draw_instances(int count) const;

    [[nodiscard]] int triangles() const { return static_cast<int>(indices_.size() / (3 * sizeof(std::uint32_t))); }

private:
    gl::VertexArray layout_{"index list"};
    gl::Buffer indices_{"index list"};
};

/// Counter-clockwise triangles between vertices that are numbered row by row.
IndexList make_grid(PixelSize quads);

}  // namespace wavetank
