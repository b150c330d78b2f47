#pragma once

#include <optional>
#include <string>

#include "gl/objects.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// How the water goes on beyond the tank: it repeats across periodic edges, is mirrored in fixed and free ones, and
/// grows calm towards absorbing ones. Indoors it does not go on. See common/outskirts.glsl.
class Outskirts {
public:
    Outskirts() = default;
    explicit Outskirts(const Scene& scene);

    [[nodiscard]] bool exist() const { return edges_.has_value(); }

    /// OUTDOORS and EDGES, or nothing.
    [[nodiscard]] std::string defines() const;

    /// Makes a texture that spans the tank go on as the water does, with mipmaps for the distance.
    void extend(const gl::Texture& texture) const;

private:
    std::optional<Edges> edges_;
};

}  // namespace wavetank
