#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <glm/glm.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "color/colormap.hpp"
#include "gl/context.hpp"
#include "render/proportions.hpp"
#include "render/renderer.hpp"

namespace wavetank {

inline constexpr std::array all_modes{ViewMode::mesh, ViewMode::cubes, ViewMode::flat, ViewMode::water};
inline constexpr std::array solid_modes{ViewMode::mesh, ViewMode::cubes};

/// Shared by all the tests, so that each shader is compiled once.
struct Graphics {
    gl::HeadlessContext context;
    gl::Device device = gl::query_device();
    Renderer renderer{device};
};

class Views : public testing::Test {
protected:
    static void SetUpTestSuite() { graphics.emplace(); }
    static void TearDownTestSuite() { graphics.reset(); }

    Views() {
        fill([](Vec2) { return 0; });
    }

    void fill(const std::function<double(Vec2)>& u, int side = 128) {
        std::vector<float> cells;
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                cells.push_back(
                    static_cast<float>(u(Vec2{(x + 0.5) * scene.tank.size.x, (y + 0.5) * scene.tank.size.y} / side)));
            }
        }
        field.resize(side, side, GL_R32F);
        field.upload(cells);
    }

    Image draw() {
        graphics->renderer.draw(canvas, size, scene, {field, level, range, scale, bed, boats}, quality);
        return canvas.read();
    }

    [[nodiscard]] Pixel pixel_of(Vec2 point, double z = 0) const {
        return Camera(scene.view, scene.tank.true_size(), size).project(point, z).value();
    }

    static glm::dvec3 color_at(const Image& image, Pixel pixel) {
        const std::size_t i = 4 * (static_cast<std::size_t>(pixel.y) * image.width + static_cast<std::size_t>(pixel.x));
        return {image.rgba.at(i), image.rgba.at(i + 1), image.rgba.at(i + 2)};
    }

    /// The mean of a few pixels, which evens out the cubes' seams.
    [[nodiscard]] glm::dvec3 color_near(const Image& image, Vec2 point, double z = 0) const {
        const Pixel centre = pixel_of(point, z);
        glm::dvec3 sum(0);
        for (const int x : {-1, 0, 1}) {
            for (const int y : {-1, 0, 1}) sum += color_at(image, {centre.x + x, centre.y + y});
        }
        return sum / 9.0;
    }

    static double mean_difference(const Image& a, const Image& b) {
        double sum = 0;
        for (std::size_t i = 0; i < a.rgba.size(); ++i) sum += std::abs(a.rgba[i] - b.rgba.at(i));
        return sum / (3.0 * a.width * a.height);
    }

    /// In metres.
    [[nodiscard]] double height_of(double value) const {
        return 10 * Proportions(scene.view).wave * value / std::hypot(1, value / Proportions::limit);
    }

    static double ripples(Vec2 point) { return 0.8 * std::sin(4 * length(point - Vec2{4, 6})); }

    static inline std::optional<Graphics> graphics;
    Scene scene;
    gl::Texture field{"field"};
    Canvas canvas;
    PixelSize size{320, 240};
    Quality quality = Quality::levels()[2];
    double level = 0;
    double range = 1;
    ColorScale scale = ColorScale::diverging;
    std::shared_ptr<const SeaBed> bed;
    std::vector<Boat> boats;
};

}  // namespace wavetank
