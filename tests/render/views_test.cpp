#include "views.hpp"

#include <tuple>
#include <utility>

#include "gl/loader.hpp"

namespace wavetank {
namespace {

TEST_F(Views, FlatShowsEachCellInItsColourWithYUp) {
    scene.view.mode = ViewMode::flat;
    size = {64, 64};
    level = 3;
    range = 8;
    const auto slope = [](Vec2 point) { return 2 * point.y - 0.5 * point.x - 5; };
    fill(slope, 64);
    for (const Colormap map : {Colormap::ocean, Colormap::ember, Colormap::balance, Colormap::orchid, Colormap::gray}) {
        scene.view.colormap = map;
        const Image image = draw();
        double worst = 0;
        for (int y = 0; y < 64; ++y) {
            for (int x = 0; x < 64; ++x) {
                const Color wanted = colormap_color(map, (slope(Vec2{x + 0.5, 63.5 - y} / 6.4) - level) / range);
                const glm::dvec3 error = glm::abs(color_at(image, {x + 0.5, y + 0.5}) -
                                                  255.0 * glm::dvec3(wanted.red, wanted.green, wanted.blue));
                worst = std::max({worst, error.r, error.g, error.b});
            }
        }
        EXPECT_LT(worst, 1.6);
    }
}

TEST_F(Views, FlatFitsExactlyOnADarkGround) {
    scene.view.mode = ViewMode::flat;
    fill([](Vec2) { return 1; });
    const Image image = draw();
    for (const Pixel inside : {Pixel{40, 0}, Pixel{279, 239}}) EXPECT_GT(color_at(image, inside).g, 240);
    for (const Pixel outside : {Pixel{39, 0}, Pixel{280, 239}}) EXPECT_LT(color_at(image, outside).g, 30);
}

TEST_F(Views, PickFindsThePointOnTheDisplacedSurface) {
    const auto hill = [](Vec2 point) { return 1.5 * std::exp(-dot(point - Vec2{6, 4}, point - Vec2{6, 4}) / 8); };
    fill(hill);
    scene.view.height_scale = 4;
    scene.view.cubes = 20;
    for (const Quality& each : {Quality::levels().front(), quality, Quality::best()}) {
        quality = each;
        for (const ViewMode mode : all_modes) {
            scene.view.mode = mode;
            draw();
            for (const Vec2 point : {Vec2{6.25, 4.25}, Vec2{4.25, 2.75}, Vec2{8.25, 1.25}}) {
                const Pixel pixel = pixel_of(point, height_of(hill(point)));
                EXPECT_LT(length(Renderer::pick(canvas, pixel).value() - point), 0.06);
            }
            EXPECT_FALSE(Renderer::pick(canvas, {2, 2}));
            EXPECT_FALSE(Renderer::pick(canvas, {160, 240}));
        }
    }
}

TEST_F(Views, NothingShowsThroughTheWater) {
    fill(ripples);
    scene.view.zoom = 5;
    size = {160, 120};
    for (const ViewMode mode : solid_modes) {
        scene.view.mode = mode;
        draw();
        int holes = 0;
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) holes += Renderer::pick(canvas, {x + 0.5, y + 0.5}) ? 0 : 1;
        }
        EXPECT_EQ(holes, 0);
    }
}

TEST_F(Views, ShadowsDarkenOnlyTheLeeOfABump) {
    // From this azimuth the light comes from -x.
    scene.view = {.height_scale = 4, .azimuth = 32, .elevation = 75};
    fill([](Vec2 point) { return length(point - Vec2{5, 5}) < 1 ? 3 : 0; });
    for (const ViewMode mode : solid_modes) {
        scene.view.mode = mode;
        scene.view.shadows = true;
        const Image shaded = draw();
        scene.view.shadows = false;
        const Image plain = draw();
        EXPECT_LT(color_near(shaded, {6.4, 5}).b, 0.9 * color_near(plain, {6.4, 5}).b);
        EXPECT_NEAR(color_near(shaded, {3, 5}).b, color_near(plain, {3, 5}).b, 1);
    }
}

TEST_F(Views, EverySettingChangesThePicture) {
    fill(ripples);
    for (const ViewMode mode : solid_modes) {
        scene.view = {.mode = mode};
        const Image usual = draw();
        for (View view : {View{.colormap = Colormap::ember}, View{.height_scale = 0}, View{.color = {1, 0, 0}},
                          View{.colormap_mix = 0}, View{.smoothness = 0.1}, View{.metalness = 1}}) {
            view.mode = mode;
            scene.view = view;
            EXPECT_GT(mean_difference(usual, draw()), 1);
        }
    }
}

