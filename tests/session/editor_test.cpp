#include <gmock/gmock.h>

#include "render/presenter/gain.hpp"
#include "session/poke_tool.hpp"
#include "session/preferences.hpp"
#include "session/session.hpp"
#include "solvers/backend.hpp"
#include "solvers/cpu/cpu_solver.hpp"
#include "support/temp_dir.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

Scene small_pond() {
    return {.tank = {.resolution = 64}, .pokes = {{.position = {4, 5}, .radius = 0.5}}};
}

std::vector<float> field_of(Session& session) {
    return session.simulation().field(session.simulation().problem().grid.tank()).values;
}

void play(Session& session, int frames, double seconds) {
    for (int frame = 0; frame < frames; ++frame) {
        session.let_pass(seconds / frames);
        ASSERT_TRUE(session.play(infinity));
    }
}

TEST(Session, PlaysTheSameTimeAtAnyFrameRate) {
    Session slow(small_pond(), cpu_solver_factory(1));
    play(slow, 2 * 30, 2);
    EXPECT_NEAR(slow.time(), 2, 1e-9);
    for (const int rate : {60, 165}) {
        Session fast(small_pond(), cpu_solver_factory(1));
        play(fast, 2 * rate, 2);
        EXPECT_NEAR(fast.time(), 2, 1e-9);
        EXPECT_EQ(field_of(fast), field_of(slow));
    }
}

TEST(Session, SlowMotionMovesEveryFrameThoughStepsAreRare) {
    Session session(small_pond(), cpu_solver_factory(1));
    session.set("view.time_scale", Value::of(0.01));
    for (int frame = 1; frame <= 60; ++frame) {
        play(session, 1, 1.0 / 60);
        EXPECT_NEAR(session.time(), 0.01 * frame / 60, 1e-12);
    }
    EXPECT_EQ(session.simulation().steps(), 1);
}

TEST(Session, WithNoBudgetTakesOneStepAndDropsTheRest) {
    Session session(small_pond(), cpu_solver_factory(1));
    session.let_pass(100);
    EXPECT_FALSE(session.play(0));
    EXPECT_EQ(session.simulation().steps(), 1);
    session.drop_backlog();
    EXPECT_TRUE(session.play(infinity));
    EXPECT_EQ(session.simulation().steps(), 1);
}

TEST(Session, GoesOnAtOnceAfterAVeryLongStep) {
    Session session(small_pond(), cpu_solver_factory(1));
    session.set("tank.speed", Value::of(1e-3));
    play(session, 1, 0.1);
    session.set("tank.speed", Value::of(1.0));
    play(session, 30, 1);
    EXPECT_GE(session.simulation().steps(), 10);
}

TEST(Session, ResetKeepsTheUsersEditsButNotTheScenesChanges) {
    Scene scene = small_pond();
    scene.changes.push_back({.time = 0.5, .key = "tank.damping", .value = Value::of(1.0)});
    Session session(scene, cpu_solver_factory(1));
    session.set("tank.speed", Value::of(2.0));
    play(session, 1, 1);
    EXPECT_EQ(session.scene().tank.damping, 1);
    session.reset();
    EXPECT_EQ(session.time(), 0);
    EXPECT_EQ(session.scene().tank.speed, 2);
    EXPECT_EQ(session.scene().tank.damping, 0);
}

TEST(Session, ARefusedEditChangesNothing) {
    Session session(small_pond(), cpu_solver_factory(1));
    EXPECT_THROW(session.set("tank.size", Value::of(Vec2{10, 0.1})), InputError);
    session.reset();
    EXPECT_EQ(session.scene().tank, small_pond().tank);
}

std::vector<Poke> drag_in_frames(int frames) {
    const Tank tank;
    PokeTool tool;
    tool.press(Vec2{1, 1});
    std::vector<Poke> pokes;
    for (int frame = 0; frame < frames; ++frame) {
        tool.drag(Vec2{1, 1} + Vec2{6.03, 3} * (frame + 1.0) / frames);
        for (const Poke& poke : tool.take({0.1, 1}, tank, 1.0 * frame / frames, (frame + 1.0) / frames))
            pokes.push_back(poke);
    }
    return pokes;
}

