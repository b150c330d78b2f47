#include <gmock/gmock.h>

#include "scene/row.hpp"
#include "scene/theory.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
#include "session/editor.hpp"
#include "session/interference.hpp"
#include "session/surfaces.hpp"
#include "session/take.hpp"
#include "solvers/cpu/cpu_solver.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// A session with an editor, on a coarse grid.
struct Bench {
    explicit Bench(const std::string& text)
        : session(parse_scene("tank = {resolution = 32, edges = 'absorbing'}\n" + text), cpu_solver_factory(1)),
          editor(session) {}

    void drag(Tool tool, const Path& path) {
        constexpr double reach = 0.08;
        if (tool != editor.tool()) editor.choose(tool);
        editor.press({path.front(), reach});
        editor.move({path.back(), reach});
        editor.release({path.back(), reach});
        session.end_gesture();
    }

    Session session;
    Editor editor;
};

std::string refusal_of_scene(const std::string& text) {
    try {
        parse_scene(text);
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

TEST(Fire, LeavesTheDocumentAndUndoAloneAndIsInATake) {
    Bench bench("source = [{name = 'a', position = [3, 5], signal = 'hump', frequency = 0.3, start = 1000}]");
    Session& session = bench.session;
    const Scene document = session.document();
    Take take(session);
    for (int shot = 0; shot < 3; ++shot) {
        session.fire({"a"});
        session.end_gesture();
        session.let_pass(2);
        session.play(infinity);
        take.follow(session);
    }
    EXPECT_TRUE(session.document() == document && !session.modified() && !session.can_undo());
    const Rect all = session.simulation().problem().grid.all();
    ASSERT_GT(session.simulation().read().peak, 0.1);
    Simulation replay(parse_scene(scene_text(take.scene())), cpu_solver_factory(1));
    replay.advance(session.simulation().steps());
    EXPECT_EQ(replay.field(all).values, session.simulation().field(all).values);
    session.set_observer({});

    bench.editor.select({id_of(session.scene().sources[0])});
    bench.editor.set_key("amplitude", Value::of(2.0));
    bench.editor.insert({session.scene().sources[0]});
    bench.editor.select({id_of(session.scene().sources[0])});
    bench.editor.set_key("name", Value::of(std::string("b")));
    EXPECT_THAT(scene_text(session.document()), testing::Not(testing::HasSubstr("shots")));
}

TEST(Fire, IsReplayedAfterRewindingUnlessItIsFiredAnew) {
    Bench bench("source = [{name = 'a', position = [3, 5], signal = 'hump', frequency = 0.3, start = 1000}]");
    Session& session = bench.session;
    const auto play_until = [&](double time) {
        session.set_paused(false);
        session.let_pass(time - session.time());
        session.play(infinity);
        return session.simulation().field(session.simulation().problem().grid.all()).values;
    };
    play_until(2);
    session.fire({"a"});
    const std::vector<float> first = play_until(8);
    session.seek(1);
    EXPECT_EQ(play_until(8), first);
    session.seek(1);
    session.fire({"a"});
    EXPECT_NE(play_until(8), first);
    EXPECT_EQ(session.scene().sources[0].shots, 1);
    EXPECT_FALSE(session.modified() || session.can_undo());
}

TEST(Fire, NoOtherEditFires) {
    Bench bench("source = [{name = 'a', position = [3, 5], signal = 'packet', start = 1000}]");
    Session& session = bench.session;
    session.fire({"a"});
    session.simulation().advance(100);
    session.catch_up();
    session.set("source.a.amplitude", Value::of(2.0));
    session.undo();
    session.redo();
    EXPECT_EQ(session.simulation().signal(0).at(session.time() + 2.25), 0.0);
    session.fire({"a"});
    EXPECT_NEAR(std::abs(session.simulation().signal(0).at(session.time() + 2.5)), 2, 1e-9);
}

TEST(Row, IsDrawnBetweenTwoPointsAndHasHandles) {
    Bench bench("");
    bench.drag(Tool::row, {{4, 3}, {4, 5}});
    const auto row = [&] { return bench.session.scene().sources.at(0); };
    EXPECT_LT(length(place_in_row(row(), 0) - Vec2{4, 3}) + length(place_in_row(row(), 1) - Vec2{4, 5}), 1e-9);
    bench.drag(Tool::select, {{4, 5}, {4, 5.5}});
    EXPECT_EQ(row().spacing, 3);
    bench.drag(Tool::select, {{4, 5.82}, {7, 4}});
    EXPECT_EQ(row().angle, 0);
    bench.drag(Tool::select, {{4, 4}, {0, 4}});
    EXPECT_EQ(row().position, (Vec2{1.5, 4}));
    bench.editor.set_key("count", Value::of(9.0));
    EXPECT_EQ(row().count, 9);
}

TEST(Row, MustFitInTheTank) {
    EXPECT_THAT(refusal_of_scene("[[source]]\nshape = 'row'\nposition = [5, 5]\ncount = 4\nspacing = 4"),
                testing::HasSubstr("4 points that are 4 m apart reach to [-1, 5]"));
}

TEST(Row, TheProposalIsTheArrayFactorFarAway) {
    const Scene scene = parse_scene(
        R"(source = [{name = "my row", shape = "row", position = [5, 5], count = 5, spacing = 0.7, angle = 30, phase_step = 40, amplitude = 3, frequency = 2}])");
    const Theory theory(sources_prediction(scene).value(), Theory::Over::line, scene);
    constexpr double far = 1e6;
    for (const double degrees : {10.0, 75.0, 124.0, 260.0}) {
        const double half = (4 * pi * 0.7 * std::cos(radians(degrees - 30)) + radians(40)) / 2;
        const double factor = std::sin(5 * half) / std::sin(half);
        EXPECT_NEAR(theory(0, Vec2{5, 5} + direction(radians(degrees)) * far) * 4 * pi * pi * far / 9, factor * factor,
                    1e-3);
    }
}

TEST(NodalLines, OfTwoLieWhereTheWavesArriveInAntiphase) {
    const Scene scene = parse_scene(R"(source = [{position = [4, 5], frequency = 1.3, phase = 70},
                                                 {position = [6, 5.5], frequency = 1.3, amplitude = -1}])");
    const Theory theory(sources_prediction(scene).value(), Theory::Over::line, scene);
    const auto lines = nodal_lines(scene);
    EXPECT_EQ(lines.size(), 2 * 5);  // the pair is 2.68 wavelengths apart
    for (const Path& line : lines) {
        for (const Vec2 point : line) {
            const double lag = 1.3 * (length(point - Vec2{6, 5.5}) - length(point - Vec2{4, 5}));
            EXPECT_NEAR(std::remainder(lag + 70.0 / 360, 1), 0, 1e-9);
        }
        const Vec2 end = line.back();
        EXPECT_LT(std::min({end.x, end.y, 10 - end.x, 10 - end.y}), 0.01);
        EXPECT_LT(theory(0, end), 0.05 * theory(0, {5, 9}) + 2e-4);
    }
}

TEST(NodalLines, OfAGratingLeaveOutItsOrdersAndFollowTheIncomingWave) {
    const Scene scene = parse_scene(R"(tank.size = [400, 400]
        object = [{shape = "slits", from = [10, 0], to = [10, 400], count = 3, spacing = 1.5, width = 0.2}]
        source = [{shape = "line", from = [1, 0], to = [1, 400], steer = 10}])");
    std::vector<double> thirds;
    for (const Path& line : nodal_lines(scene)) {
        const Vec2 way = line.back() - Vec2{10, 200};
        EXPECT_GT(way.x, 0);
        thirds.push_back(3 * 1.5 * (way.y / length(way) - std::sin(radians(10))));
    }
    const std::vector<double> expected{-5, -4, -2, -1, 1, 2};
    EXPECT_THAT(thirds, testing::Pointwise(testing::DoubleNear(0.01), expected));
}

TEST(Paths, ComeFromTheSlitsBeyondThemAndElseFromTheSources) {
    Bench bench(R"(object = [{shape = "slits", from = [4, 0], to = [4, 10], spacing = 3, width = 0.4, thickness = 0.4}]
                   source = [{shape = "row", position = [1, 5], angle = 90, frequency = 2}])");
    bench.drag(Tool::paths, {{8.2, 6.5}});
    const Scene& scene = bench.session.scene();
    const Paths beyond = paths_to(scene, scene.notes.at(0).position).value();
    EXPECT_NEAR(beyond.metres[0], 4, 1e-9);
    EXPECT_NEAR(beyond.metres[1], 5, 1e-9);
    EXPECT_NEAR(beyond.wavelengths.value()[1] - beyond.wavelengths.value()[0], 2, 1e-9);
    EXPECT_NEAR(paths_to(scene, {2.5, 6}).value().metres[1], 2.5, 1e-9);
    EXPECT_FALSE(paths_to(parse_scene("source = [{position = [1, 1]}]"), {5, 5}));
}

TEST(Protractor, LandsOnASurfaceAndStartsFromItsNormal) {
    Bench bench("object = [{shape = 'circle', center = [5, 5], radius = 2.013, material = 'medium', index = 1.5}]");
    const Vec2 out = direction(radians(37));
    bench.drag(Tool::protractor, {Vec2{5, 5} + out * 2.06, {9, 6}});
    const Note& note = bench.session.scene().notes.at(0);
    EXPECT_NEAR(length(note.center - Vec2{5, 5}), 2.013, 1e-4);
    const Vec2 arm = note.from - note.center;
    EXPECT_NEAR(std::atan2(arm.y, arm.x), radians(37), radians(0.2));
}

TEST(Protractor, FindsOnlySurfacesThatShow) {
    const Scene scene = parse_scene(R"(tank.edges = {left = "absorbing"}
        object = [{shape = "rectangle", center = [5, 5], size = [2, 2]}, {shape = "circle", center = [6, 5], radius = 0.5}])");
    EXPECT_EQ(normal_at(scene, {4, 5}, {}), (Vec2{-1, 0}));
    EXPECT_EQ(normal_at(scene, {3, 10}, {}), (Vec2{0, -1}));
    EXPECT_FALSE(normal_at(scene, {6, 5}, {}));
    EXPECT_FALSE(normal_at(scene, {0, 5}, {}));
}

TEST(Ruler, StaysWhereItIsPutButStillSnapsToASource) {
    Bench bench("source = [{position = [1, 1]}]");
    bench.drag(Tool::ruler, {{3.035, 4.975}, {6.145, 4.975}});
    EXPECT_EQ(bench.session.scene().notes.at(0).from, (Vec2{3.035, 4.975}));
    bench.drag(Tool::select, {{6.145, 4.975}, {7.265, 4.975}});
    EXPECT_EQ(bench.session.scene().notes.at(0).to, (Vec2{7.265, 4.975}));
    bench.drag(Tool::ruler, {{1.04, 1.03}, {2, 2}});
    EXPECT_EQ(bench.session.scene().notes.at(1).from, (Vec2{1, 1}));
}

TEST(Units, AShareTakesPercentAndAnUnknownUnitIsNamed) {
    const std::string disc = "[[object]]\nshape = 'circle'\ncenter = [5, 5]\nradius = 1\n";
    EXPECT_EQ(parse_scene(disc + "absorption = '50%'").objects[0].absorption, 0.5);
    EXPECT_THAT(refusal_of_scene(disc + "absorption = '150 %'"), testing::HasSubstr("from 0 to 1"));
    const std::string medium = disc + "material = 'medium'\nspeed = ";
    EXPECT_THAT(refusal_of_scene(medium + "'2 mph'"), testing::HasSubstr("\"mph\" is no unit"));
    EXPECT_THAT(refusal_of_scene(medium + "'2 x'"), testing::HasSubstr("a product needs *"));
}

}  // namespace
}  // namespace wavetank
