#include <algorithm>
#include <cstddef>
#include <numeric>

#include "render/caustics.hpp"
#include "render/wall_distance.hpp"
#include "views.hpp"

namespace wavetank {
namespace {

constexpr int floor_rays = 128;
constexpr int floor_side = 2 * floor_rays;
constexpr double floor_depth = 0.1;

/// The green light on the floor of a unit square, bottom row first, under a surface with this slope.
std::vector<float> floor_light(const std::function<Vec2(Vec2)>& slope, glm::vec3 sun = {0, 0, 1}) {
    std::vector<float> texels;
    for (int y = 0; y < floor_side; ++y) {
        for (int x = 0; x < floor_side; ++x) {
            const Vec2 here = slope(Vec2{x + 0.5, y + 0.5} / floor_side);
            texels.insert(texels.end(), {0, static_cast<float>(here.x), static_cast<float>(here.y), 1});
        }
    }
    gl::Texture relief("relief");
    relief.resize(floor_side, floor_side, GL_RGBA32F);
    relief.upload(texels);
    Shaders shaders;
    Caustics caustics;
    caustics.cast(shaders, relief, {.sun = sun, .depth = floor_depth, .rays = floor_rays});
    std::vector<float> light(std::size_t{floor_side} * floor_side);
    glReadPixels(0, 0, floor_side, floor_side, GL_GREEN, GL_FLOAT, light.data());
    return light;
}

TEST_F(Views, StillWaterLightsTheFloorEvenly) {
    for (const glm::vec3 sun : {glm::vec3(0, 0, 1), glm::vec3(0.36, -0.48, 0.8)}) {
        const auto [least, most] = std::ranges::minmax(floor_light([](Vec2) { return Vec2{}; }, sun));
        EXPECT_NEAR(least, 1, 1e-3);
        EXPECT_NEAR(most, 1, 1e-3);
    }
}

TEST_F(Views, CausticsConserveLight) {
    // From a gentle swell to waves that focus well above the floor, so that their beams cross.
    for (const double steepness : {0.1, 0.3, 0.6}) {
        const std::vector<float> light = floor_light(
            [&](Vec2 at) {
                const Vec2 first{61, 23};
                const Vec2 second{-31, 74};
                return (first * std::sin(dot(first, at)) + second * std::cos(dot(second, at))) * (steepness / 70);
            },
            {0.36, -0.48, 0.8});
        EXPECT_NEAR(std::reduce(light.begin(), light.end(), 0.0) / static_cast<double>(light.size()), 1, 0.02);
        EXPECT_GT(std::ranges::max(light), 1 + 4 * steepness);
    }
}

// A surface of curvature c is a lens. At depth d a beam is narrower by 1 - d c (1 - 1/n), along each curved axis.
TEST_F(Views, ACrestFocusesLightAsAThinLensDoes) {
    constexpr double wavenumber = 6 * pi;
    for (const double power : {-0.5, 0.25, 0.5}) {
        const double curvature = power / (floor_depth * (1 - 1.0 / water_index));
        const auto slope = [&](double at) { return -curvature / wavenumber * std::sin(wavenumber * (at - 0.5)); };
        const std::size_t middle = std::size_t{floor_side + 1} * floor_side / 2;
        const double ridge = floor_light([&](Vec2 at) { return Vec2{slope(at.x), 0}; })[middle];
        const double dome = floor_light([&](Vec2 at) { return Vec2{slope(at.x), slope(at.y)}; })[middle];
        EXPECT_NEAR(ridge * (1 - power), 1, 0.04) << power;
        EXPECT_NEAR(dome * (1 - power) * (1 - power), 1, 0.08) << power;
    }
}

TEST_F(Views, TheFloorIsSeenWhereSnellsLawPutsIt) {
    // Looking along +y at a wall that ends at y = 6: its foot shows where the ray to it leaves the water.
    scene.view = {.mode = ViewMode::water, .floor = Floor::paper, .shadows = false, .azimuth = 0, .zoom = 5};
    scene.view.color = {1, 1, 1};
    scene.objects = {{.center = {5, 8}, .radius = 2, .material = Material::absorbing}};
    const Image image = draw();
    const glm::dvec3 eye = Camera(scene.view, scene.tank.true_size(), size).eye();
    double exit = 5;
    for (int round = 0; round < 5; ++round) {
        const double sine = std::sin(std::atan2(exit - eye.y, eye.z)) / water_index;
        exit = 6 - 10 * Proportions(scene.view).depth * std::tan(std::asin(sine));
    }
    EXPECT_GT(color_near(image, {5, exit - 0.05}).g, color_near(image, {5, exit + 0.05}).g + 50);
}

TEST_F(Views, WallsCastShadowsOnTheFloor) {
    // From this azimuth the light comes from -x.
    scene.view = {.mode = ViewMode::water, .azimuth = 32, .elevation = 90};
    scene.objects = {{.center = {4, 5}, .radius = 1}};
    const Image shaded = draw();
    scene.view.shadows = false;
    const Image plain = draw();
    EXPECT_LT(color_near(shaded, {5.25, 5}).g, 0.75 * color_near(plain, {5.25, 5}).g);
    for (const double x : {2.6, 6.5}) EXPECT_NEAR(color_near(shaded, {x, 5}).g, color_near(plain, {x, 5}).g, 1);
}

TEST_F(Views, DeeperWaterAbsorbsMoreRed) {
    scene.view = {.mode = ViewMode::water, .floor = Floor::paper, .water_depth = 0.3, .elevation = 90};
    const glm::dvec3 shallow = color_near(draw(), {5, 5});
    scene.view.water_depth = 2;
    const glm::dvec3 deep = color_near(draw(), {5, 5});
    EXPECT_LT(deep.r / deep.b, 0.7 * shallow.r / shallow.b);
}

TEST_F(Views, WaterLooksTheSameAtAnyScale) {
    scene.view.mode = ViewMode::water;
    fill(ripples);
    const Image usual = draw();
    for (const double factor : {1e-7, 1e5}) {
        scene.tank.size = Vec2{10, 10} * factor;
        range = factor * factor;
        fill([&](Vec2 point) { return range * ripples(point / factor); });
        EXPECT_LT(mean_difference(usual, draw()), 0.2);
    }
}

TEST(WallDistances, MatchThoseToACircle) {
    Scene scene;
    scene.objects = {{.center = {4, 6}, .radius = 2}};
    constexpr int side = 64;
    const std::vector<float> texels = wall_distances(scene, {side, side});
    double worst = 0;
    for (std::size_t y = 0; y < side; ++y) {
        for (std::size_t x = 0; x < side; ++x) {
            const Vec2 place = Vec2{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5} / side;
            worst = std::max(worst, std::abs(texels[4 * (y * side + x)] - (length(place - Vec2{0.4, 0.6}) - 0.2)));
        }
    }
    EXPECT_LT(worst * side, 0.5);
}

}  // namespace
}  // namespace wavetank
