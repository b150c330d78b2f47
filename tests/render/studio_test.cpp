#include <utility>

#include "render/cube_count.hpp"
#include "scene/schema/schema.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
#include "sim/simulation.hpp"
#include "solvers/cpu/cpu_solver.hpp"
#include "views.hpp"

namespace wavetank {
namespace {

/// The tests of cubes, objects' looks and the lens. They draw small, at the first quality that has every effect.
class StudioViews : public Views {
protected:
    StudioViews() { size = {160, 120}; }

    void use_lens(int tile_side = 0) {
        quality = Quality::levels()[3];
        quality.mesh_side = 64;
        quality.tile_side = tile_side;
    }

    /// The mean step of green from one pixel to the next, across the middle of some rows.
    static double sharpness(const Image& image, int first_row, int rows) {
        double sum = 0;
        for (int y = first_row; y < first_row + rows; ++y) {
            for (int x = image.width / 4; x < 3 * image.width / 4; ++x)
                sum += std::abs(color_at(image, {x + 0.5, y + 0.5}).g - color_at(image, {x + 1.5, y + 0.5}).g);
        }
        return sum / (0.5 * rows * image.width);
    }

    /// The greatest difference of any channel, but near the rim, where the filter of a tile can see past the picture.
    static double worst_difference(const Image& a, const Image& b) {
        double worst = 0;
        for (int y = 5; y < a.height - 5; ++y) {
            for (int x = 5; x < a.width - 5; ++x) {
                const glm::dvec3 step = glm::abs(color_at(a, {x + 0.5, y + 0.5}) - color_at(b, {x + 0.5, y + 0.5}));
                worst = std::max({worst, step.r, step.g, step.b});
            }
        }
        return worst;
    }

