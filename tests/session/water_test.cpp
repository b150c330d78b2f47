#include <gmock/gmock.h>

#include "measure/prediction.hpp"
#include "scene/schema/setting.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
#include "scene/wave_kind.hpp"
#include "session/boats.hpp"
#include "session/conversion.hpp"
#include "session/editor.hpp"
#include "session/readings.hpp"
#include "session/take.hpp"
#include "support/solvers.hpp"

namespace wavetank {
namespace {

WaveType other_kind(const Scene& scene) {
    return scene.tank.is_water() ? WaveType::membrane : WaveType::water;
}

/// Crests of a gravity wave, by bisection of the textbook's relation.
double gravity_wavelength(double frequency, double depth) {
    double low = 0;
    double high = 1e4;
    for (int n = 0; n < 80; ++n) {
        const double k = (low + high) / 2;
        (9.81 * k * std::tanh(k * depth) < std::pow(2 * pi * frequency, 2) ? low : high) = k;
    }
    return 2 * pi / low;
}

void expect_predictions_hold(const Scene& scene) {
    Predictor predictor(scene);
    for (const Probe& probe : scene.probes) {
        std::ignore = predictor.values(probe.predicted_frequencies);
        std::ignore = predictor.theory(probe.predicted_displacement, Theory::Over::time);
    }
    for (const Screen& screen : scene.screens) {
        std::ignore = predictor.values(screen.predicted_peaks);
        std::ignore = predictor.theory(screen.predicted_intensity, Theory::Over::line);
        std::ignore = predictor.theory(screen.predicted_displacement, Theory::Over::line_and_time);
    }
    EXPECT_EQ(predictor.complaint(), "");
}

TEST(Conversion, EveryBuiltInSceneGoesThereAndBack) {
    for (const std::string_view name : builtin_scene_names()) {
        SCOPED_TRACE(name);
        Scene first = builtin_scene(name);
        first.tank.resolution =
            std::max(first.tank.resolution / 4, static_cast<int>(16 * first.tank.size.x / first.tank.size.y));
        Session session(first, solvers_named("cpu"));
        session.simulation().advance(60);
        const double peak = session.simulation().read().peak;
        session.set_wave(other_kind(first));
        const Scene other = session.document();
        ASSERT_EQ(session.scene().tank.wave, other_kind(first));
        const bool afresh = first.tank.is_sound() || first.tank.is_light();
        EXPECT_NEAR(session.simulation().read().peak, afresh ? 0 : peak, 0.5 * peak);
        EXPECT_EQ(parse_scene(scene_text(other)), other);
        expect_predictions_hold(other);
        session.simulation().advance(20);

        session.undo();
        EXPECT_TRUE(session.document() == first && !session.can_undo());
        session.redo();
        session.set_wave(first.tank.wave);
        EXPECT_TRUE(session.document() == first && !session.modified());

        Session reopened(other, solvers_named("cpu"));
        reopened.set_wave(first.tank.wave);
        EXPECT_EQ(parse_scene(scene_text(reopened.document())), reopened.document());
        expect_predictions_hold(reopened.document());
        reopened.simulation().advance(20);
    }
}

Scene glass_bench() {
    return parse_scene(R"(
        tank = { size = [8, 4], resolution = 64, speed = 3, damping = 0.1, edges = "absorbing" }
        view = { time_scale = 0.5 }
        rain = { rate = 2, radius = 0.3 }
        object = [{ name = "glass", shape = "circle", center = [5, 2], radius = 1, material = "medium", index = 1.5 },
                  { name = "fog", shape = "circle", center = [2, 3], radius = 0.6, material = "medium", index = "1 + x/4" }]
        source = [{ name = "a", position = [1, 2], frequency = 2 },
                  { name = "b", position = [1, 1], frequency = 3, start = 2, stop = 4, velocity = [0.3, 0] }]
        slider = [{ key = "tank.speed" }, { key = "object.glass.index", range = [1, 2] }]
        change = [{ key = "source.a.amplitude", value = 2, time = 0.1, over = 2 },
                  { key = "object.glass.index", value = 2, time = 1.5 }])");
}

TEST(Conversion, KeepsWavelengthsPaceAndRefraction) {
    Scene water = converted(glass_bench(), WaveType::water).scene;
    const double depth = water.tank.depth.constant;
    const double f = water.sources[0].frequency;
    EXPECT_NEAR(gravity_wavelength(f, depth), 1.5, 0.002);
    EXPECT_NEAR(gravity_wavelength(water.sources[1].frequency, depth), 1, 0.002);
    EXPECT_NEAR(f * water.view.time_scale, 2 * 0.5, 0.005);
    EXPECT_NEAR(gravity_wavelength(f, water.objects[0].depth.constant), 1.5 / 1.5, 0.005);
    EXPECT_NEAR(gravity_wavelength(f, Formula(water.objects[1].depth.formula, Formula::Of::position)(2, 3)), 1, 0.005);
    EXPECT_NEAR(gravity_wavelength(f, water.changes[1].value.number), 1.5 / 2, 0.005);
    // On the screen, everything takes as long as it did.
    const double scale = water.view.time_scale;
    EXPECT_NEAR(water.sources[1].stop / scale, 8, 1e-9);
    EXPECT_NEAR(water.changes[0].over / scale, 4, 1e-9);
    EXPECT_NEAR(water.sources[1].velocity.x * scale, 0.15, 1e-3);
    EXPECT_NEAR(water.rain.rate * scale, 1, 1e-3);
    EXPECT_NEAR(water.tank.damping * scale, 0.05, 1e-4);
    EXPECT_EQ(water.sliders[0].key, "tank.depth");
    EXPECT_EQ(water.sliders[1].range, (Vec2{water.changes[1].value.number, depth}));

    const Scene back = converted(water, WaveType::membrane).scene;
    EXPECT_NEAR(back.tank.speed / back.sources[1].frequency, 1, 0.005);
    EXPECT_NEAR(back.objects[0].index.constant, 1.5, 0.01);
    EXPECT_NEAR(Formula(back.objects[1].index.formula, Formula::Of::position)(2, 3), 1.5, 0.04);
}

TEST(Conversion, WhatIsToComeComesAsLateOnTheScreen) {
    Session session(glass_bench(), solvers_named("cpu"));
    const auto watch = [&](double seconds) {
        session.let_pass(seconds);
        session.play(infinity);
    };
    watch(2);
    session.set_wave(WaveType::water);
    EXPECT_NEAR((session.scene().sources[1].start - session.time()) / session.scene().view.time_scale, 2, 0.1);
    const Distribution glass = session.scene().objects[0].depth;
    watch(0.9);
    EXPECT_EQ(session.scene().objects[0].depth, glass);
    watch(0.2);
    EXPECT_LT(session.scene().objects[0].depth.constant, glass.constant);
    EXPECT_NEAR(session.scene().sources[0].amplitude, 1 + (1.55 - 0.1) / 2, 0.02);
}

TEST(Conversion, KeepsOnlyThePredictionsThatStillHold) {
    Scene scene = converted(glass_bench(), WaveType::water).scene;
    scene.probes = {{.name = "p",
                     .predicted_frequencies = {"source.a.frequency", "frequency(max(1, 2))", "frequency(2, 0.1)",
                                               "frequency(tank.depth)", "1.25"}}};
    const Converted dry = converted(scene, WaveType::membrane);
    EXPECT_THAT(dry.scene.probes[0].predicted_frequencies,
                testing::ElementsAre("source.a.frequency", "frequency(max(1, 2))"));
    EXPECT_THAT(dry.losses, testing::HasSubstr("Predictions"));
    const Scene slits = converted(builtin_scene("double-slit"), WaveType::water).scene;
    EXPECT_EQ(slits.screens[0].predicted_intensity, slits_prediction(slits, slits.screens[0]));
}

TEST(Conversion, LightBecomesWavesOfGravityAlone) {
    Session session(parse_scene(R"(
        tank = { size = [8e-6, 8e-6], resolution = 128, speed = 3e8 }
        view = { time_scale = 2e-15 }
        source = [{ position = [4e-6, 4e-6], frequency = 3e14 }])"),
                    solvers_named("cpu"));
    session.simulation().advance(80);
    EXPECT_THAT(session.set_wave(WaveType::water), testing::HasSubstr("viscosity are off"));
    session.let_pass(3);
    session.play(infinity);
    EXPECT_NEAR(session.time() * session.scene().sources[0].frequency, 3 * 0.6, 0.02);
    EXPECT_GT(session.simulation().read().peak, 0.1);
    EXPECT_LT(session.simulation().read().peak, 5);
}

TEST(Conversion, AnEditSurvivesTheWayBackAndLandBecomesAWall) {
    Session session(glass_bench(), solvers_named("cpu"));
    session.set("tank.wave", Value::of(std::string("water")));
    session.set("object.fog.depth", Value::of(0.0));
    session.set("tank.wave", Value::of(std::string("membrane")));
    EXPECT_EQ(session.scene().objects[1].material, Material::free);
    EXPECT_NEAR(session.scene().tank.speed / session.scene().sources[0].frequency, 1.5, 0.01);
}

class Harbour {
public:
    explicit Harbour(Scene scene) : session(std::move(scene), solvers_named("cpu")), editor(session) {}

