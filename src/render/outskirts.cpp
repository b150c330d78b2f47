#include "render/outskirts.hpp"

#include <fmt/format.h>

namespace wavetank {

Outskirts::Outskirts(const Scene& scene) {
    if (!scene.view.is_outdoors()) return;
    const auto acting = [&](Edge edge) { return edge == Edge::fixed && scene.tank.is_water() ? Edge::free : edge; };
    const Edges& given = scene.tank.edges;
    edges_ = {acting(given.left), acting(given.right), acting(given.bottom), acting(given.top)};
}

std::string Outskirts::defines() const {
    if (!edges_) return {};
    return fmt::format("OUTDOORS=1 EDGES=ivec4({},{},{},{})", static_cast<int>(edges_->left),
                       static_cast<int>(edges_->bottom), static_cast<int>(edges_->right),
                       static_cast<int>(edges_->top));
}

void Outskirts::extend(const gl::Texture& texture) const {
    const auto wrap = [&](Edge Edges::*side) {
        if (!edges_) return GL_CLAMP_TO_EDGE;
        return (*edges_).*side == Edge::periodic ? GL_REPEAT : GL_MIRRORED_REPEAT;
    };
    glBindTexture(GL_TEXTURE_2D, texture.id());
    if (edges_) glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, edges_ ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap(&Edges::left));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap(&Edges::bottom));
}

}  // namespace wavetank
