#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <map>
#include <span>
#include <vector>

#include "render/models.hpp"
#include "render/pass.hpp"
#include "render/surface.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// A boat or a float. Lengths are in longer sides of the tank.
struct Rider {
    RiderKind model = RiderKind::cork;
    glm::vec2 position{};
    glm::vec2 heading{};
    glm::vec3 scale{};  ///< of the model's axes
    float opacity = 1;

    /// No part of it, and none of its shadow, lies further from its position.
    [[nodiscard]] float reach() const;
    /// Sets the uniforms of common/rider.glsl.
    void set_uniforms(const gl::Program& program) const;
};

/// The things that ride the surface. Their shader reads the height under them, so the field is never read back.
class Riders {
public:
    void update(const Scene& scene, std::span<const Boat> boats);

    /// Those in the tank. A boat that is crossing a periodic edge is there on both sides.
    [[nodiscard]] const std::vector<Rider>& all() const { return riders_; }
    /// How far the tallest reaches above the water under it.
    [[nodiscard]] float tallest() const { return tallest_; }
    /// How far floats may reach over the tank's edge.
    [[nodiscard]] float overhang() const { return overhang_; }

    /// Draws one with `program`, which is in use and made of rider.vert.
    void draw(const gl::Program& program, const Rider& rider);

private:
    struct Mesh {
        gl::VertexArray layout{"model"};
        gl::Buffer vertices{"model"};
    };

    void add(Rider rider, const Tank& tank);

    std::vector<Rider> riders_;
    float tallest_ = 0;
    float overhang_ = 0;
    std::map<RiderKind, Mesh> meshes_;
};

}  // namespace wavetank
