#include "render/models.hpp"
#include "render/presenter/soundings.hpp"
#include "scene/toml/load.hpp"
#include "solvers/cpu/cpu_solver.hpp"
#include "views.hpp"

namespace wavetank {
namespace {

/// Where a picture is warm in colour, as corks, ducks and decks are and the water is not.
struct WarmPatch {
    double area = 0;
    Vec2 centre;
    Box box;

    explicit WarmPatch(const Image& image) {
        for_each_cell(Rect{0, 0, image.width, image.height}, [&](int x, int y) {
            const std::size_t i = 4 * (static_cast<std::size_t>(y) * image.width + x);
            if (image.rgba[i] < image.rgba[i + 2] + 25) return;
            const Vec2 pixel{x + 0.5, y + 0.5};
            area += 1;
            centre = centre + (pixel - centre) / area;
            box.include(pixel);
        });
    }
};

TEST(Models, KeepWithinTheirBounds) {
    for (const RiderKind model : {RiderKind::boat, RiderKind::cork, RiderKind::duck}) {
        Box plan;
        for (const ModelVertex& vertex : model_triangles(model)) {
            plan.include({vertex.position.x, vertex.position.y});
            ASSERT_LT(vertex.position.z, model_top);
            ASSERT_NEAR(glm::length(vertex.normal), 1, 1e-3);
        }
        EXPECT_NEAR(plan.low.x, -0.5, 0.01);
        EXPECT_NEAR(plan.high.x, 0.5, 0.01);
        EXPECT_LE(plan.high.y, 0.5);
    }
}

TEST_F(Views, FloatsAndBoatsShowWhereTheyAre) {
    for (const ViewMode mode : all_modes) {
        scene.view = {.mode = mode, .elevation = 90};
        const auto expect_at = [&](Vec2 place) {
            const WarmPatch patch(draw());
            EXPECT_GT(patch.area, 40);
            EXPECT_LT(length(patch.centre - Vec2{pixel_of(place).x, pixel_of(place).y}), 4) << static_cast<int>(mode);
        };
        for (const FloatShape shape : {FloatShape::cork, FloatShape::duck}) {
            scene.floats = {{.shape = shape, .position = {3, 6}, .size = 1}};
            expect_at({3, 6});
        }
        scene.floats.clear();
        boats = {{.position = {7, 4}, .size = {2, 0.8}}};
        expect_at({7, 4});
        boats[0].presence = 0;
        const Image absent = draw();
        boats.clear();
        EXPECT_EQ(mean_difference(absent, draw()), 0);
    }
}

TEST_F(Views, ABoatHasItsLengthAndBeamAndAPointedBow) {
    scene.view.mode = ViewMode::flat;
    size = {400, 400};
    const Image empty = draw();
    boats = {{.position = {5, 5}, .heading = {0, 1}, .size = {6, 2}}};
    const Image image = draw();
    const auto covers = [&](Vec2 at) { return color_at(image, pixel_of(at)).r > color_at(empty, pixel_of(at)).r + 40; };
    for (const Vec2 in : {Vec2{5, 7.85}, {5, 2.1}, {5.9, 4.7}, {4.1, 4.7}, {5.7, 2.3}}) EXPECT_TRUE(covers(in)) << in.y;
    for (const Vec2 out : {Vec2{5, 8.1}, {5, 1.9}, {6.1, 4.7}, {3.9, 4.7}, {5.7, 7.7}})
        EXPECT_FALSE(covers(out)) << out.y;
}

TEST_F(Views, AFloatRisesWithTheSurfaceAsItIsDrawn) {
    scene.floats = {{.position = {5, 5}, .size = 0.6}};
    for (const ViewMode mode : solid_modes) {
        scene.view = {.mode = mode, .elevation = 20, .zoom = 4};
        fill([](Vec2) { return -0.8; });
        const WarmPatch low(draw());
        fill([](Vec2) { return 0.8; });
        const WarmPatch high(draw());
        const double rise = pixel_of({5, 5}, height_of(-0.8)).y - pixel_of({5, 5}, height_of(0.8)).y;
        EXPECT_NEAR(low.centre.y - high.centre.y, rise, 0.05 * rise);
        EXPECT_NEAR(high.area / low.area, 1, 0.06);
    }
    scene.view = {.mode = ViewMode::flat, .zoom = 4};
    const double crest = WarmPatch(draw()).area;
    fill([](Vec2) { return -0.8; });
    EXPECT_GT(crest, 1.25 * WarmPatch(draw()).area);
}

TEST_F(Views, AFloatTiltsWithTheSlope) {
    scene.floats = {{.position = {5, 5}, .size = 0.6}};
    scene.view = {.azimuth = 0, .elevation = 10, .zoom = 8};
    for (const double slope : {-2.0, 2.0}) {
        fill([&](Vec2 point) { return slope * (point.x - 5); });
        draw();
        // A point in front of the cork's axis is seen only if that end has risen to it.
        const auto hits = [&](double x) {
            return std::abs(Renderer::pick(canvas, pixel_of({x, 5}, 0.23)).value_or(Vec2{}).y - 5) < 0.2;
        };
        EXPECT_EQ(hits(5.2), slope > 0);
        EXPECT_EQ(hits(4.8), slope < 0);
    }
}

TEST_F(Views, ABoatDoesNotSinkIntoItsOwnHollow) {
    scene.view = {.azimuth = 0, .elevation = 25, .zoom = 5};
    boats = {{.position = {5, 5}, .size = {1.2, 0.5}}};
    const WarmPatch calm(draw());
    fill([](Vec2 at) { return -1.5 * std::exp(-8 * (std::pow((at.x - 5) / 1.2, 2) + std::pow((at.y - 5) / 0.5, 2))); });
    const WarmPatch pressed(draw());
    const double hollow = pixel_of({5, 5}, height_of(-1.5)).y - pixel_of({5, 5}).y;
    EXPECT_LT(std::abs(pressed.centre.y - calm.centre.y), 0.3 * hollow);
    EXPECT_GT(pressed.area, 0.95 * calm.area);
}

TEST_F(Views, ABoatCrossesAPeriodicEdgeAndIsCutOffAtAnyOther) {
    boats = {{.position = {9.9, 5}, .size = {3, 1}}};
    for (const ViewMode mode : {ViewMode::flat, ViewMode::mesh}) {
        scene.view = {.mode = mode, .azimuth = 0, .elevation = 90};
        scene.tank.edges.left = scene.tank.edges.right = Edge::free;
        const WarmPatch cut(draw());
        EXPECT_GT(cut.box.low.x, pixel_of({8, 5}).x);
        EXPECT_LT(cut.box.high.x, pixel_of({10.2, 5}).x);
        scene.tank.edges.left = scene.tank.edges.right = Edge::periodic;
        EXPECT_LT(WarmPatch(draw()).box.low.x, pixel_of({1, 5}).x);
    }
}

TEST_F(Views, EveryOneOfManyFloatsIsDrawn) {
    scene.view.mode = ViewMode::flat;
    size = {1000, 1000};
    scene.floats = {{.position = {5, 5}, .size = 0.8}};
    const double one = WarmPatch(draw()).area;
    scene.floats.clear();
    for_each_cell(Rect{1, 1, 10, 10}, [&](int x, int y) {
        scene.floats.push_back({.position = {1.0 * x, 1.0 * y}, .size = 0.8});
    });
    EXPECT_NEAR(WarmPatch(draw()).area / one, 81, 0.5);
}

TEST(Boats, MoveSmoothlyBetweenSteps) {
    Simulation simulation(parse_scene("format = 1\n[tank]\nresolution = 64\n[[source]]\nposition = [1, 1]\n"
                                      "[[source]]\nshape = 'hull'\nposition = [2, 5]\nvelocity = [1.5, 0]"),
                          cpu_solver_factory(1));
    simulation.advance(10);
    for (const double back : {0.0, 0.4, 0.9}) {
        const double time = simulation.time() - back * simulation.problem().dt;
        const std::vector<Boat> boats = boats_at(simulation, time);
        ASSERT_EQ(boats.size(), 1);
        EXPECT_NEAR(boats[0].position.x, 2 + 1.5 * time, 1e-9);
    }
}

}  // namespace
}  // namespace wavetank
