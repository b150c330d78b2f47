// Glides, recorded changes and the files that a running scene holds.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "scene/toml/load.hpp"
#include "session/editor.hpp"
#include "session/items.hpp"
#include "session/session.hpp"
#include "solvers/cpu/cpu_solver.hpp"
#include "support/temp_dir.hpp"

namespace wavetank {
namespace {

/// A source called Left, at [2, 2] and 0.5 Hz, after 2 s of these changes.
Session gliding(std::string_view changes) {
    Session session(parse_scene(fmt::format(R"(tank.resolution = 32
        source = [{{name = "Left", position = [2, 2], frequency = 0.5}}]
        change = [{}])",
                                            changes)),
                    cpu_solver_factory(1));
    session.simulation().advance(Simulation::unlimited, 2);
    return session;
}

const Source& source_at_end(Session& session) {
    session.simulation().advance(Simulation::unlimited, 12);
    return session.scene().sources.at(0);
}

TEST(Glides, StopUnderAnySpellingOfTheirKey) {
    const auto keys = {"source.1.frequency", "source.Left.frequency", "SOURCE.left.Frequency", " source.1.0.frequency"};
    for (const char* written : keys) {
        for (const char* held : keys) {
            Session session = gliding(fmt::format(R"({{time = 0, key = "{}", value = 1.5, over = 10}})", written));
            session.set(held, Value::of(0.25));
            EXPECT_EQ(source_at_end(session).frequency, 0.25) << written << " and " << held;
        }
    }
}

TEST(Glides, GiveUpJustTheNumbersOfAPairThatAreSet) {
    Session pair = gliding(R"({time = 0, key = "source.1.position", value = [8, 8], over = 10})");
    pair.set("source.Left.position.x", Value::of(1.0));
    EXPECT_EQ(source_at_end(pair).position, (Vec2{1, 8}));

    Session both = gliding(R"({time = 0, key = "source.1.position", value = [8, 8], over = 10})");
    both.set("source.Left.position.y", Value::of(3.0));
    both.set("source.Left.position.x", Value::of(1.0));
    EXPECT_EQ(source_at_end(both).position, (Vec2{1, 3}));

    Session part = gliding(R"({time = 0, key = "source.1.position.x", value = 8, over = 10})");
    part.set("source.Left.position", Value::of(Vec2{1, 3}));
    EXPECT_EQ(source_at_end(part).position, (Vec2{1, 3}));
}

TEST(Glides, OfAPositionStopAtANudgeAndOthersGoOn) {
    Session session = gliding(R"({time = 0, key = "source.1.position", value = [8, 8], over = 10},
        {time = 0, key = "source.1.frequency", value = 1.5, over = 10})");
    Editor editor(session);
    editor.select({id_of(session.scene().sources[0])});
    editor.nudge({1, 0});
    const Vec2 left_at = session.scene().sources[0].position;
    EXPECT_EQ(source_at_end(session).position, left_at);
    EXPECT_EQ(source_at_end(session).frequency, 1.5);
}

TEST(Glides, YieldToALaterChangeOfTheirSetting) {
    for (const char* order : {"", ", order = 1"}) {
        Session session = gliding(fmt::format(R"({{time = 0, key = "source.1.frequency", value = 1.5, over = 10}},
            {{time = 3, key = "source.left.frequency", value = 0.25{}}})",
                                              order));
        EXPECT_EQ(source_at_end(session).frequency, 0.25) << order;
    }
}

TEST(Glides, StopWhenDeletedThoughAnotherChangeHasTheirKey) {
    Session session = gliding(R"({time = 0, key = "source.1.frequency", value = 1.5, over = 10},
        {time = 99, key = "source.1.frequency", value = 1.5, over = 10})");
    const double reached = session.scene().sources[0].frequency;
    Scene whole = session.document();
    whole.changes.erase(whole.changes.begin());
    session.edit_document(whole);
    EXPECT_EQ(source_at_end(session).frequency, reached);
}

TEST(Glides, FollowARenamedItem) {
    Session session = gliding(R"({time = 0, key = "source.1.frequency", value = 1.5, over = 10})");
    Scene whole = session.document();
    rename_item(whole, id_of(whole.sources[0]), "Right");
    session.edit_document(whole);
    EXPECT_EQ(source_at_end(session).frequency, 1.5);
}

/// How many edits a step's 1,000 recorded changes of radius take.
int edits_for(int objects, int changed) {
    Scene scene;
    for (int n = 0; n < objects; ++n) scene.objects.push_back({.name = fmt::format("post{}", n)});
    for (int n = 0; n < 1000; ++n) {
        scene.changes.push_back({.time = 1e-6 * n,
                                 .key = fmt::format("object.post{}.radius", n % changed),
                                 .value = Value::of(0.5),
                                 .order = n + 1});
    }
    RecordedEvents recorded(scene.pokes, scene.changes);
    int edits = 0;
    int last = 0;
    for (; recorded.due(1); ++edits) {
        for (const Change& change : recorded.take(scene, 1).changes) EXPECT_EQ(change.order, ++last);
    }
    EXPECT_EQ(last, 1000);
    return edits;
}

TEST(RecordedChanges, OfDifferentObjectsAreOneEditInALargeScene) {
    EXPECT_EQ(edits_for(1000, 1000), 1);
    EXPECT_EQ(edits_for(1000, 100), 10) << "each place of a dragged wall counts";
    EXPECT_EQ(edits_for(1000, 1), 200) << "or every fifth, if that is all there is time for";
    EXPECT_EQ(edits_for(100, 100), 1000);
}

TEST(HeldFiles, AMapIsReadAgainOnlyWhenItComesBackIntoUse) {
    const TempDir folder;
    folder.write("n.csv", "2,2\n2,2\n");
    Session session(in_folder(parse_scene(R"(tank.resolution = 32
        object = [{shape = "circle", center = [5, 5], radius = 3, material = "medium", index.file = "n.csv"}])"),
                              folder.path()),
                    cpu_solver_factory(1));
    const Value map = get_setting(session.scene(), "object.1.index").value;
    folder.write("n.csv", "3.0,3.0\n3.0,3.0\n");
    session.set("tank.resolution", Value::of(48.0));
    EXPECT_NEAR(session.simulation().problem().greatest_index, 2, 1e-5);
    session.set("object.1.index", Value::of(1.5));
    session.set("object.1.index", map);
    EXPECT_NEAR(session.simulation().problem().greatest_index, 3, 1e-5);
}

}  // namespace
}  // namespace wavetank
