#include <gtest/gtest.h>

#include <random>

#include "render/wall_mesh.hpp"

namespace wavetank {
namespace {

/// The share of the tank over which there is not exactly one top where `is_wall`, and none elsewhere.
template <typename IsWall>
double wrongly_covered(const Scene& scene, IsWall is_wall) {
    const std::vector<WallVertex> vertices = wall_triangles(trace_walls(scene, 512), scene.tank.size);
    const auto corner = [&](std::size_t i) { return Vec2{vertices[i].position.x, vertices[i].position.y} * 10; };
    constexpr int samples = 3000;
    int wrong = 0;
    for (int n = 0; n < samples; ++n) {
        const Vec2 point{10 * (n + 0.5) / samples, 10 * std::fmod(n * std::numbers::phi, 1)};
        int tops = 0;
        for (std::size_t i = 0; i < vertices.size(); i += 3) {
            const Vec2 a = corner(i) - point;
            const Vec2 b = corner(i + 1) - point;
            const Vec2 c = corner(i + 2) - point;
            tops += cross(a, b) > 0 && cross(b, c) > 0 && cross(c, a) > 0 ? 1 : 0;
        }
        wrong += tops == (is_wall(point) ? 1 : 0) ? 0 : 1;
    }
    return static_cast<double>(wrong) / samples;
}

TEST(Walls, ADiscIsRoundWithFewVertices) {
    const auto regions = trace_walls({.objects = {{.center = {4, 6}, .radius = 2}}}, 512);
    ASSERT_EQ(regions.size(), 1);
    ASSERT_EQ(regions[0].contours.size(), 1);
    EXPECT_LT(regions[0].contours[0].size(), 140);
    for (const Vec2 point : regions[0].contours[0]) EXPECT_NEAR(length(point - Vec2{4, 6}), 2, 1e-3);
}

TEST(Walls, ADrumFillsTheTankAroundItsPool) {
    const Scene drum{.objects = {{.center = {5, 5}, .radius = 4, .invert = true}}};
    EXPECT_LT(wrongly_covered(drum, [](Vec2 point) { return length(point - Vec2{5, 5}) > 4; }), 0.01);
}

TEST(Walls, AHairlineIsOnePiece) {
    const Scene scene{.tank = {.resolution = 8192},
                      .objects = {{.shape = Shape::line, .points = {{1, 2}, {9, 7}}, .thickness = 1e-5}}};
    EXPECT_EQ(trace_walls(scene, 512).at(0).contours.size(), 1);
}

TEST(Walls, TopsCoverOverlappingWallsOnce) {
    std::mt19937 random(7);
    const auto up_to = [&](double most) { return most * static_cast<double>(random() % 1000) / 1000; };
    for (int round = 0; round < 5; ++round) {
        Scene scene;
        for (int i = 0; i < 24; ++i) {
            scene.objects.push_back(
                {.center = {up_to(10), up_to(10)}, .radius = 0.2 + up_to(2), .material = static_cast<Material>(i % 4)});
        }
        const auto is_wall = [&](Vec2 point) {
            bool wall = false;
            for (const Object& disc : scene.objects) {
                if (length(point - disc.center) < disc.radius) wall = disc.is_wall();
            }
            return wall;
        };
        EXPECT_LT(wrongly_covered(scene, is_wall), 0.01);
    }
}

}  // namespace
}  // namespace wavetank