TEST(PokeTool, ADragLeavesTheSameUnbrokenWakeAtAnyFrameRate) {
    const std::vector<Poke> coarse = drag_in_frames(3);
    const std::vector<Poke> fine = drag_in_frames(165);
    ASSERT_EQ(coarse.size(), 68U);
    ASSERT_EQ(fine.size(), coarse.size());
    for (std::size_t n = 1; n < coarse.size(); ++n) {
        EXPECT_NEAR(length(coarse[n].position - coarse[n - 1].position), 0.1, 1e-9);
        EXPECT_NEAR(length(coarse[n].position - fine[n].position), 0, 1e-9);
        EXPECT_NEAR(coarse[n].time, fine[n].time, 0.03);
    }
}

TEST(PokeTool, LeavingTheTankBreaksTheWake) {
    PokeTool tool;
    tool.press(Vec2{1, 1});
    tool.drag(std::nullopt);
    tool.drag(Vec2{9, 9});
    EXPECT_EQ(tool.take({0.1, 1}, {}, 0, 0.1).size(), 1U);
}

TEST(PokeTool, HoldingTheButtonBesideAnEdgeKeepsTheLevel) {
    Session session({.tank = {.resolution = 96}}, cpu_solver_factory(1));
    PokeTool tool;
    tool.press(Vec2{0.25, 0.3});
    std::size_t count = 0;
    for (int frame = 0; frame < 600; ++frame) {
        session.let_pass(1.0 / 30);
        for (const Poke& poke : tool.take({0.25, 1}, session.scene().tank, session.time(), session.target())) {
            session.simulation().poke(poke);
            ++count;
        }
        session.play(infinity);
    }
    const Reading reading = session.simulation().read();
    EXPECT_GT(count, 20U);
    EXPECT_GT(reading.amplitude, 0.02);
    EXPECT_NEAR(reading.level, 0, 1e-5);
}

TEST(Preferences, ComeBackAsTheyWereSaved) {
    const TempDir folder;
    const Preferences chosen{Detail::best, false, true};
    EXPECT_EQ(load_preferences(folder / "new/settings.toml"), Preferences{});
    save_preferences(folder / "new/settings.toml", chosen);
    EXPECT_EQ(load_preferences(folder / "new/settings.toml"), chosen);
}

TEST(Preferences, FormatOneIsRead) {
    const TempDir folder;
    const auto file =
        folder.write("a.toml", "format = 1\n[window]\nquality = \"low\"\noverlays = false\ncapture_panels = true\n");
    EXPECT_EQ(load_preferences(file), (Preferences{Detail::low, false, true}));
}

TEST(Preferences, ADamagedOrNewerFileIsNamed) {
    const TempDir folder;
    for (const char* text : {"[window", "format = 2", "window = { quality = 7 }"}) {
        EXPECT_THAT([&] { load_preferences(folder.write("a.toml", text)); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr("a.toml:1:")));
    }
}

TEST(Gain, FollowsTheWavesUpToALimitUnlessTheViewHasARange) {
    Gain gain;
    gain.follow({{.amplitude = 1}}, infinity);
    const double first = gain.range({});
    gain.follow({{.amplitude = 0.25}}, infinity);
    EXPECT_DOUBLE_EQ(gain.range({}), first / 4);
    gain.follow({{.amplitude = 1e-9}}, infinity);
    EXPECT_DOUBLE_EQ(gain.range({}), first / 20);
    EXPECT_EQ(gain.range({.range = 3}), 3);
}

TEST(Backend, AutoUsesTheCpuWithoutAGpuThatCanHoldTheGrid) {
    const auto name_on = [](const std::optional<gl::Device>& device) {
        Simulation simulation(small_pond(), solver_factory({}, device));
        return std::string(simulation.backend());
    };
    const gl::HeadlessContext context;
    gl::Device device = gl::query_device();
    EXPECT_EQ(name_on(std::nullopt), "cpu");
    device.software = true;
    EXPECT_EQ(name_on(device), "cpu");
    device.software = false;
    device.max_storage_block = 1000;
    EXPECT_EQ(name_on(device), "cpu");
}

}  // namespace
}  // namespace wavetank
