#include <algorithm>
#include <cmath>
#include <filesystem>

#include "io/files.hpp"
#include "views.hpp"

namespace wavetank {
namespace {

constexpr Edges every_endless_edge{Edge::fixed, Edge::free, Edge::periodic, Edge::periodic};

View low_over_the_sea() {
    return {.mode = ViewMode::water, .scenery = Scenery::sea, .azimuth = 0, .elevation = 8, .perspective = 4};
}

/// The mean difference between two pictures over some of their rows.
double difference_in_rows(const Image& a, const Image& b, double first, double last) {
    const auto start = [&](double row) { return static_cast<std::size_t>(row) * a.width * 4; };
    double sum = 0;
    for (std::size_t i = start(first); i < start(last); ++i) sum += std::abs(a.rgba.at(i) - b.rgba.at(i));
    return sum / (0.75 * static_cast<double>(start(last) - start(first)));
}

/// From the lens alone: the horizon is as many degrees above the point looked at as the camera looks down.
double horizon_row(const Scene& scene, PixelSize size) {
    const Camera camera(scene.view, scene.tank.true_size(), size);
    const double focal_length = camera.pixels_per_metre() * glm::distance(camera.eye(), {5, 5, 0});
    return camera.project({5, 5}).value().y - focal_length * std::tan(radians(scene.view.elevation));
}

TEST_F(Views, TheWaterEndsAtTheHorizon) {
    scene.view = low_over_the_sea();
    scene.tank.edges = every_endless_edge;
    canvas.set_transparent(true);
    for (const double elevation : {5, 12, 20}) {
        scene.view.elevation = elevation;
        scene.view.azimuth = 9 * elevation;
        const Image image = draw();
        for (const int x : {0, size.width / 2, size.width - 1}) {
            double sky = 0;
            for (std::size_t y = 0; y < 240; ++y) sky += 1 - image.rgba.at(4 * (y * size.width + x) + 3) / 255.0;
            EXPECT_NEAR(sky, horizon_row(scene, size), 0.6) << elevation << "°, column " << x;
        }
    }
    EXPECT_TRUE(Renderer::pick(canvas, pixel_of({9, 5})));
    EXPECT_FALSE(Renderer::pick(canvas, pixel_of({11, 5})));
}

// A wave that suits the edges goes on beyond them by its own formula. So an edge should look as that part of the wave
// does in the middle of a tank, but that the surface is level there.
TEST_F(Views, OpenWaterHasNoSeam) {
    scene.view = {.mode = ViewMode::water, .scenery = Scenery::sea, .floor = Floor::paper, .azimuth = 30, .zoom = 9};
    scene.tank.edges = every_endless_edge;
    size = {96, 96};
    const auto wave = [](Vec2 at) { return 0.3 * std::sin(1.05 * pi * at.x) * std::sin(pi * at.y + 1); };
    for (const Vec2 pan : {Vec2{-5, 0}, Vec2{5, 0}, Vec2{0, -5}, Vec2{5, 5}}) {
        // Only a periodic edge has the true caustics beyond it, so the others are judged as a mirror.
        scene.view.metalness = pan.x == 0 ? 0.01 : 1;
        scene.view.elevation = pan.x == 0 ? 90 : 50;
        scene.view.pan = pan;
        fill(wave);
        const Image at_edge = draw();
        scene.view.pan = {};
        fill([&](Vec2 at) { return wave(at + pan); });
        const double seam = mean_difference(at_edge, draw());
        fill([&](Vec2 at) { return -wave(at + pan); });
        EXPECT_LT(seam, 0.14 * mean_difference(at_edge, draw())) << pan.x << ", " << pan.y;
    }
}

TEST_F(Views, DistantWaterDoesNotShimmer) {
    scene.view = low_over_the_sea();
    scene.tank.edges = every_endless_edge;
    const auto picture = [&](double phase) {
        fill([&](Vec2 at) { return std::sin(3.05 * pi * at.x) * std::sin(3 * pi * at.y + phase); });
        return draw();
    };
    const Image before = picture(0);
    const Image after = picture(pi / 2);
    const double horizon = horizon_row(scene, size);
    EXPECT_LT(difference_in_rows(before, after, horizon, horizon + 12), 1);
    EXPECT_GT(difference_in_rows(before, after, 200, 240), 25);
}

TEST_F(Views, WaterIsCalmBeyondAbsorbingEdges) {
    scene.view = {.mode = ViewMode::mesh, .scenery = Scenery::sea, .azimuth = 0, .elevation = 90, .zoom = 0.7};
    scene.tank.edges = {Edge::absorbing, Edge::absorbing, Edge::absorbing, Edge::absorbing};
    const Image still = draw();
    fill(ripples);
    const Image rippled = draw();
    EXPECT_LT(difference_in_rows(still, rippled, 0, pixel_of({5, 9.9}).y), 0.001);
    EXPECT_GT(difference_in_rows(still, rippled, pixel_of({5, 8}).y, pixel_of({5, 2}).y), 8);
}

TEST_F(Views, APanoramaIsTheBackdropAndIsMirrored) {
    scene.view = low_over_the_sea();
    scene.tank.edges = every_endless_edge;
    scene.folder = std::filesystem::path(testing::TempDir());
    scene.view.panorama = {"wavetank-panorama-" + std::to_string(std::hash<const void*>()(this)) + ".png",
                           {std::make_shared<const std::string>("lake.toml"), 7}};
    const std::filesystem::path path = scene.folder / scene.view.panorama.file;
    const auto refused = [](const std::string& why) {
        return testing::ThrowsMessage<DrapeError>(
            testing::AllOf(testing::StartsWith("lake.toml:7: cannot show the panorama"), testing::HasSubstr(why)));
    };
    // The left half is red, and the right half green.
    const auto write = [&](int width) {
        Image image{width, 32, {}};
        for (int i = 0; i < width * 32; ++i) {
            const std::uint8_t red = i % width < width / 2 ? 200 : 20;
            image.rgba.insert(image.rgba.end(), {red, static_cast<std::uint8_t>(220 - red), 20, 255});
        }
        OutputFile file(path);
        write_png(file, image);
        file.commit();
        last_write_time(path, last_write_time(path) + std::chrono::seconds(width));
    };
    EXPECT_THAT([&] { draw(); }, refused(path.filename().string()));
    write(32);
    EXPECT_THAT([&] { draw(); }, refused("twice as wide as high"));

    write(64);
    const double horizon = horizon_row(scene, size);
    const Image image = draw();
    EXPECT_EQ(color_at(image, {40, horizon - 10}), glm::dvec3(200, 20, 20));
    EXPECT_EQ(color_at(image, {280, horizon - 10}), glm::dvec3(20, 200, 20));
    EXPECT_GT(color_at(image, {40, horizon + 10}).r, color_at(image, {40, horizon + 10}).g + 80);
    EXPECT_GT(color_at(image, {280, horizon + 10}).g, color_at(image, {280, horizon + 10}).r + 80);
    scene.view.sky_turn = 90;  // its middle is now to the left
    EXPECT_EQ(color_at(draw(), {40, horizon - 10}), glm::dvec3(20, 200, 20));
    std::filesystem::remove(path);
}

TEST_F(Views, IndoorsTheWaterMirrorsTheRoom) {
    scene.view = {.mode = ViewMode::water, .color = {0, 0, 0}, .background = {0.8, 0, 0}, .elevation = 35};
    const glm::dvec3 in_red = color_near(draw(), {5, 5});
    scene.view.background = {0, 0.8, 0};
    const glm::dvec3 in_green = color_near(draw(), {5, 5});
    EXPECT_GT(in_red.r, in_green.r + 12);
    EXPECT_GT(in_green.g, in_red.g + 12);
}

// The image of a wall's top lies as far below the surface as the top is above it.
TEST_F(Views, AWallIsMirroredInItsOwnColour) {
    quality = Quality::levels()[3];
    size = {64, 240};
    scene.objects = {{.center = {5, 7}, .radius = 2}};
    for (const ViewMode mode : {ViewMode::water, ViewMode::mesh}) {
        scene.view = {.mode = mode, .color = {1, 1, 1}, .colormap_mix = 0, .smoothness = 1, .metalness = 1};
        scene.view.azimuth = 0;
        scene.view.elevation = 20;
        scene.view.zoom = 40;
        scene.objects[0].color = Color{1, 0, 0};
        const Image red = draw();
        scene.objects[0].color = Color{0, 1, 0};
        const Image green = draw();
        const auto redder = [&](double row) { return color_at(red, {32, row}).r - color_at(green, {32, row}).r; };
        const double top = 10 * Proportions(scene.view).wall;
        EXPECT_GT(redder(pixel_of({5, 5}, -0.1 * top).y), 60);
        EXPECT_GT(redder(pixel_of({5, 5}, -0.85 * top).y), 60);
        EXPECT_LT(redder(pixel_of({5, 5}, -1.15 * top).y), 2);
    }
}

TEST_F(Views, CausticsPlayOnAWallUnderWater) {
    scene.view = {.mode = ViewMode::water, .color = {1, 1, 1}, .floor = Floor::paper, .azimuth = 0, .elevation = 50};
    scene.objects = {{.shape = Shape::rectangle, .center = {5, 7}, .size = {8, 2}}};
    // The wall is seen through the water just before it. These crests run towards it, so they bend no ray off it.
    const auto contrast = [&] {
        const Image image = draw();
        std::vector<double> greens(60);
        for (int i = 0; i < 60; ++i) greens[i] = color_at(image, pixel_of({3.5 + 0.05 * i, 5.8})).g;
        return std::ranges::max(greens) - std::ranges::min(greens);
    };
    EXPECT_LT(contrast(), 3);
    fill([](Vec2 at) { return std::sin(6 * at.x); });
    EXPECT_GT(contrast(), 70);
}

}  // namespace
}  // namespace wavetank
