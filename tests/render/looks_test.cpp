#include <cstddef>
#include <filesystem>

#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
#include "views.hpp"

namespace wavetank {
namespace {

TEST(Looks, KeysGoOverTheLookWhereverTheyStand) {
    const View view = parse_scene("format = 1\n[view]\ncolormap = 'ocean'\nlook = 'neon'\nzoom = 2\n", "a").view;
    EXPECT_EQ(view.colormap, Colormap::ocean);
    EXPECT_EQ(view.light, Light::night);
    EXPECT_EQ(view.zoom, 2);
}

TEST(Looks, ReadBackEqualWhateverIsChangedAfterwards) {
    for (const std::string_view look : schema<View>().find("look")->info.choices) {
        Scene chosen;
        set_setting(chosen, "view.look", Value::of(std::string(look)));
        EXPECT_THAT(scene_text(chosen), testing::Not(testing::HasSubstr("color")));
        for (const Param<View>& param : schema<View>().params) {
            Scene scene = chosen;
            param.copy(View{}, scene.view);
            EXPECT_EQ(parse_scene(scene_text(scene), "a").view, scene.view) << look << " " << param.info.key;
        }
        set_setting(chosen, "view.look", Value::of(std::string("studio")));
        EXPECT_EQ(chosen.view, View{});
    }
}

TEST_F(Views, EachLookAndFloorIsItsOwn) {
    fill(ripples);
    size = {96, 64};
    for (const ViewMode mode : {ViewMode::mesh, ViewMode::flat, ViewMode::water}) {
        std::vector<View> views;
        for (std::size_t look = 0; look < schema<View>().find("look")->info.choices.size(); ++look) {
            apply_look(views.emplace_back(View{.mode = mode, .look = static_cast<Look>(look)}));
        }
        if (mode == ViewMode::water) views.push_back({.mode = mode, .floor = Floor::sand});
        std::vector<Image> seen;
        for (const View& view : views) {
            scene.view = view;
            const Image image = draw();
            for (const Image& other : seen) EXPECT_GT(mean_difference(image, other), 2);
            seen.push_back(image);
        }
    }
}

TEST_F(Views, APictureLiesOnTheTankTheRightWayUp) {
    scene.folder = std::filesystem::path(testing::TempDir());
    scene.view = {.picture = "wavetank-drape-" + std::to_string(std::hash<const void*>()(this)) + ".png"};
    const auto failure = testing::ThrowsMessage<DrapeError>(testing::HasSubstr(scene.view.picture.string()));
    EXPECT_THAT([&] { draw(); }, failure);
    EXPECT_EQ(canvas.read().rgba, draw().rgba) << "one error, and the frame is drawn all the same";

    // Green at the top right, and red elsewhere.
    OutputFile file(scene.folder / scene.view.picture);
    write_png(file, {2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255}});
    file.commit();
    scene.view.color = {1, 1, 1};
    for (const ViewMode mode : {ViewMode::mesh, ViewMode::cubes, ViewMode::water}) {
        scene.view.mode = mode;
        const Image image = draw();
        EXPECT_GT(color_near(image, {7.5, 7.5}).g, color_near(image, {7.5, 7.5}).r + 40);
        for (const Vec2 red : {Vec2{2, 7.5}, Vec2{7.5, 2}}) {
            EXPECT_GT(color_near(image, red).r, color_near(image, red).g + 40);
        }
    }
    std::filesystem::remove(scene.folder / scene.view.picture);
}

TEST_F(Views, ContoursLieAtEqualStepsOfTheValue) {
    scene.view = {.mode = ViewMode::flat, .colormap = Colormap::balance};
    size = {200, 200};
    fill([](Vec2 point) { return (point.x - 5.025) / 4; });
    const Image plain = draw();
    scene.view.contours = 2;
    const Image lined = draw();
    std::vector<int> columns;
    for (int x = 0; x < size.width; ++x) {
        if (glm::distance(color_at(plain, {x + 0.5, 99}), color_at(lined, {x + 0.5, 99})) > 20) columns.push_back(x);
    }
    EXPECT_THAT(columns, testing::ElementsAre(20, 60, 100, 140, 180));
}

TEST_F(Views, APitAmongTheCubesIsDarkerThanTheOpen) {
    // All of one colour, with no shadows, and farther from the rim than the next cube.
    scene.view = {.mode = ViewMode::cubes, .height_scale = 3, .colormap_mix = 0, .shadows = false, .cubes = 20};
    scene.view.elevation = 90;
    const double open = color_near(draw(), {5.2, 5.2}).b;
    fill([](Vec2 point) { return std::max(std::abs(point.x - 5.25), std::abs(point.y - 5.25)) < 0.75 ? 0 : 3; });
    EXPECT_LT(color_near(draw(), {5.2, 5.2}).b, 0.95 * open);
}

TEST_F(Views, PhaseHasNoSeamAndFadesWithTheWave) {
    scale = ColorScale::cyclic;
    scene.view.mode = ViewMode::flat;
    size = {64, 64};
    // Either side of 180°, and no wave in the top row.
    field.resize(2, 2, GL_RG32F);
    field.upload(std::vector<float>{-1, 0.05F, -1, -0.05F, 0, 0, 0, 0});
    const Image image = draw();
    const Color wanted = colormap_color(Colormap::ocean, 1, scale);
    for (int x = 0; x < 64; ++x) {
        EXPECT_LT(
            glm::distance(color_at(image, {x + 0.5, 60}), 255.0 * glm::dvec3(wanted.red, wanted.green, wanted.blue)),
            8);
    }
    EXPECT_LT(glm::length(color_at(image, {32, 3})), 60);
}

TEST_F(Views, ATransparentBackgroundLeavesNoTraceAtTheEdges) {
    fill(ripples);
    scene.objects = {{.center = {2, 2}}};
    size = {120, 90};
    quality = Quality::supersampled(3);
    quality.mesh_side = 64;
    for (const ViewMode mode : all_modes) {
        scene.view = {.mode = mode};
        canvas.set_transparent(true);
        const Image cut = draw();
        scene.view.background = {1, 0, 1};
        EXPECT_EQ(cut.rgba, draw().rgba);
        EXPECT_EQ(cut.rgba[3], 0);
        EXPECT_EQ(cut.rgba[4 * (45 * 120 + 60) + 3], 255);
        // Straight alpha: the faintest pixels are about as bright as the solid ones.
        glm::dvec2 faint(0);
        glm::dvec2 solid(0);
        for (std::size_t i = 0; i < cut.rgba.size(); i += 4) {
            if (cut.rgba[i + 3] == 255) solid += glm::dvec2(cut.rgba[i + 2], 1);
            if (cut.rgba[i + 3] > 0 && cut.rgba[i + 3] < 64) faint += glm::dvec2(cut.rgba[i + 2], 1);
        }
        if (mode != ViewMode::flat) {
            EXPECT_GT(faint.x / faint.y, 0.5 * solid.x / solid.y);
        }
        canvas.set_transparent(false);
        EXPECT_GT(color_at(draw(), {1, 1}).r, 200);
    }
}

TEST_F(Views, TilesJoinWithoutSeams) {
    fill(ripples);
    scene.objects = {{.center = {2, 2}}};
    size = {121, 87};
    for (const ViewMode mode : {ViewMode::mesh, ViewMode::cubes, ViewMode::water}) {
        scene.view = {.mode = mode, .cubes = 16, .zoom = 1.5};
        quality = Quality::supersampled(2);
        quality.mesh_side = 64;
        const Image whole = draw();
        quality.tile_side = 100;
        const Image tiled = draw();
        // But for the outermost pixels, where the filter of a tile can see past the picture.
        int different = 0;
        for (int y = 1; y < size.height - 1; ++y) {
            for (int x = 1; x < size.width - 1; ++x) {
                const Pixel pixel{x + 0.5, y + 0.5};
                different += glm::distance(color_at(whole, pixel), color_at(tiled, pixel)) > 7 ? 1 : 0;
            }
        }
        EXPECT_LT(different, 8) << "a seam is some 100 pixels long";
    }
}

}  // namespace
}  // namespace wavetank