TEST_F(Views, CubesAreCappedByTheGridAndTheQuality) {
    fill(ripples);
    scene.view = {.mode = ViewMode::cubes, .cubes = 16};
    const Image sixteen = draw();
    scene.view.cubes = 40;
    EXPECT_GT(mean_difference(sixteen, draw()), 1);
    scene.tank.resolution = 16;
    EXPECT_EQ(sixteen.rgba, draw().rgba);
    scene.tank.resolution = 256;
    quality.max_cubes = 16;
    EXPECT_EQ(sixteen.rgba, draw().rgba);
}

TEST_F(Views, EachKindOfWallStandsOutInItsOwnShade) {
    for (const ViewMode mode : all_modes) {
        scene.view.mode = mode;
        const double top = Renderer::marker_height(scene);
        scene.objects.clear();
        std::vector<glm::dvec3> seen{color_near(draw(), {3, 6}, top)};
        for (const Material material : {Material::fixed, Material::free, Material::absorbing}) {
            scene.objects = {{.center = {3, 6}, .material = material}};
            const glm::dvec3 color = color_near(draw(), {3, 6}, top);
            for (const glm::dvec3& other : seen) EXPECT_GT(glm::distance(color, other), 40);
            seen.push_back(color);
            EXPECT_LT(length(Renderer::pick(canvas, pixel_of({3, 6}, top)).value() - Vec2{3, 6}), 0.06);
        }
    }
}

TEST_F(Views, WavesKeepTheirColoursInAMedium) {
    fill([](Vec2) { return 0.4; });
    for (const ViewMode mode : {ViewMode::flat, ViewMode::mesh, ViewMode::cubes}) {
        scene.view.mode = mode;
        scene.objects.clear();
        const Image water = draw();
        scene.objects = {{.center = {5, 5},
                          .radius = 3,
                          .material = Material::medium,
                          .index = {.constant = 2},
                          .damping = {.constant = 5}}};
        const Image image = draw();
        EXPECT_EQ(color_near(image, {5, 5}, height_of(0.4)), color_near(water, {5, 5}, height_of(0.4)));
        EXPECT_GT(mean_difference(water, image), 0.1);
    }
}

TEST_F(Views, AGradedMediumIsTintedInWaterAndDottedOnTheMap) {
    fill([](Vec2) { return 0; });
    const Object ramp{
        .center = {5, 5}, .radius = 4, .material = Material::medium, .grading = Grading::linear, .end_index = 3};
    for (const ViewMode mode : {ViewMode::water, ViewMode::flat}) {
        scene.view.mode = mode;
        scene.objects.clear();
        const Image water = draw();
        scene.objects = {ramp};
        const Image graded = draw();
        int untouched = 0;
        const auto tint = [&](double x) {
            double sum = 0;
            for (int n = 0; n < 400; ++n) {
                const Pixel pixel = pixel_of({x + n % 20 * 0.047, 4.5 + std::floor(n / 20.0) * 0.047});
                const double change =
                    glm::distance(glm::dvec3(color_at(graded, pixel)), glm::dvec3(color_at(water, pixel)));
                untouched += change == 0 ? 1 : 0;
                sum += change / 400;
            }
            return sum;
        };
        EXPECT_GT(tint(6.8), 1.3 * tint(2));
        EXPECT_EQ(untouched > 400, mode == ViewMode::flat);
    }
}

TEST_F(Views, AnEraserLeavesNoTrace) {
    for (const ViewMode mode : all_modes) {
        scene.view.mode = mode;
        scene.objects.clear();
        const Image water = draw();
        scene.objects = {{.center = {5, 5}}, {.center = {5, 5}, .radius = 2, .material = Material::medium}};
        EXPECT_EQ(water.rgba, draw().rgba);
    }
}

TEST_F(Views, AnIndexOutOfRangeDoesNotStopTheDrawing) {
    scene.view.mode = ViewMode::flat;
    const Image water = draw();
    scene.objects = {{.center = {5, 5}, .radius = 4, .material = Material::medium, .index = {.formula = "x - 2"}}};
    EXPECT_GT(mean_difference(water, draw()), 1);
}

TEST_F(Views, AllQualitiesShowTheSamePicture) {
    fill(ripples, 512);
    scene.objects = {{.center = {2, 2}}, {.center = {7, 5}, .material = Material::medium, .index = {.constant = 2}}};
    scene.view.cubes = 32;
    for (const ViewMode mode : all_modes) {
        scene.view.mode = mode;
        quality = Quality::best();
        const Image best = draw();
        for (const Quality& each : Quality::levels()) {
            quality = each;
            EXPECT_LT(mean_difference(best, draw()), 8) << each.name;
        }
    }
}

