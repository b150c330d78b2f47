#include "render/models.hpp"

#include <array>
#include <cmath>
#include <functional>
#include <glm/glm.hpp>
#include <numbers>
#include <utility>

namespace wavetank {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

/// A surface, for two numbers from 0 to 1.
using Sheet = std::function<glm::vec3(float, float)>;
/// A closed or open curve, for one.
using Outline = std::function<glm::vec3(float)>;

class Modeller {
public:
    /// `mottle` varies the colour from one vertex to the next.
    void add(const Sheet& sheet, glm::ivec2 quads, glm::vec3 color, float mottle = 0) {
        const auto vertex = [&](glm::ivec2 node) {
            const glm::vec2 at = glm::vec2(node) / glm::vec2(quads);
            // Just inside, since an edge may shrink to a point.
            const glm::vec2 in = glm::clamp(at, 0.02F, 0.98F);
            const glm::vec3 normal = glm::cross(sheet(in.x + 0.01F, in.y) - sheet(in.x - 0.01F, in.y),
                                                sheet(in.x, in.y + 0.01F) - sheet(in.x, in.y - 0.01F));
            const auto fleck = static_cast<float>((node.x % quads.x * 37 + node.y * node.y * 11 + node.x * node.y) % 7);
            return ModelVertex{sheet(at.x, at.y), normal / (glm::length(normal) + 1e-20F),
                               color * (1 - mottle * fleck * fleck / 36)};
        };
        for (int n = 0; n < quads.x * quads.y; ++n) {
            for (const glm::ivec2 corner : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
                vertices_.push_back(vertex(glm::ivec2(n % quads.x, n / quads.x) + corner));
            }
        }
    }

    void join(const Outline& from, const Outline& to, int steps, glm::vec3 color) {
        add([&](float u, float v) { return glm::mix(from(u), to(u), v); }, {steps, 1}, color);
    }

    /// `lift` raises its front and lowers its back.
    void egg(glm::vec3 centre, glm::vec3 radii, glm::vec3 color, int steps, float lift = 0) {
        const auto sheet = [&](float u, float v) {
            const float ring = std::sin(half_turn * v);
            const glm::vec3 point = radii * glm::vec3(std::cos(half_turn * v), ring * std::cos(2 * half_turn * u),
                                                      ring * std::sin(2 * half_turn * u));
            return centre + point + glm::vec3(0, 0, lift * point.x);
        };
        add(sheet, {steps, steps * 2 / 3}, color);
    }

