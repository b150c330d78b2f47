#include "render/riders.hpp"

#include <algorithm>
#include <glm/glm.hpp>

namespace wavetank {

float Rider::reach() const {
    return 0.6F * std::max(scale.x, scale.y) + 0.6F * scale.z;
}

void Rider::set_uniforms(const gl::Program& program) const {
    program.set("u_rider.position", position);
    program.set("u_rider.heading", heading);
    program.set("u_rider.scale", scale);
    program.set("u_rider.reach", reach());
    program.set("u_rider.opacity", opacity);
    program.set("u_rider.boat", model == RiderKind::boat ? 1.0F : 0.0F);
}

void Riders::update(const Scene& scene, std::span<const Boat> boats) {
    riders_.clear();
    tallest_ = overhang_ = 0;
    const Vec2 tank = scene.tank.true_size();
    const double side = std::max(tank.x, tank.y);
    const auto pair = [](Vec2 value) { return glm::vec2(value.x, value.y); };
    // Anything larger would hide the tank, and reach past the eye.
    const auto fitted = [&](double metres) { return std::clamp(metres / side, 1e-6, 1.0); };
    for (const Float& item : scene.floats) {
        add({item.shape == FloatShape::duck ? RiderKind::duck : RiderKind::cork, pair(item.position / side),
             pair(direction(radians(item.angle))),
             glm::vec3(static_cast<float>(std::min(fitted(item.length_in(tank)), 0.5)))},
            scene.tank);
    }
    for (const Boat& boat : boats) {
        const Vec2 size{fitted(boat.size.x), fitted(boat.size.y)};
        // It is solid well before it has its whole weight, since a ghost that makes waves looks wrong.
        add({RiderKind::boat, pair(boat.position / side), pair(boat.heading),
             glm::vec3(size.x, size.y, std::min(size.y, 0.36 * size.x)),
             static_cast<float>(std::min(std::sqrt(4 * boat.presence), 1.0))},
            scene.tank);
    }
}

void Riders::add(Rider rider, const Tank& tank) {
    if (!(rider.opacity > 0)) return;
    const Vec2 size = tank.true_size();
    const glm::vec2 extent(glm::dvec2(size.x, size.y) / std::max(size.x, size.y));
    const bool boat = rider.model == RiderKind::boat;
    const glm::ivec2 wraps(boat && tank.edges.left == Edge::periodic, boat && tank.edges.top == Edge::periodic);
    const glm::vec2 home = rider.position;
    for (int y = -wraps.y; y <= wraps.y; ++y) {
        for (int x = -wraps.x; x <= wraps.x; ++x) {
            rider.position = home + glm::vec2(x, y) * extent;
            if (glm::distance(rider.position, glm::clamp(rider.position, glm::vec2(0), extent)) < rider.reach()) {
                riders_.push_back(rider);
                tallest_ = std::max(tallest_, model_top * rider.scale.z + 0.15F * rider.scale.x);
                const glm::vec2 inset = glm::min(rider.position, extent - rider.position);
                if (!boat) overhang_ = std::max(overhang_, rider.reach() - std::min(inset.x, inset.y));
            }
        }
    }
}

void Riders::draw(const gl::Program& program, const Rider& rider) {
    const auto [entry, fresh] = meshes_.try_emplace(rider.model);
    Mesh& mesh = entry->second;
    mesh.layout.bind();
    if (fresh) {
        mesh.vertices.upload<ModelVertex>(model_triangles(rider.model), GL_STATIC_DRAW);
        lay_out_three_vectors(mesh.vertices);
    }
    rider.set_uniforms(program);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(mesh.vertices.size() / sizeof(ModelVertex)));
}

}  // namespace wavetank