TEST_F(Views, CanvasesDoNotDisturbEachOther) {
    fill(ripples);
    scene.objects = {{.center = {2, 2}}};
    Canvas other;
    for (const ViewMode mode : all_modes) {
        scene.view.mode = mode;
        const Image first = draw();
        graphics->renderer.draw(other, {77, 131}, scene, {field}, Quality::best());
        EXPECT_EQ(first.rgba, canvas.read().rgba);
        EXPECT_EQ(first.rgba, draw().rgba);
    }
}

TEST_F(Views, OverlaysAndBlitsReachThePicture) {
    draw();
    canvas.bind();
    glClearColor(1, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    const Image image = canvas.read();
    EXPECT_THAT(std::vector(image.rgba.begin(), image.rgba.begin() + 4), testing::ElementsAre(255, 0, 0, 255));

    Target screen("window");
    screen.begin({8, 8}, GL_RGBA8);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    canvas.blit_to(screen.framebuffer().id(), 2, 5, 3, 3);
    std::array<std::uint8_t, 2> reds{};
    glReadPixels(1, 5, 2, 1, GL_RED, GL_UNSIGNED_BYTE, reds.data());
    EXPECT_THAT(reds, testing::ElementsAre(0, 255));
}

TEST_F(Views, APictureForTheWindowLooksAndPicksTheSame) {
    fill(ripples);
    // These tests have no window, so a texture stands in for it.
    constexpr int left = 7;
    constexpr int bottom = 12;
    Target screen("window");
    screen.begin({size.width + 20, size.height + 20}, GL_RGBA8);
    static GLuint stand_in = 0;
    stand_in = screen.framebuffer().id();
    static const auto bind = glad_glBindFramebuffer;
    const auto shown = [&] {
        glad_glBindFramebuffer = [](GLenum target, GLuint id) { bind(target, id == 0 ? stand_in : id); };
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        graphics->renderer.draw(canvas, size, scene, {field, level, range, scale}, quality);
        glad_glBindFramebuffer = bind;
        if (!canvas.in_window()) canvas.blit_to(stand_in, left, bottom, size.width, size.height);
        Image image{size.width, size.height, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height)};
        glReadPixels(left, bottom, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
        return std::pair(image, Renderer::pick(canvas, pixel_of({7, 2})).value());
    };
    for (const ViewMode mode : solid_modes) {
        for (const auto& [rung, walled] : {std::pair(0, false), {1, false}, {1, true}, {2, false}}) {
            scene.view.mode = mode;
            scene.objects.assign(walled ? 1 : 0, {.center = {3, 6}});
            const Quality& each = quality = Quality::levels()[rung];
            canvas.offer_window(std::nullopt);
            const auto [usual, usual_point] = shown();
            canvas.offer_window(glm::ivec2(left, bottom));
            const auto [image, point] = shown();
            EXPECT_EQ(canvas.in_window(), rung == 1 && !walled);
            EXPECT_LT(mean_difference(usual, image), 0.3) << each.name;  // the backdrop's dither is upside down
            EXPECT_LT(length(point - usual_point), 1e-3) << each.name;
        }
    }
}

TEST_F(Views, TheShadersForAGpuAndForSoftwareDrawTheSame) {
    gl::Device other = graphics->device;
    other.software = !other.software;
    Renderer renderer(other);
    fill(ripples);
    for (const ViewMode mode : all_modes) {
        scene.view.mode = mode;
        const Image usual = draw();
        renderer.draw(canvas, size, scene, {field, level, range, scale}, quality);
        EXPECT_LT(mean_difference(usual, canvas.read()), 0.01);
    }
}

TEST_F(Views, APictureFromAFailedDeviceIsNotPassedOn) {
    draw();
    const auto real = std::exchange(glad_glGetError, []() -> GLenum { return 0x0507; });
    EXPECT_THROW(std::ignore = canvas.read(), gl::ContextLost);
    glad_glGetError = []() -> GLenum { return GL_OUT_OF_MEMORY; };
    EXPECT_THROW(std::ignore = canvas.read(), Error);
    glad_glGetError = real;
}

TEST_F(Views, DrawsAnySizeUpToTheLimitAndAnyTank) {
    const int limit = graphics->device.max_texture_size;
    quality = Quality::best();
    scene.objects = {{.center = {5, 0}}};
    for (const Tank& tank : {Tank{}, Tank{.size = {2048, 1}, .resolution = 16384}}) {
        scene.tank = tank;
        for (const ViewMode mode : all_modes) {
            scene.view.mode = mode;
            for (const PixelSize each : {PixelSize{1, 1}, PixelSize{limit, 2}}) {
                size = each;
                EXPECT_EQ(draw().rgba.size(), 4 * size.width * size.height);
            }
        }
    }
    size = {limit + 1, 2};
    EXPECT_THAT([&] { draw(); }, testing::ThrowsMessage<InputError>(testing::HasSubstr("to " + std::to_string(limit))));
}

}  // namespace
}  // namespace wavetank
