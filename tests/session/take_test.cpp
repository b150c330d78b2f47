#include "session/take.hpp"

#include <gmock/gmock.h>

#include <random>

#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
#include "support/solvers.hpp"

namespace wavetank {
namespace {

constexpr double take_frame = 1.0 / 30;

/// With rain in most steps and a script of its own, for a take to fall in among.
Scene scripted_scene() {
    return parse_scene(R"(
        tank = { size = [4, 3], resolution = 32, edges = "absorbing" }
        rain = { rate = 12, radius = 0.3 }
        object = [{ name = "rock", shape = "circle", center = [3, 1], radius = 0.4 },
                  { name = "shoal", shape = "circle", center = [1, 2], radius = 0.6, material = "medium", index = 1.5 },
                  { name = "paddle", shape = "circle", center = [3, 2.4], radius = 0.3, travel = [-1, 0], period = 3 }]
        source = [{ name = "a", position = [1, 1], phase = 30 },
                  { name = "bar", shape = "line", from = [0.5, 0.5], to = [0.5, 2.5] }]
        poke = [{ position = [2, 2], radius = 0.3 }, { position = [2, 1], radius = 0.3, time = 0.45 }]
        change = [{ key = "source.1.frequency", value = 1.7, time = 0.15, over = 2 },
                  { key = "object.rock.center.x", value = 2.5, time = 0.3, over = 1.5 },
                  { key = "tank.damping", value = 0.2, time = 0.75 }])");
}

void play_frames(Session& session, Take& take, int count) {
    for (int n = 0; n < count; ++n) {
        session.let_pass(take_frame);
        session.play(infinity);
        take.follow(session);
    }
}

/// Through its file.
Scene reread(const Take& take, const std::vector<std::string>& overrides = {}) {
    return parse_scene(scene_text(take.scene()), "take.toml", overrides);
}

void do_something(Session& session, std::mt19937& random) {
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    const Poke poke{.position = {between(1, 3), between(1, 2)},
                    .radius = 0.3,
                    .amplitude = between(-1, 1),
                    .time = session.time(),
                    .keep_level = true};
    Scene scene = session.scene();
    switch (random() % 14) {
        case 0: return session.set("tank.speed", Value::of(between(0.5, 2)));
        case 1: return session.set("source.a.frequency", Value::of(between(0.5, 2)));
        case 2: return session.set("object.rock.center", Value::of(Vec2{between(2, 3), between(1, 2)}));
        case 3: return session.set("object.shoal.index", Value::of(between(0.7, 2)));
        case 4: return session.set("source.a.signal", Value::of(std::string(random() % 2 == 0 ? "sine" : "ricker")));
        case 5: return session.set("tank.resolution", Value::of(random() % 2 == 0 ? 32.0 : 40.0));
        case 6: return session.set("rain.seed", Value::of(static_cast<double>(random() % 3)));
        case 7:
            for (Object& object : scene.objects) object.radius = between(0.3, 0.6);
            scene.sources[1].from.x = scene.sources[1].to.x = between(0.3, 0.9);
            return session.edit(scene);
        case 8: return session.undo();
        case 9: return session.set("view.zoom", Value::of(between(1, 2)));
        case 10: {
            Poke later = poke;
            later.time += between(0, 0.3);
            return session.poke(later);
        }
        default: return session.poke(poke);
    }
}

using Replay = SolverTest;
ON_EACH_SOLVER(Replay);

TEST_P(Replay, GivesTheSameFieldBitForBit) {
    for (unsigned seed = 0; seed < (GetParam() == "cpu" ? 8U : 2U); ++seed) {
        std::mt19937 random(seed);
        Session session(scripted_scene(), solvers());
        Take take(session);
        for (int round = 0; round < 20; ++round) {
            // Several things fall within each step, as they do while the wave is paused.
            for (auto count = random() % 5; count > 0; --count) do_something(session, random);
            session.end_gesture();
            play_frames(session, take, static_cast<int>(random() % 6));
        }
        ASSERT_EQ(take.obstacle(), std::nullopt) << seed;
        Simulation replay(reread(take), solvers());
        replay.advance(session.simulation().steps());
        EXPECT_EQ(replay.time(), session.simulation().time()) << seed;
        EXPECT_GT(replay.read().peak, 0.01);
        EXPECT_TRUE(state_of(replay) == state_of(session.simulation())) << seed;
    }
}

TEST(Take, OfATakeReplaysBoth) {
    Scene scene = scripted_scene();
    for (const double speed : {0.8, 1.3}) {
        Session session(scene, solvers_named("cpu"));
        Take take(session);
        play_frames(session, take, 9);
        session.poke({.position = {2, speed}, .radius = 0.3});
        session.set("object.rock.radius", Value::of(speed / 2));
        play_frames(session, take, 9);
        scene = reread(take);
        Simulation replay(scene, solvers_named("cpu"));
        replay.advance(session.simulation().steps());
        EXPECT_TRUE(state_of(replay) == state_of(session.simulation()));
    }
    EXPECT_EQ(scene.pokes.size(), 4);
}

TEST(Take, KeepsANewProbeAndEndsAtANewObjectWithNothingLost) {
    Session session(scripted_scene(), solvers_named("cpu"));
    Take take(session);
    play_frames(session, take, 10);
    session.poke({.position = {2, 2}, .radius = 0.3});
    Scene edited = session.scene();
    edited.probes.push_back({.name = "ear", .position = {1, 1}});
    session.edit(edited);
    play_frames(session, take, 10);
    EXPECT_FALSE(take.obstacle());
    const std::vector<float> last = state_of(session.simulation());

    edited = session.scene();
    edited.objects.push_back({.name = "new", .center = {2, 2}});
    session.edit(edited);
    session.poke({.position = {1, 1}});
    play_frames(session, take, 10);
    EXPECT_THAT(take.obstacle().value_or(""), testing::HasSubstr("adding"));
    const Scene scene = reread(take);
    EXPECT_EQ(scene.probes.size(), 1);
    EXPECT_NEAR(take_seconds(scene, 0).value_or(0), 20 * take_frame, 1e-9);
    Simulation replay(scene, solvers_named("cpu"));
    replay.advance(Simulation::unlimited, scene.view.poster_time);
    EXPECT_TRUE(state_of(replay) == last);
}

TEST(Take, TheCameraGlidesAndGoesTheShortWayRound) {
    Session session({.tank = {.resolution = 16, .courant = 0.01}, .view = {.azimuth = 150}}, solvers_named("cpu"));
    Take take(session);
    play_frames(session, take, 15);
    for (int frame = 1; frame <= 20; ++frame) {
        play_frames(session, take, 1);
        View view = session.scene().view;
        view.azimuth = std::remainder(150 + 3.0 * frame, 360);
        session.aim(view);
    }
    const Scene scene = reread(take);
    EXPECT_LE(scene.changes.size(), 2) << "a steady turn is one glide, after its start";
    Simulation replay(scene, solvers_named("cpu"));
    for (replay.advance(Simulation::unlimited, 16 * take_frame); replay.time() < 35 * take_frame; replay.advance(1)) {
        EXPECT_NEAR(replay.scene().view.azimuth, 150 + 3 * (replay.time() / take_frame - 15), 1e-6);
    }
}

TEST(Take, SetWinsOverWhatWasRecordedButNotOverTheScript) {
    Session session(scripted_scene(), solvers_named("cpu"));
    Take take(session);
    play_frames(session, take, 3);
    session.set("tank.resolution", Value::of(40.0));
    session.set("source.a.position", Value::of(Vec2{2, 2}));
    session.set("view.look", Value::of(std::string("gold")));
    Simulation replay(
        reread(take, {"tank.resolution=48", "source.1.position.x=1.5", "view.colormap=gray", "tank.damping=3"}),
        solvers_named("cpu"));
    replay.advance(Simulation::unlimited, 1);
    EXPECT_EQ(replay.scene().tank.resolution, 48);
    EXPECT_EQ(replay.scene().sources[0].position, (Vec2{1.5, 2}));
    EXPECT_EQ(replay.scene().view.look, Look::gold);
    EXPECT_EQ(replay.scene().view.colormap, Colormap::gray);
    EXPECT_EQ(replay.scene().tank.damping, 0.2);
}

TEST(Take, ItsLengthCountsSlowMotion) {
    Session session({.tank = {.resolution = 16}}, solvers_named("cpu"));
    Take take(session);
    play_frames(session, take, 30);
    session.set("view.time_scale", Value::of(0.25));
    play_frames(session, take, 60);
    EXPECT_NEAR(take.seconds(), 3, 1e-9);
    EXPECT_NEAR(take_seconds(reread(take), 0).value_or(0), 3, 1e-9);
    EXPECT_NEAR(take_seconds(reread(take), 1.25).value_or(0), 1, 1e-9);
    EXPECT_FALSE(take_seconds(scripted_scene(), 0));
}

}  // namespace
}  // namespace wavetank
