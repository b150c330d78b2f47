// Going back in time.
#include <gmock/gmock.h>

#include <map>
#include <random>

#include "measure/probe_log.hpp"
#include "scene/toml/load.hpp"
#include "scene/wave_kind.hpp"
#include "session/blank.hpp"
#include "session/boats.hpp"
#include "session/take.hpp"
#include "support/solvers.hpp"

namespace wavetank {
namespace {

/// A small tank of that kind, with rain, a wall that travels and a glide.
Scene eventful_tank(WaveType wave) {
    Scene scene = blank_scene(wave);
    scene.tank.resolution = 32;
    scene.tank.edges = {Edge::absorbing, Edge::free, Edge::free, Edge::free};
    const Vec2 size = scene.tank.size;
    const double dt = WaveKind(scene.tank).time_step();
    const double frequency = WaveKind(scene.tank).frequency(size.x / 4);
    scene.rain = {.rate = 0.05 / dt, .radius = size.x / 16, .amplitude = usual_height(scene)};
    scene.objects = {{.name = "rock", .shape = Shape::circle, .center = size * 0.7, .radius = size.x / 12}};
    scene.objects[0].travel = {-size.x / 10, 0};
    scene.objects[0].period = 400 * dt;
    scene.sources = {{.name = "a", .position = size * 0.3}};
    scene.sources[0].frequency = frequency;
    scene.sources[0].amplitude = usual_height(scene);
    scene.changes = {
        {.time = 10 * dt, .key = "source.a.frequency", .value = Value::of(1.3 * frequency), .over = 90 * dt}};
    return scene;
}

void meddle(Session& session) {
    Scene scene = session.scene();
    const Vec2 size = scene.tank.size;
    const Poke poke{
        .position = size * 0.5, .radius = size.x / 14, .amplitude = usual_height(scene), .keep_level = true};
    switch (session.simulation().steps()) {
        case 7: return session.poke(poke);
        case 20: return session.set("object.rock.radius", Value::of(size.x / 9));
        case 31: return session.release("source.a.frequency");
        case 40: {
            Poke later = poke;
            later.time = session.time() + 5.5 * session.simulation().problem().dt;
            session.poke(later);
            session.set("tank.damping", Value::of(0.1 * scene.sources[0].frequency));
            return session.poke(poke);
        }
        case 52:
            scene.sources.push_back(scene.sources[0]);
            scene.sources[1].name = "b";
            scene.sources[1].position = {size.x * 0.4, size.y * 0.8};
            if (scene.tank.is_water()) {
                scene.sources[1].shape = SourceShape::hull;
                scene.sources[1].size = size * 0.2;
                scene.sources[1].draft = usual_height(scene);
            }
            return session.edit(scene);
        case 60: return session.set("source.b.position", Value::of(size * 0.55));
        case 66: return session.set("view.zoom", Value::of(1.5));
        case 75: return session.set("tank.resolution", Value::of(40.0));
        case 88: return session.undo();
        case 100: return session.poke(poke);
        default: return;
    }
}

void play_steps(Session& session, double steps) {
    session.set_paused(false);
    session.let_pass(steps * session.simulation().problem().dt / session.scene().view.time_scale);
    session.play(infinity);
}

/// A run that goes one step at a time and never back, with all that it was at each.
struct FirstRun {
    std::vector<double> times;
    std::vector<std::vector<float>> states;

    FirstRun(Session& session, int steps, const std::function<void(Session&)>& act) {
        for (int step = 0; step <= steps; ++step) {
            if (step > 0) session.step();
            act(session);
            session.end_gesture();
            times.push_back(session.simulation().time());
            states.push_back(state_of(session.simulation()));
        }
    }

