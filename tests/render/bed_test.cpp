#include <memory>

#include "render/caustics.hpp"
#include "render/presenter/soundings.hpp"
#include "scene/toml/load.hpp"
#include "sim/grid/compile.hpp"
#include "views.hpp"

namespace wavetank {
namespace {

/// For a tank of 10 m by 10 m.
std::shared_ptr<const SeaBed> bed_of(const std::function<double(Vec2)>& depth, double contour_interval = 0,
                                     int side = 128) {
    std::vector<float> depths;
    for_each_cell(Rect{0, 0, side, side}, [&](int x, int y) {
        depths.push_back(static_cast<float>(depth(Vec2{x + 0.5, y + 0.5} * (10.0 / side))));
    });
    return std::make_shared<const SeaBed>(PixelSize{side, side}, depths, contour_interval);
}

double island_depth(Vec2 point) {
    return length(point - Vec2{4, 6}) < 2 ? 0 : 1;
}

Scene water_scene(const std::string& depth, const std::string& rest = "") {
    return parse_scene("format = 1\n[tank]\nwave = 'water'\nsize = [10, 10]\nresolution = 96\ndepth = " + depth + "\n" +
                       rest);
}

TEST(SeaBed, FindsTheShoreBetweenTheSamples) {
    const auto worst_error = [](const SeaBed& bed) {
        double worst = 0;
        for_each_cell(Rect{0, 0, 128, 128}, [&](int x, int y) {
            const double inland = 0.2 - length(Vec2{x + 0.5, y + 0.5} / 128 - Vec2{0.4, 0.6});
            const double found = bed.texels().at(2 * (std::size_t{128} * y + x) + 1);
            if (std::abs(inland) < 0.02) worst = std::max(worst, 128 * std::abs(found - inland));
        });
        return worst;
    };
    EXPECT_LT(worst_error(*bed_of(island_depth)), 0.5);
    EXPECT_LT(worst_error(*bed_of([](Vec2 point) { return length(point - Vec2{4, 6}) - 2; })), 0.25);
}

TEST(Soundings, FollowTheSolversDepthsAndNothingElse) {
    Soundings soundings;
    EXPECT_EQ(soundings.of(*compile(Scene{})), nullptr);
    EXPECT_TRUE(soundings.of(*compile(water_scene("0.5")))->is_level());

    Scene scene = water_scene("'0.2 * (8 - x)'");
    const auto beach = soundings.of(*compile(scene));
    EXPECT_TRUE(beach->has_land());
    EXPECT_NEAR(beach->deepest(), 1.6, 0.02);
    scene.tank.damping = 0.1;
    EXPECT_EQ(soundings.of(*compile(scene)), beach);
    scene.objects = {{.center = {3, 5}, .material = Material::medium, .depth = {.constant = 2}}};
    EXPECT_NEAR(soundings.of(*compile(scene))->deepest(), 2, 1e-6);
}

TEST(Soundings, OnlySlopesHaveContours) {
    EXPECT_DOUBLE_EQ(depth_contour_interval(*compile(water_scene("'0.2 * (8 - x)'"))), 0.2);
    EXPECT_DOUBLE_EQ(depth_contour_interval(*compile(water_scene("'0.4 + 0.003 * y'"))), 0.005);
    EXPECT_EQ(depth_contour_interval(*compile(water_scene("0.5"))), 0);
    const std::string plate =
        "[[object]]\nshape = 'circle'\ncenter = [5, 5]\nradius = 2\nmaterial = 'medium'\ndepth = 0.1";
    EXPECT_EQ(depth_contour_interval(*compile(water_scene("0.5", plate))), 0);
}

TEST_F(Views, LandShowsInEveryViewAndHidesTheWave) {
    bed = bed_of(island_depth);
    for (const ViewMode mode : all_modes) {
        scene.view = {.mode = mode, .shadows = false, .elevation = 90};
        fill([](Vec2) { return 0; });
        const Image calm = draw();
        fill([](Vec2) { return 0.7; });
        const Image raised = draw();
        for (const Vec2 dry : {Vec2{4, 6}, Vec2{5.6, 6}}) {
            EXPECT_GT(color_near(calm, dry).r, color_near(calm, dry).b - 10) << static_cast<int>(mode);
            EXPECT_LT(glm::distance(color_near(calm, dry), color_near(raised, dry)), 2) << static_cast<int>(mode);
        }
        EXPECT_LT(color_near(calm, {6.5, 6}).r + 20, color_near(calm, {6.5, 6}).b) << static_cast<int>(mode);
    }
}

TEST_F(Views, LandRisesOutOfTheWater) {
    bed = bed_of(island_depth);
    for (const ViewMode mode : {ViewMode::mesh, ViewMode::cubes, ViewMode::water}) {
        scene.view = {.mode = mode, .azimuth = 0, .elevation = 20};
        draw();
        EXPECT_LT(Renderer::pick(canvas, pixel_of({4, 6})).value().y, 5.75) << static_cast<int>(mode);
        EXPECT_NEAR(Renderer::pick(canvas, pixel_of({8, 6})).value().y, 6, 0.15) << static_cast<int>(mode);
    }
}

TEST_F(Views, TheColourDeepensWithTheBed) {
    scene.view = {.mode = ViewMode::water, .floor = Floor::paper, .elevation = 90};
    bed = bed_of([](Vec2 point) { return 0.1 * point.x; });
    const Image image = draw();
    double before = 2;
    for (const double x : {1, 3, 5, 8}) {
        const glm::dvec3 color = color_near(image, {x, 5});
        EXPECT_LT(color.r / color.b, before - 0.03) << x;
        before = color.r / color.b;
    }
}

TEST_F(Views, AStepInTheBedIsSeenWhereSnellsLawPutsIt) {
    // Looking along +y over a shelf that ends at y = 5. Behind its lip the ray goes on to the deep.
    scene.view = {.mode = ViewMode::water, .floor = Floor::paper, .azimuth = 0, .zoom = 5};
    bed = bed_of([](Vec2 point) { return point.y < 5 ? 0.4 : 0.7; }, 0, 512);  // drawn at its true depth
    const glm::dvec3 eye = Camera(scene.view, scene.tank.true_size(), size).eye();
    const double exit = 5 - 0.4 * std::tan(std::asin(std::sin(std::atan2(4.7 - eye.y, eye.z)) / water_index));
    for (const Quality& rung : {Quality::levels()[1], Quality::levels()[3]}) {
        quality = rung;
        const Image image = draw();
        const auto red = [&](double y) { return color_near(image, {5, y}).r; };
        EXPECT_GT(red(exit - 0.12), red(exit + 0.12) + 10);
        EXPECT_NEAR(red(exit - 0.12), red(exit - 0.4), 5);
        EXPECT_NEAR(red(exit + 0.12), red(exit + 0.4), 5);
    }
}

TEST_F(Views, CausticsAreWeakerOverAShoal) {
    scene.view = {.mode = ViewMode::water, .floor = Floor::paper, .azimuth = 0, .elevation = 90};
    scene.view.color = {1, 1, 1};
    bed = bed_of([](Vec2 point) { return point.y < 5 ? 0.03 : 0.6; });
    fill([](Vec2 point) { return 0.3 * std::sin(5 * point.x); });
    const Image image = draw();
    const auto contrast = [&](double y) {
        std::vector<double> greens(40);
        for (int n = 0; n < 40; ++n) greens.at(n) = color_at(image, pixel_of({4 + 0.05 * n, y})).g;
        return std::ranges::max(greens) - std::ranges::min(greens);
    };
    EXPECT_GT(contrast(7), 2 * contrast(3));
}

TEST_F(Views, DepthContoursLieAtRoundDepthsAndLeaveTheRestAlone) {
    scene.view.mode = ViewMode::flat;
    size = {400, 400};
    fill(ripples);
    const Image plain = draw();
    // Level at a round depth beyond x = 8, where no line may show. The lines fall on the centres of pixels.
    bed = bed_of([](Vec2 point) { return std::min(0.25 * (point.x - 0.0125), 2.0) + 1; }, 0.5);
    const Image charted = draw();
    std::vector<int> lines;
    for (int x = 10; x < size.width; ++x) {
        const Pixel pixel{x + 0.5, 100};
        if (std::abs(x - 320) > 4 && glm::distance(color_at(plain, pixel), color_at(charted, pixel)) > 12)
            lines.push_back(x);
    }
    EXPECT_THAT(lines, testing::ElementsAre(80, 160, 240));
}

TEST_F(Views, WaterHasNoIndexAndNoFixedWalls) {
    scene.tank.wave = WaveType::water;
    bed = bed_of([](Vec2) { return 1; });
    for (const ViewMode mode : all_modes) {
        scene.view.mode = mode;
        scene.objects = {{.center = {3, 3}, .material = Material::free},
                         {.center = {7, 7}, .material = Material::medium, .depth = {.constant = 0.5}}};
        const Image usual = draw();
        scene.objects[0].material = Material::fixed;
        scene.objects[1].index.constant = 0.3;
        EXPECT_EQ(mean_difference(usual, draw()), 0);
    }
}

}  // namespace
}  // namespace wavetank