    void watch(double seconds) {
        session.let_pass(seconds);
        session.play(infinity);
    }

    void use(Tool tool, const Path& path) {
        editor.settle();
        editor.choose(tool);
        editor.press({path.front(), 0.05});
        for (const Vec2 point : path) {
            editor.move({point, 0.05});
            editor.settle();
            watch(0.2);
        }
        editor.release({path.back(), 0.05});
        session.end_gesture();
    }

    Session session;
    Editor editor;
};

Scene small_lake(const std::string& more = "") {
    return parse_scene("tank = { wave = 'water', size = [8, 4], resolution = 64, depth = 0.5, surface_tension = 0 }\n" +
                       more);
}

TEST(Boat, IsLaunchedOnceAndThenSteeredInOneStepEach) {
    Harbour harbour(small_lake());
    harbour.use(Tool::boat, {{1, 1}, {2, 1}, {3, 1}});
    harbour.use(Tool::boat, {{5, 3}, {6, 3}, {20, 3}});
    ASSERT_EQ(harbour.session.scene().sources.size(), 1);
    EXPECT_LT(harbour.session.simulation().hulls()[0].position.x, 4);
    harbour.watch(9);
    EXPECT_NEAR(length(harbour.session.simulation().hulls()[0].position - Vec2{8, 3}), 0, 0.05);
    harbour.session.undo();
    EXPECT_EQ(harbour.session.scene().sources[0].position, (Vec2{3, 1}));
    harbour.session.undo();
    EXPECT_TRUE(harbour.session.scene().sources.empty());
}

TEST(Boat, IsSelectedWhereItIsAndLeavesItsCourseWhenSteered) {
    Harbour harbour(
        small_lake("source = [{ shape = 'hull', position = [1, 2], size = [1.5, 0.6], velocity = [1, 0] }]"));
    harbour.watch(3);
    harbour.use(Tool::select, {{1, 2}});
    EXPECT_TRUE(harbour.editor.selection().empty());
    harbour.use(Tool::select, {{4.6, 2}});
    EXPECT_EQ(harbour.editor.selection().size(), 1);
    EXPECT_GT(harbour.editor.handles(0.05).at(0).at.x, 5);
    harbour.use(Tool::boat, {{4, 3}});
    harbour.watch(8);
    EXPECT_NEAR(length(harbour.session.simulation().hulls()[0].position - Vec2{4, 3}), 0, 0.05);
}

TEST(Take, ReplaysChangesOfKindAndDepthAndASteeredBoatBitForBit) {
    Scene scene = glass_bench();
    scene.sources[1].wavelength = 1;
    Harbour harbour(scene);
    Session& session = harbour.session;
    Take take(session);
    harbour.watch(1);
    session.set_wave(WaveType::water);
    harbour.watch(0.5);
    session.set("tank.depth", Value::of(0.2));
    harbour.use(Tool::boat, {{3, 1}, {4, 1}, {5, 3}});
    harbour.use(Tool::floater, {{6, 1}});
    harbour.use(Tool::boat, {{2, 2}, {2, 3}});
    harbour.watch(0.5);
    session.set_wave(WaveType::membrane);
    harbour.watch(0.5);
    session.undo();
    harbour.watch(0.5);
    take.follow(session);
    session.set_observer({});
    ASSERT_EQ(take.obstacle(), std::nullopt);
    Simulation replay(parse_scene(scene_text(take.scene())), solvers_named("cpu"));
    replay.advance(session.simulation().steps());
    EXPECT_EQ(replay.time(), session.simulation().time());
    EXPECT_EQ(replay.scene().floats, session.scene().floats);
    EXPECT_EQ(replay.hulls().at(0).position, session.simulation().hulls().at(0).position);
    EXPECT_TRUE(state_of(replay) == state_of(session.simulation()));
}

TEST(Tools, InWaterDrawHardWallsShallowsLandAndOpenWater) {
    Harbour harbour(parse_scene("tank = { size = [0.4, 0.4], resolution = 64 }"));
    harbour.session.set_wave(WaveType::water);
    const Scene& scene = harbour.session.scene();
    harbour.use(Tool::wall, {{0.1, 0.1}, {0.3, 0.1}});
    EXPECT_EQ(scene.objects.back().material, Material::free);
    harbour.editor.pen.material = Material::medium;
    harbour.use(Tool::circle, {{0.2, 0.3}});
    EXPECT_GT(scene.objects.back().depth.constant, 0);
    EXPECT_LT(scene.objects.back().depth.constant, scene.tank.depth.constant);
    harbour.editor.pen.land = true;
    harbour.use(Tool::circle, {{0.3, 0.3}});
    EXPECT_TRUE(scene.objects.back().is_land());
    harbour.use(Tool::eraser, {{0.2, 0.05}, {0.2, 0.15}});
    harbour.session.set("tank.depth", Value::of(0.03));
    EXPECT_EQ(scene.objects.back().depth.constant, 0.03);
    harbour.use(Tool::source, {{0.1, 0.2}});
    EXPECT_NEAR(scene.sources.back().amplitude, 0.4 / 500, 1e-9);
    EXPECT_EQ(parse_scene(scene_text(scene)), scene);
}

TEST(Clipboard, CarriesItemsBetweenTanksAndKinds) {
    const Scene lake = small_lake(R"(
        object = [{ shape = "line", points = [[1, 1], [2, 2]], material = "medium", depth = 0.05 }]
        source = [{ position = [1, 2] }, { shape = "hull", position = [3, 2], draft = 1 }]
        float = [{ position = [2, 2], shape = "duck" }])");
    const std::string text = items_text(lake, all_ids(lake));
    const Scene sea = parse_scene("tank = { wave = 'water', size = [300, 200] }");
    EXPECT_EQ(items_in_text(text, sea), find_items(lake, all_ids(lake)));
    EXPECT_GT(std::get<Object>(items_in_text(text, Scene{}).value()[0]).index.constant, 1.5);
    const Scene bench = glass_bench();
    const Object glass = std::get<Object>(items_in_text(items_text(bench, all_ids(bench)), lake).value()[0]);
    EXPECT_NEAR(gravity_wavelength(lake.sources[0].frequency, glass.depth.constant), 0.8 / 1.5, 0.005);
    EXPECT_NEAR(std::get<Source>(items_in_text("[[source]]\nposition = [1, 1]", sea).value()[0]).amplitude, 0.6, 1e-9);
}

TEST(Ruler, CountsTheWavesOverTheDepthAlongIt) {
    const Scene scene = small_lake(R"(
        object = [{ shape = "rectangle", center = [4, 2], size = [2, 2], material = "medium", depth = 0.05 },
                  { shape = "circle", center = [7, 2], radius = 0.5, material = "medium", depth = 0 }]
        source = [{ shape = "hull", position = [1, 1] }, { position = [1, 2], frequency = 1.2 }])");
    EXPECT_NEAR(wavelengths_between(scene, {1, 2}, {5, 2}).value(),
                2 / gravity_wavelength(1.2, 0.5) + 2 / gravity_wavelength(1.2, 0.05), 1e-3);
    EXPECT_FALSE(wavelengths_between(scene, {1, 2}, {8, 2}));
}

}  // namespace
}  // namespace wavetank