    /// The z of what the latest picture shows over a point, from how far the camera's slant shifts it.
    double height_seen(Vec2 point) const {
        const Camera camera(scene.view, scene.tank.true_size(), size);
        const Pixel pixel = pixel_of(point);
        const Vec2 seen = Renderer::pick(canvas, pixel).value();
        const Vec2 eye{camera.eye().x, camera.eye().y};
        return camera.eye().z * length(seen - point) / length(eye - point);
    }
};

TEST_F(StudioViews, ACubeStandsAtTheMeanOfTheFieldUnderIt) {
    // Each cube is 12.8 texels wide, and one texel in it is not 0: at its corner, where no sparse sampling looks.
    scene.view = {.mode = ViewMode::cubes, .cubes = 10, .azimuth = 0, .elevation = 60, .zoom = 8, .pan = {0.5, 0.5}};
    for (const double mean : {0.4, 1.0}) {
        fill([&](Vec2 point) { return length(point - Vec2{5.04, 5.04}) < 0.02 ? mean * 12.8 * 12.8 : 0; });
        draw();
        EXPECT_NEAR(height_seen({5.5, 5.5}), height_of(mean), 0.01);
    }
}

TEST_F(StudioViews, WavesOfOneCubesLengthLeaveTheCubesLevel) {
    scene.view = {.mode = ViewMode::cubes, .cubes = 16};
    const Image still = draw();
    fill([](Vec2 point) { return std::cos(2 * pi * point.x / 0.625); });
    EXPECT_LT(mean_difference(still, draw()), 0.01);
}

TEST(FittedCubes, FollowTheWavesUpToWhatTheQualityAllows) {
    Scene scene{.tank = {.resolution = 1024}, .view = {.cubes = 0}};
    for (const double waves : {8, 15, 24, 35, 50}) {
        scene.sources = {{.frequency = waves / 10}};
        const int count = cube_count(scene, Quality::best());
        EXPECT_GE(count, 5 * waves);
        EXPECT_LE(count, 8 * waves);
    }
    EXPECT_EQ(cube_count(scene, Quality::levels()[1]), 80);
    scene.view.cubes = 20;
    EXPECT_EQ(cube_count(scene, Quality::best()), 20);
    EXPECT_EQ(cube_count(parse_scene("format = 1", "a"), Quality::best()), 64);
}

TEST_F(StudioViews, AWallHasItsOwnColourInEveryView) {
    scene.objects = {{.center = {3, 5}, .radius = 1.5, .color = Color{1, 0.1, 0}},
                     {.center = {7, 5}, .radius = 1.5, .color = Color{0.1, 1, 0}}};
    for (const auto& [mode, cubed] : {std::pair(ViewMode::flat, false),
                                      {ViewMode::mesh, false},
                                      {ViewMode::water, false},
                                      {ViewMode::cubes, false},
                                      {ViewMode::cubes, true}}) {
        scene.view = {.mode = mode, .cubes = 20, .cube_objects = cubed};
        const Image image = draw();
        const double top = Renderer::marker_height(scene);
        const glm::dvec3 red = color_near(image, {3, 5}, top);
        const glm::dvec3 green = color_near(image, {7, 5}, top);
        EXPECT_GT(red.r, std::max(red.g, red.b) + 100);
        EXPECT_GT(green.g, std::max(green.r, green.b) + 100);
    }
}

TEST_F(StudioViews, AMediumIsTintedInItsOwnColour) {
    for (const ViewMode mode : all_modes) {
        scene.view.mode = mode;
        scene.objects.clear();
        const double plain = color_near(draw(), {5, 5}).r;
        scene.objects = {{.center = {5, 5}, .radius = 4, .material = Material::medium, .color = Color{1, 0, 0}}};
        EXPECT_GT(color_near(draw(), {5, 5}).r, plain + 20);
    }
}

TEST_F(StudioViews, EachFinishIsItsOwn) {
    size = {64, 48};
    std::vector<Image> seen;
    for (const Finish finish : {Finish::satin, Finish::matt, Finish::gloss, Finish::metal, Finish::glow}) {
        scene.objects = {{.center = {5, 5}, .radius = 5, .color = Color{0.9, 0.4, 0.1}, .finish = finish}};
        const Image image = draw();
        for (const Image& other : seen) EXPECT_GT(mean_difference(image, other), 0.5);
        seen.push_back(image);
    }
}

TEST_F(StudioViews, AWallOfCubesHasTheirSteps) {
    // The disc holds the centre of the cube from (6, 6) to (7, 7), and not its far corner.
    scene.objects = {{.center = {5, 5}, .radius = 2.2}};
    scene.view = {.mode = ViewMode::cubes, .cubes = 10, .elevation = 90};
    const auto is_blue = [&] {
        const glm::dvec3 color = color_at(draw(), pixel_of({6.8, 6.8}, Renderer::marker_height(scene)));
        return color.b > 1.5 * color.r;
    };
    EXPECT_TRUE(is_blue());
    scene.view.cube_objects = true;
    EXPECT_FALSE(is_blue());
}

TEST_F(StudioViews, InvisibleObjectsLeaveThePicture) {
    fill(ripples);
    for (const ViewMode mode : all_modes) {
        scene.view.mode = mode;
        scene.objects.clear();
        const Image water = draw();
        // The medium still cuts away the wall that lies under it.
        scene.objects = {
            {.center = {3, 3}, .visible = false},
            {.center = {7, 7}},
            {.center = {7, 7}, .radius = 2, .material = Material::medium, .index = {.constant = 2}, .visible = false}};
        EXPECT_EQ(water.rgba, draw().rgba);
    }
}

TEST(ObjectLooks, DoNotDisturbTheWave) {
    const Scene scene = parse_scene(R"(format = 1
        tank.resolution = 48
        object = [{name = "a", shape = "circle", center = [6, 5], radius = 1, material = "free"}]
        source = [{position = [4, 5], frequency = 0.4}])",
                                    "a");
    Simulation plain(scene, cpu_solver_factory(1));
    Simulation dressed(scene, cpu_solver_factory(1));
    for (const auto& [key, value] : {std::pair("color", "#ff8800"), {"finish", "glow"}, {"visible", "false"}}) {
        dressed.set(std::string("object.a.") + key, Value::of(std::string(value)));
        plain.advance(20);
        dressed.advance(20);
    }
    const Rect all = plain.problem().grid.all();
    EXPECT_EQ(plain.field(all).values, dressed.field(all).values);
    EXPECT_NE(dressed.sample({4.5, 5}), 0);
    EXPECT_EQ(dressed.sample({6, 5}), 0);
    EXPECT_EQ(parse_scene(scene_text(dressed.scene()), "a").objects, dressed.scene().objects);
}

TEST_F(StudioViews, BloomAddsLightOnlyRoundWhatIsBrightAtAnySize) {
    use_lens();
    scene.view = {.mode = ViewMode::flat, .colormap = Colormap::gray};
    fill([](Vec2 point) { return length(point - Vec2{2, 2}) < 0.6 ? 1 : -0.5; });
    std::vector<double> gains;
    for (const int side : {120, 480}) {
        size = {side, side};
        scene.view.bloom = 0;
        const Image plain = draw();
        scene.view.bloom = 0.5;
        const Image glowing = draw();
        const auto gain = [&](Vec2 point) { return color_near(glowing, point).g - color_near(plain, point).g; };
        EXPECT_TRUE(std::ranges::equal(glowing.rgba, plain.rgba, std::greater_equal{}));
        EXPECT_GT(gain({2.9, 2}), 10);
        EXPECT_LT(gain({3.8, 2}), 0.5 * gain({2.9, 2}));
        EXPECT_EQ(gain({8, 8}), 0);
        gains.push_back(gain({2.9, 2}));
    }
    EXPECT_NEAR(gains[0], gains[1], 0.15 * gains[1]);
}

TEST_F(StudioViews, BlurGrowsAwayFromTheFocusWhichCanBeMoved) {
    use_lens();
    size = {240, 240};
    scene.view = {.colormap = Colormap::gray, .height_scale = 0, .smoothness = 0, .azimuth = 0, .zoom = 4};
    constexpr double wavenumber = 20;
    fill([](Vec2 point) { return 0.5 * std::sin(wavenumber * point.x); }, 256);
    const Image sharp = draw();
    const auto kept = [&](const Image& image, int row) { return sharpness(image, row, 4) / sharpness(sharp, row, 4); };
    const int middle = static_cast<int>(pixel_of({5, 5}).y) - 2;
    scene.view.blur = 1;
    const Image blurred = draw();
    EXPECT_GT(kept(blurred, middle), 0.98);
    // A thin lens of radius f/20 spreads a point that is d out of focus over a disc of radius d/20 in the tank, and
    // that leaves 2·J₁(kr)/kr of the stripes' contrast.
    for (const double behind : {-2.0, -1.0, 1.0, 2.0}) {
        const double kr = wavenumber * behind * std::cos(radians(scene.view.elevation)) / 20;
        EXPECT_NEAR(kept(blurred, static_cast<int>(pixel_of({5, 5 + behind}).y) - 2),
                    1 - kr * kr / 8 + std::pow(kr, 4) / 192, 0.03);
    }
    // A point 1.5 m behind the one looked at is farther from the eye by the cosine of the elevation.
    scene.view.focus = 1.5 * std::cos(radians(scene.view.elevation));
    const Image far = draw();
    EXPECT_GT(kept(far, static_cast<int>(pixel_of({5, 6.5}).y) - 2), 0.98);
    EXPECT_LT(kept(far, middle), 0.92);

    // The same share of a smaller picture is blurred.
    scene.view.focus = 0;
    const double large = kept(blurred, middle + 80);
    size = {120, 120};
    const double small = sharpness(draw(), (middle + 80) / 2, 2);
    scene.view.blur = 0;
    EXPECT_NEAR(small / sharpness(draw(), (middle + 80) / 2, 2), large, 0.1);
}

TEST_F(StudioViews, TheLensLeavesNoSeamsBetweenTiles) {
    fill(ripples);
    scene.view = {.colormap = Colormap::gray, .bloom = 1, .blur = 1, .zoom = 3};
    use_lens();
    const Image whole = draw();
    use_lens(70);
    EXPECT_LT(worst_difference(whole, draw()), 4);
}

TEST_F(StudioViews, ATransparentPictureLaidOnBlackIsTheOneDrawnOnBlack) {
    use_lens();
    fill(ripples);
    scene.objects = {{.center = {0.5, 0.5}, .radius = 2, .color = Color{1, 0.3, 0.8}, .finish = Finish::glow}};
    scene.view = {.background = {0, 0, 0}, .bloom = 1};
    const Image opaque = draw();
    canvas.set_transparent(true);
    Image laid = draw();
    int halo = 0;
    for (std::size_t i = 0; i < laid.rgba.size(); i += 4) {
        const int alpha = std::exchange(laid.rgba[i + 3], 255);
        halo += alpha > 8 && alpha < 128 ? 1 : 0;
        for (std::size_t part = i; part < i + 3; ++part)
            laid.rgba[part] = static_cast<std::uint8_t>((laid.rgba[part] * alpha + 127) / 255);
    }
    EXPECT_LT(mean_difference(opaque, laid), 0.5);
    EXPECT_GT(halo, 1000);
}

}  // namespace
}  // namespace wavetank