    std::vector<ModelVertex> finish() && { return std::move(vertices_); }

private:
    std::vector<ModelVertex> vertices_;
};

/// A level ring about (x, 0). A `roundness` of 1 makes it an ellipse, and less makes it squarer.
Outline level_ring(float x, glm::vec2 radii, float z, float roundness) {
    return [=](float u) {
        const glm::vec2 round(std::cos(2 * half_turn * u), std::sin(2 * half_turn * u));
        const float power = 2 / roundness;
        const float reach =
            std::pow(std::pow(std::abs(round.x), power) + std::pow(std::abs(round.y), power), 1 / power);
        return glm::vec3(glm::vec2(x, 0) + radii * round / reach, z);
    };
}

/// A line of the hull from stern to bow, on the side that the sign of `width` gives. `height` is 1 at the gunwale.
Outline hull_line(float width, float height, float bow, float stern) {
    return [=](float t) {
        const float half = t < 0.45F ? 1 - 0.9F * (0.45F - t) * (0.45F - t) : 1 - std::pow((t - 0.45F) / 0.55F, 2.3F);
        const float sheer = height > 0.3F ? 0.34F + 0.2F * t * t : 0.34F;
        return glm::vec3(glm::mix(stern, bow, t), 0.5F * width * half, height * sheer);
    };
}

void add_hull(Modeller& boat) {
    struct Strake {
        float width, height, bow, stern;
        glm::vec3 color;  ///< from the one before to this
    };
    const glm::vec3 white(0.96, 0.95, 0.92);
    const glm::vec3 red(0.80, 0.19, 0.13);
    const std::array<Strake, 8> strakes{{{0.70F, -0.6F, 0.38F, -0.46F, red},
                                         {0.86F, 0.0F, 0.44F, -0.48F, {0.16, 0.15, 0.17}},
                                         {0.89F, 0.2F, 0.452F, -0.485F, white},
                                         {0.98F, 0.82F, 0.49F, -0.497F, red},
                                         {1.0F, 1.0F, 0.5F, -0.5F, white},
                                         {0.86F, 1.0F, 0.465F, -0.475F, white},
                                         {0.84F, 0.8F, 0.46F, -0.47F, white},
                                         {0.0F, 0.83F, 0.46F, -0.47F, {0.76, 0.58, 0.37}}}};
    for (std::size_t n = 1; n < strakes.size(); ++n) {
        const auto line = [&](std::size_t number, float side) {
            const Strake& strake = strakes.at(number);
            return hull_line(side * strake.width, strake.height, strake.bow, strake.stern);
        };
        const auto transom = [&](std::size_t number) -> Outline {
            return [&, number](float u) { return glm::mix(line(number, -1)(0), line(number, 1)(0), u); };
        };
        for (const float side : {-1.0F, 1.0F}) boat.join(line(n - 1, side), line(n, side), 16, strakes.at(n).color);
        boat.join(transom(n - 1), transom(n), 1, strakes.at(n).color);
    }
}

/// Something upright on the deck, from the bottom up.
struct Storey {
    float x;
    glm::vec2 radii;
    float z;
    glm::vec3 color;  ///< from the one below to this
};

void add_storeys(Modeller& boat, float roundness, int steps, const std::vector<Storey>& storeys) {
    const auto ring = [&](const Storey& storey) { return level_ring(storey.x, storey.radii, storey.z, roundness); };
    for (std::size_t n = 1; n < storeys.size(); ++n) {
        boat.join(ring(storeys[n - 1]), ring(storeys[n]), steps, storeys[n].color);
    }
}

void add_boat(Modeller& boat) {
    add_hull(boat);
    const glm::vec3 white(0.97, 0.96, 0.94);
    const glm::vec3 glass(0.09, 0.17, 0.25);
    const glm::vec3 soot(0.12, 0.12, 0.13);
    const glm::vec3 ochre(0.95, 0.68, 0.16);
    add_storeys(boat, 0.35F, 32,
                {{-0.04F, {0.24, 0.28}, 0.26F, white},
                 {-0.045F, {0.23, 0.27}, 0.53F, white},
                 {-0.045F, {0, 0}, 0.55F, {0.80, 0.83, 0.85}}});
    add_storeys(boat, 0.35F, 32,
                {{0.055F, {0.115, 0.235}, 0.53F, white},
                 {0.053F, {0.112, 0.23}, 0.62F, white},
                 {0.043F, {0.10, 0.215}, 0.79F, glass},
                 {0.045F, {0.122, 0.25}, 0.80F, white},
                 {0.045F, {0.118, 0.24}, 0.84F, white},
                 {0.045F, {0, 0}, 0.87F, white}});
    add_storeys(boat, 1, 14,
                {{-0.16F, {0.05, 0.11}, 0.53F, ochre},
                 {-0.172F, {0.046, 0.10}, 0.90F, ochre},
                 {-0.175F, {0.045, 0.10}, 0.99F, soot},
                 {-0.175F, {0, 0}, 0.99F, soot}});
    add_storeys(boat, 1, 6, {{0.04F, {0.006, 0.016}, 0.85F, white}, {0.035F, {0.003, 0.008}, 1.18F, white}});
}

/// A wine cork on its side, stained at the front.
void add_cork(Modeller& cork) {
    const auto turned = [&](glm::vec2 from, glm::vec2 to, int steps, glm::vec3 color) {
        const auto sheet = [&](float u, float v) {
            const glm::vec2 at = glm::mix(from, to, v);
            return glm::vec3(at.x, at.y * std::cos(2 * half_turn * u), 0.11F + at.y * std::sin(2 * half_turn * u));
        };
        cork.add(sheet, {20, steps}, color, 0.22F);
    };
    const glm::vec3 tan(0.90, 0.69, 0.44);
    const glm::vec3 wine(0.66, 0.20, 0.22);
    turned({-0.5, 0}, {-0.5, 0.22}, 2, tan);
    turned({-0.5, 0.22}, {-0.46, 0.26}, 1, tan);
    turned({-0.46, 0.26}, {0.36, 0.26}, 10, tan);
    turned({0.36, 0.26}, {0.46, 0.26}, 1, wine);
    turned({0.46, 0.26}, {0.5, 0.22}, 1, wine);
    turned({0.5, 0.22}, {0.5, 0}, 2, wine);
}

void add_duck(Modeller& duck) {
    const glm::vec3 yellow(1.0, 0.84, 0.12);
    duck.egg({-0.03, 0, 0.11}, {0.40, 0.31, 0.25}, yellow, 18);
    duck.egg({-0.33, 0, 0.25}, {0.17, 0.15, 0.12}, yellow, 12, -0.8F);
    duck.egg({0.17, 0, 0.49}, {0.2, 0.19, 0.19}, yellow, 16);
    duck.egg({0.38, 0, 0.45}, {0.12, 0.11, 0.04}, {1.0, 0.40, 0.08}, 12, 0.15F);
    for (const float side : {-1.0F, 1.0F}) {
        duck.egg({-0.07, side * 0.26F, 0.19}, {0.22, 0.08, 0.11}, {0.98, 0.74, 0.08}, 12, -0.2F);
        duck.egg({0.285, side * 0.115F, 0.565}, glm::vec3(0.033F), {0.05, 0.05, 0.06}, 6);
    }
}

}  // namespace

std::vector<ModelVertex> model_triangles(RiderKind model) {
    Modeller modeller;
    switch (model) {
        case RiderKind::boat: add_boat(modeller); break;
        case RiderKind::cork: add_cork(modeller); break;
        case RiderKind::duck: add_duck(modeller); break;
    }
    return std::move(modeller).finish();
}

}  // namespace wavetank