    [[nodiscard]] bool matches(Session& session) const {
        return state_of(session.simulation()) == states.at(static_cast<std::size_t>(session.simulation().steps()));
    }
};

using Rewinding = SolverTest;
ON_EACH_SOLVER(Rewinding);

TEST_P(Rewinding, EveryKindOfWaveReplaysToTheSameBits) {
    for (const WaveType wave : {WaveType::membrane, WaveType::water, WaveType::sound, WaveType::light}) {
        SCOPED_TRACE(static_cast<int>(wave));
        Session session(eventful_tank(wave), solvers());
        const FirstRun first(session, 100, meddle);
        const Scene document = session.document();
        ASSERT_NE(first.states[99], first.states[100]);

        session.seek(0);
        std::mt19937 random(1);
        while (session.simulation().steps() < 85) {
            ASSERT_TRUE(first.matches(session)) << "playing at step " << session.simulation().steps();
            play_steps(session, static_cast<double>(random() % 120) / 10);
            (void)session.simulation().read();
            session.set("view.azimuth", Value::of(static_cast<double>(random() % 90)));
        }
        // A loop leaves a copy at its start, for the seeks to go from.
        for (const int step : {42, 78}) session.set_loop(Session::Loop{first.times[step], first.times[step + 1]});
        for (const int step : {100, 47, 77, 90, 41}) {
            session.seek(first.times[step]);
            EXPECT_EQ(session.simulation().steps(), step);
            EXPECT_TRUE(first.matches(session)) << "at step " << step;
        }
        for (const int step : {40, 39}) {
            EXPECT_TRUE(session.step_back());
            EXPECT_EQ(session.time(), first.times[step]);
            EXPECT_TRUE(first.matches(session)) << "back at step " << step;
        }
        EXPECT_FALSE(Revision(document).differs_from(Revision(session.document())));
        EXPECT_EQ(session.latest_fork().count, 0U);
    }
}

Scene plain_tank() {
    return parse_scene(R"(tank = {size = [8, 6], resolution = 32}
        source = [{name = "a", position = [2, 3], frequency = 0.5}]
        probe = [{name = "p", position = [5, 3]}])");
}

void draw_a_wall(Session& session) {
    Scene scene = session.scene();
    scene.objects.push_back({.name = "wall", .shape = Shape::circle, .center = {6, 2}, .radius = 0.8});
    scene.sliders.push_back({"object.wall.radius"});
    session.edit(scene);
    session.end_gesture();
}

void wall_at_step_20(Session& session) {
    if (session.simulation().steps() == 20) draw_a_wall(session);
}

TEST_P(Rewinding, TheMeansComeBackToo) {
    Session session(plain_tank(), solvers());
    session.set("view.display", Value::of(std::string("amplitude")));
    const auto amplitude = [&] { return session.simulation().means()->phasor(20, 12); };
    play_steps(session, 30);
    session.set_loop(Session::Loop{session.time() / 2, session.time()});
    session.set_loop(std::nullopt);
    session.seek(infinity);
    play_steps(session, 10);
    const auto [time, expected] = std::pair(session.time(), amplitude());
    play_steps(session, 20);
    ASSERT_NE(amplitude(), expected);
    session.seek(time);
    EXPECT_EQ(amplitude(), expected);
}

TEST(Rewind, AChangeOfKindIsReplayed) {
    Session session(plain_tank(), solvers_named("cpu"));
    const FirstRun first(session, 30, [](Session& now) {
        if (now.simulation().steps() == 15) now.set_wave(WaveType::water);
    });
    session.seek(first.times[10]);
    EXPECT_FALSE(session.scene().tank.is_water());
    EXPECT_EQ(session.scene().view.time_scale, plain_tank().view.time_scale);
    EXPECT_TRUE(first.matches(session));
    session.seek(infinity);
    EXPECT_TRUE(session.scene() == session.document());
    EXPECT_TRUE(first.matches(session));
}

TEST(Rewind, LooksAndMarkersStayAndStartNoNewFuture) {
    Session session(plain_tank(), solvers_named("cpu"));
    const FirstRun first(session, 40, wall_at_step_20);
    session.set("view.zoom", Value::of(2.0));
    session.seek(first.times[10]);
    EXPECT_TRUE(session.scene().objects.empty());
    EXPECT_TRUE(session.scene().sliders.empty());
    EXPECT_EQ(session.scene().view.zoom, 2);

    session.set("view.time_scale", Value::of(0.1));
    session.set("tank.speed", Value::of(session.scene().tank.speed));
    session.end_gesture();
    session.set("probe.p.position", Value::of(Vec2{4, 4}));
    session.undo();
    session.redo();
    EXPECT_TRUE(session.scene().objects.empty());
    EXPECT_EQ(session.document().objects.size(), 1U);

    session.seek(infinity);
    EXPECT_EQ(session.simulation().steps(), 40);
    EXPECT_TRUE(first.matches(session));
    EXPECT_TRUE(session.scene() == session.document());
    EXPECT_EQ(session.scene().sliders.size(), 1U);
    EXPECT_EQ(session.scene().view.time_scale, 0.1);
    EXPECT_EQ(session.scene().probes[0].position, (Vec2{4, 4}));
}

TEST(Rewind, SomethingNewStartsAFutureAsIfTheOldOneHadNeverBeen) {
    const std::array<std::function<void(Session&)>, 2> deeds{
        [](Session& session) {
            session.poke({.position = {4, 4}, .radius = 0.5});
        },
        [](Session& session) { session.set("tank.damping", Value::of(0.3)); }};
    for (const auto& deed : deeds) {
        Session straight(plain_tank(), solvers_named("cpu"), {}, 0);
        const FirstRun expected(straight, 30, [&](Session& now) {
            if (now.simulation().steps() == 10) deed(now);
        });

        Session session(plain_tank(), solvers_named("cpu"));
        const FirstRun first(session, 40, wall_at_step_20);
        session.seek(first.times[10]);
        EXPECT_THROW(session.set("source.a.position", Value::of(Vec2{100, 0})), InputError);
        EXPECT_TRUE(session.rewound());
        deed(session);
        EXPECT_FALSE(session.rewound());
        EXPECT_EQ(session.edits_left_behind(), 1U);
        EXPECT_TRUE(session.document() == straight.document());
        play_steps(session, 20);
        EXPECT_TRUE(expected.matches(session));
        session.seek(0);
        session.seek(infinity);
        EXPECT_TRUE(expected.matches(session));

        session.undo();
        EXPECT_EQ(session.scene().objects.size(), 1U);
    }
}

TEST(Rewind, FiringOrDemonstratingInThePastLeavesLaterEditsToUndo) {
    Scene scene = plain_tank();
    scene.sources[0].signal = Signal::hump;
    for (const bool fires : {true, false}) {
        SCOPED_TRACE(fires);
        Session session(scene, solvers_named("cpu"));
        const FirstRun first(session, 30, wall_at_step_20);
        session.seek(first.times[10]);
        fires ? session.fire({"a"}) : session.demonstrate(session.scene());
        EXPECT_FALSE(session.rewound());
        EXPECT_TRUE(session.document().objects.empty());
        EXPECT_EQ(session.edits_left_behind(), 1U);
        session.undo();
        EXPECT_EQ(session.document().objects.size(), 1U);
    }
}

TEST(Demonstration, RenamingAnItemKeepsWhatTheDocumentSaysOfIt) {
    Scene scene = plain_tank();
    scene.sources = {{.name = "a", .position = {2, 2}, .amplitude = 0.7}};
    Session session(scene, solvers_named("cpu"));
    scene.sources[0].amplitude = 0;
    session.demonstrate(scene);
    scene.sources[0].name = "b";
    session.edit(scene);
    EXPECT_EQ(session.document().sources.at(0).name, "b");
    EXPECT_EQ(session.document().sources.at(0).amplitude, 0.7);
}

TEST(Rewind, ALoopPlaysSlowlyUntilAPoke) {
    Session session(plain_tank(), solvers_named("cpu"));
    const FirstRun first(session, 40, wall_at_step_20);
    session.set_loop(Session::Loop{first.times[15], first.times[25], 0.25});
    std::vector<std::int64_t> steps;
    for (int frame = 0; frame < 8; ++frame) {
        play_steps(session, 16);
        steps.push_back(session.simulation().steps());
        EXPECT_TRUE(first.matches(session));
    }
    EXPECT_THAT(steps, testing::ElementsAre(19, 23, 25, 15, 19, 23, 25, 15));
    session.poke({.position = {4, 4}});
    EXPECT_FALSE(session.loop());
}

TEST(Rewind, EndsATakeAndIsForgottenByARestartOrAnotherSolver) {
    Session session(plain_tank(), solvers_named("cpu"));
    {
        Take take(session);
        play_steps(session, 10);
        take.follow(session);
        const double end = session.time();
        session.step_back();
        take.follow(session);
        EXPECT_TRUE(take.obstacle());
        EXPECT_EQ(take.scene().view.poster_time, end);
        session.set_observer({});
    }
    session.switch_solver(solvers_named("gl"));
    EXPECT_FALSE(session.rewound());
    EXPECT_FALSE(session.step_back());
    session.step();
    draw_a_wall(session);
    EXPECT_TRUE(session.step_back());
    session.reset();
    EXPECT_EQ(session.past().end().step, 0);
    EXPECT_EQ(session.scene().objects.size(), 1U);
}

/// Returns the reach after 100 s of viewing, each of which takes `work` seconds and asks for a copy.
double reach_within(std::size_t budget, double work) {
    ShownSimulation simulation(plain_tank(), solvers_named("cpu"));
    const Past::Draft draft{Revision(plain_tank())};
    Past past(budget);
    for (int second = 0; second < 100; ++second) {
        past.keep_copy(simulation, draft);
        past.add({.bytes = 100}, 0);
        simulation.advance(1);
        past.extend({simulation.steps(), simulation.time()}, 1, work);
        EXPECT_LE(past.bytes(), budget);
    }
    return past.viewed_at(simulation.time()) - past.viewed_at(past.begin());
}

TEST(Rewind, KeepsAMinuteWithinItsBudgetUnlessSeeksWouldCrawl) {
    constexpr std::size_t ample = 8U << 20U;
    constexpr std::size_t tight = 200U << 10U;
    EXPECT_NEAR(reach_within(ample, 0.01), 90, 1e-9);
    EXPECT_THAT(reach_within(tight, 0.01), testing::AllOf(testing::Ge(60), testing::Lt(90)));
    EXPECT_THAT(reach_within(tight, 0.9), testing::AllOf(testing::Gt(5), testing::Lt(30)));
    EXPECT_EQ(reach_within(10'000, 0.01), 0);
}

TEST(Rewind, ATankThatIsTooLargeOnlyPlaysOn) {
    Session session(plain_tank(), solvers_named("cpu"), {}, 10'000);
    const FirstRun first(session, 25, wall_at_step_20);
    EXPECT_TRUE(session.past().empty());
    session.seek(0);
    EXPECT_EQ(session.simulation().steps(), 25);
    session.set_rewind_memory(1U << 20U);
    session.step();
    EXPECT_TRUE(session.step_back());
    EXPECT_TRUE(first.matches(session));
}

TEST(Rewind, AProbesTraceEndsAtThePlayHead) {
    ProbeLog log;
    log.follow(plain_tank().probes);
    const auto add = [&](double time, float value) { log.add(time, std::array{value}); };
    const auto trace = [&] {
        const std::span<const float> values = log.values(0, log.between(0, 10));
        return std::vector(values.begin(), values.end());
    };
    for (const int time : {0, 1, 2, 3, 1}) add(time, static_cast<float>(time));
    log.hide_from(2);
    EXPECT_THAT(trace(), testing::ElementsAre(0, 1));
    log.hide_from(infinity);
    EXPECT_THAT(trace(), testing::ElementsAre(0, 1, 2, 3));
    log.forget_from(2);
    add(2, 7);
    EXPECT_THAT(trace(), testing::ElementsAre(0, 1, 7));
}

}  // namespace
}  // namespace wavetank
