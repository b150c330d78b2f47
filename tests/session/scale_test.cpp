#include <gmock/gmock.h>

#include "scene/schema/schema.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
#include "session/blank.hpp"
#include "session/conversion.hpp"
#include "session/editor.hpp"
#include "support/solvers.hpp"

namespace wavetank {
namespace {

/// It has a key of every unit, and formulas in x, y and t.
Scene crowded_bench() {
    return parse_scene(R"toml(
        tank = { size = [8, 4], resolution = 64, speed = 2, damping = 0.1, edges = { left = "absorbing" } }
        initial = { displacement = "0.3 * exp(-(x - 6)^2 - (y - 1)^2)" }
        object = [{ shape = "lens", center = [4, 2], aperture = 2, curvatures = [0.4, 0.3], material = "medium", index = "1 + x/8" },
                  { shape = "circle", center = [6, 3], radius = 0.5, material = "medium", speed = 1.5, damping = 0.5 }]
        source = [{ name = "a", position = [1, 2], frequency = 1.2, velocity = [0.2, 0], stop = 2.01 },
                  { position = [2, 1], signal = "formula", formula = "sin(5*t)" }]
        poke = [{ position = [5, 1], radius = 0.3, time = 1.01 }]
        change = [{ key = "source.a.frequency", value = 1, time = 0.51, over = 1 }]
        slider = [{ key = "source.a.frequency", range = [1, 2] }]
        probe = [{ position = [7, 2], predicted_frequencies = ["source.a.frequency", "1.2"] }])toml");
}

std::vector<float> field_after(Session& session, int steps) {
    session.simulation().advance(steps);
    return session.simulation().field(session.simulation().problem().grid.tank()).values;
}

/// The wave equation has no scale of its own, so the same steps give the same picture.
void expect_same_wave(Session& session, const std::vector<float>& wanted, double height) {
    const std::vector<float> field = field_after(session, 100);
    ASSERT_EQ(field.size(), wanted.size());
    double worst = 0;
    for (std::size_t n = 0; n < field.size(); ++n) worst = std::max(worst, std::abs(field[n] / height - wanted[n]));
    EXPECT_LT(worst, 1e-4 * std::ranges::max(wanted));
    EXPECT_TRUE(parse_scene(scene_text(session.document())) == session.document());
}

TEST(Scaling, ByAnyFactorGivesTheSameWaveAndIsOneStepToUndo) {
    Session session(crowded_bench(), solvers_named("cpu"));
    const std::vector<float> wanted = field_after(session, 100);
    for (const double factor : {1e-9, 3.0, 1e5}) {
        SCOPED_TRACE(factor);
        EXPECT_THAT(session.scale(factor), testing::HasSubstr("Predictions"));
        EXPECT_THAT(session.scene().probes[0].predicted_frequencies, testing::ElementsAre("source.a.frequency"));
        EXPECT_NEAR(session.scene().sliders[0].range.y * factor, 2, 1e-9);
        EXPECT_NEAR(session.yardstick().finger.radius / factor, 0.11, 0.006);
        expect_same_wave(session, wanted, factor);
        session.undo();
        EXPECT_TRUE(session.document() == crowded_bench() && !session.can_undo());
    }
}

TEST(Scaling, WaterKeepsItsGravity) {
    Session session(parse_scene(R"(
        tank = { wave = "water", size = [8, 4], resolution = 64, depth = "0.2 + x/20", surface_tension = 0, viscosity = 0 }
        source = [{ position = [3, 2], frequency = 1 }])"),
                    solvers_named("cpu"));
    const std::vector<float> wanted = field_after(session, 100);
    session.scale(1e4);
    EXPECT_EQ(session.scene().tank.gravity, 9.81);
    EXPECT_EQ(session.scene().sources[0].frequency, 0.01);
    expect_same_wave(session, wanted, 1e4);
}

TEST(Scaling, SoundAndLightAreTheSameWaveInTheirOwnUnits) {
    Session session(crowded_bench(), solvers_named("cpu"));
    const std::vector<float> wanted = field_after(session, 100);
    const auto crests_a_second = [&] { return session.scene().sources[0].frequency * session.scene().view.time_scale; };
    session.set_wave(WaveType::sound);
    EXPECT_EQ(session.scene().tank.size, (Vec2{8, 4}));
    EXPECT_NEAR(session.scene().sources[0].frequency, 1.2 * 343 / 2, 1e-6);
    expect_same_wave(session, wanted, 1);
    session.set_wave(WaveType::light);
    EXPECT_NEAR(299792458 / session.scene().sources[0].frequency, 500e-9, 1e-12);
    EXPECT_NEAR(crests_a_second(), 1.2, 1e-6);
    expect_same_wave(session, wanted, 1);
    session.set_wave(WaveType::membrane);
    EXPECT_EQ(session.scene().view.colormap, Colormap::ocean);
    expect_same_wave(session, wanted, 1);
}

TEST(Scaling, EveryBuiltInSceneBecomesLightThatCanBeSavedAndWatched) {
    for (const std::string_view name : builtin_scene_names()) {
        const Scene light = converted(builtin_scene(name), WaveType::light).scene;
        EXPECT_TRUE(parse_scene(scene_text(light)) == light) << name;
        EXPECT_FALSE(better_pace(light)) << name;
    }
}

TEST(Yardstick, HoldsStillUnderItsSlidersAndFollowsALeap) {
    Session session(parse_scene("tank.resolution = 32"), solvers_named("cpu"));
    const auto top = [&] { return session.yardstick().fitted(schema<Source>().find("frequency")->info).slider.high; };
    for (const double speed : {0.1, 10.0}) {
        session.set("tank.speed", Value::of(speed));
        EXPECT_EQ(top(), 10);
        EXPECT_FALSE(better_pace(session.scene()));
    }
    session.set("tank.speed", Value::of(1000.0));
    EXPECT_EQ(top(), 1e4);
    EXPECT_EQ(better_pace(session.scene()), 1e-3);
}

TEST(Blank, EachKindIsReadyToDrawIn) {
    for (const WaveType wave : {WaveType::membrane, WaveType::water, WaveType::sound, WaveType::light}) {
        Scene scene = blank_scene(wave);
        SCOPED_TRACE(scene_text(scene));
        const Vec2 size = scene.tank.size;
        for (const Tool tool : {Tool::line_source, Tool::slits})
            add_items(scene, {drawn(tool, {size / 2}, Pen::suiting(scene), scene)});
        EXPECT_TRUE(parse_scene(scene_text(scene)) == scene);
        EXPECT_EQ(items_in_text(items_text(scene, all_ids(scene)), scene), find_items(scene, all_ids(scene)));
        EXPECT_THAT(scene.sources[0].frequency * scene.view.time_scale, testing::DoubleNear(3, 1.1));
        EXPECT_THAT(scene.objects[0].spacing / size.x, testing::DoubleNear(0.14, 0.03));
    }
}

}  // namespace
}  // namespace wavetank
