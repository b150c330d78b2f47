#include <gmock/gmock.h>

#include <random>

#include "scene/geometry/picture_layer.hpp"
#include "scene/schema/schema.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
#include "session/editor.hpp"
#include "session/readings.hpp"
#include "solvers/cpu/cpu_solver.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

using testing::ElementsAre;
using testing::Field;

constexpr double test_reach = 0.08;

/// An editor on a small tank with a wave in it.
class Desk {
public:
    explicit Desk(std::string_view text = "")
        : session(with_wave(parse_scene(text)), cpu_solver_factory(1)), editor(session) {}

    void drag(const Path& path, bool shift = false) {
        editor.press({path.front(), test_reach, shift});
        for (const Vec2 point : path) {
            editor.move({point, test_reach, shift});
            editor.settle();
        }
        editor.release({path.back(), test_reach, shift});
        session.end_gesture();
    }

    void use(Tool tool, const Path& path, bool shift = false) {
        editor.choose(tool);
        drag(path, shift);
    }

    void drag_handle(Handle::Kind kind, Vec2 near, Vec2 by) {
        std::vector<Handle> handles = editor.handles(test_reach);
        std::erase_if(handles, [&](const Handle& handle) { return handle.kind != kind; });
        ASSERT_FALSE(handles.empty());
        const Vec2 at =
            std::ranges::min(handles, {}, [&](const Handle& handle) { return length(handle.at - near); }).at;
        drag({at, at + by});
    }

    [[nodiscard]] const Scene& scene() const { return session.scene(); }
    [[nodiscard]] const Object& object() const { return scene().objects.back(); }

    Session session;
    Editor editor;

private:
    static Scene with_wave(Scene scene) {
        scene.tank.resolution = 48;
        scene.pokes.push_back({.position = {5, 5}, .radius = 0.6});
        return scene;
    }
};

TEST(Tools, EachMakesOneItemInOneStepByClickOrDrag) {
    for (const ToolInfo& info : all_tools().subspan(2)) {
        if (info.tool == Tool::eraser || info.tool == Tool::polygon) continue;
        for (const Path& path : {Path{{3, 3}}, Path{{3, 3}, {4, 5}, {6, 4}}}) {
            Desk desk;
            desk.use(info.tool, path);
            ASSERT_THAT(all_ids(desk.scene()), ElementsAre(Field(&ItemId::name, info.name)));
            const Scene made = desk.scene();
            desk.session.undo();
            EXPECT_TRUE(all_ids(desk.scene()).empty() && !desk.session.can_undo() && !desk.session.modified());
            desk.session.redo();
            EXPECT_TRUE(desk.scene() == made && desk.session.modified()) << info.name;
        }
    }
}

TEST(Tools, SnapToRoundNumbersEdgesAndOtherItems) {
    Desk desk("probe = [{position = [7.777, 2.222]}]");
    desk.use(Tool::wall, {{3.02, 0.06}, {7.74, 2.26}});
    EXPECT_THAT(desk.object().points, ElementsAre(Vec2{3, 0}, Vec2{7.777, 2.222}));
    desk.use(Tool::wall, {{1, 5}, {4.02, 5.2}}, true);
    EXPECT_THAT(desk.object().points, ElementsAre(Vec2{1, 5}, Vec2{4, 5}));
    desk.editor.snapping = false;
    desk.use(Tool::wall, {{3.02, 0.06}, {7.74, 2.26}});
    EXPECT_THAT(desk.object().points, ElementsAre(Vec2{3.02, 0.06}, Vec2{7.74, 2.26}));
}

TEST(Tools, APolygonClosesOnItsFirstCorner) {
    Desk desk;
    desk.editor.choose(Tool::polygon);
    for (const Vec2 corner : {Vec2{1, 1}, Vec2{3, 1}, Vec2{2, 3}, Vec2{1.03, 1}}) desk.drag({corner});
    ASSERT_EQ(desk.scene().objects.size(), 1);
    EXPECT_THAT(desk.object().points, ElementsAre(Vec2{1, 1}, Vec2{3, 1}, Vec2{2, 3}));
}

TEST(Tools, HandlesResizeAndTurn) {
    Desk desk;
    desk.use(Tool::rectangle, {{2, 2}, {4, 3}});
    desk.drag_handle(Handle::Kind::size, {4, 3}, {1, 1});
    EXPECT_EQ(desk.object().size, (Vec2{3, 2}));
    EXPECT_EQ(desk.object().center, (Vec2{3.5, 3}));
    desk.drag_handle(Handle::Kind::turn, {}, {-2, -1.32});
    EXPECT_EQ(desk.object().angle, 90);

    desk.use(Tool::slits, {{7, 5}});
    const double spacing = desk.object().spacing;
    desk.drag_handle(Handle::Kind::point, {7, 5 + spacing / 2}, {0, 0.5});
    EXPECT_NEAR(desk.object().spacing, spacing + 1, 0.03);
}

TEST(Tools, AGroupMovesAndTurnsTogetherAndStaysInTheTank) {
    Desk desk("probe = [{position = [2, 2]}, {position = [4, 2]}, {position = [9, 9]}]");
    desk.use(Tool::select, {{1, 1}, {5, 3}});
    ASSERT_EQ(desk.editor.selection().size(), 2);
    desk.drag_handle(Handle::Kind::turn, {}, {-1, -0.32});
    EXPECT_EQ(desk.scene().probes[0].position, (Vec2{3, 1}));
    desk.drag({{3, 3}, {1, -20}});
    EXPECT_THAT(desk.scene().probes,
                ElementsAre(Field(&Probe::position, Vec2{1, 0}), Field(&Probe::position, Vec2{1, 2}),
                            Field(&Probe::position, Vec2{9, 9})));
    desk.drag({{9, 9}}, true);
    EXPECT_EQ(desk.editor.selection().size(), 3);
}

TEST(Tools, ARingOfProbesStaysInTheTankWhateverIsDoneToIt) {
    Desk desk;
    const auto ring = [&] { return std::pair(desk.scene().probes.at(0).center, desk.scene().probes[0].radius); };
    desk.use(Tool::probe_ring, {{3, 5}, {8, 5}});
    EXPECT_EQ(ring(), std::pair(Vec2{3, 5}, 3.0));
    desk.drag_handle(Handle::Kind::size, {6, 5}, {-1, 0});
    EXPECT_EQ(ring(), std::pair(Vec2{3, 5}, 2.0));
    desk.drag({{4.41, 6.41}, {4.41, 20}});
    EXPECT_EQ(ring(), std::pair(Vec2{3, 8}, 2.0));
    desk.drag_handle(Handle::Kind::size, {5, 8}, {3, 0});
    EXPECT_EQ(ring(), std::pair(Vec2{3, 8}, 2.0));
    desk.editor.set_key("shape", Value::of(std::string("line")));
    desk.drag_handle(Handle::Kind::point, {3, 6}, {1, -1});
    EXPECT_THAT(anchors_of(desk.scene().probes[0]), ElementsAre(Vec2{4, 5}, Vec2{3, 10}));
}

TEST(Tools, PlayingBackLeavesTheDocumentAloneAndCanBeRewound) {
    Desk desk("tank = {edges = 'absorbing'}");
    Session& session = desk.session;
    const auto run = [&](int steps) {
        for (int step = 0; step < steps; ++step) session.step();
        return session.simulation().sample({5, 5});
    };
    const double drop = run(0);
    desk.use(Tool::probe_ring, {{5, 5}, {9, 5}});
    run(60);
    const double turn = session.time();
    session.play_back("ring");
    EXPECT_EQ(session.document().probes.at(0).play_at, infinity);
    const double focus = run(60);
    EXPECT_NEAR(focus, drop, 0.065);

    // A point is only a marker, but moving the ring in the past starts another future.
    session.seek(turn / 2);
    desk.use(Tool::probe, {{2, 2}});
    session.seek(2 * turn);
    EXPECT_EQ(run(0), focus);
    session.seek(turn / 2);
    session.set("probe.ring.radius", Value::of(3.0));
    EXPECT_FALSE(session.rewound());
    EXPECT_FALSE(desk.scene().probes.at(0).plays_back());
}

TEST(Tools, TheEraserOpensAWallAndTakesWhatItCoversWhole) {
    Desk desk("probe = [{position = [8, 8]}]");
    desk.use(Tool::wall, {{3, 0}, {3, 10}});
    desk.editor.pen.eraser = 1;
    desk.use(Tool::eraser, {{7, 8}, {9, 8}});
    EXPECT_THAT(all_ids(desk.scene()), ElementsAre(Field(&ItemId::name, "wall")));
    desk.use(Tool::eraser, {{2, 5}, {4, 5}});
    const Problem& problem = desk.session.simulation().problem();
    EXPECT_FALSE(problem.cell(14, 24).is_wall());
    EXPECT_TRUE(problem.cell(14, 10).is_wall());
}

TEST(Tools, EscapeTakesBackTheGesture) {
    Desk desk;
    desk.editor.choose(Tool::circle);
    desk.editor.press({{2, 2}, test_reach});
    desk.editor.move({{3, 2}, test_reach});
    desk.editor.settle();
    ASSERT_EQ(desk.scene().objects.size(), 1);
    desk.editor.escape();
    EXPECT_TRUE(desk.scene().objects.empty() && !desk.session.can_undo() && !desk.session.modified());
}

TEST(Editing, CopiesAreSceneTextAndGetFreeNames) {
    Desk desk("tank.size = [40, 20]\nsource = [{name = 'a, \"b\" ##%', position = [35, 5], frequency = 0.1}]");
    const std::string text = items_text(desk.scene(), all_ids(desk.scene()));
    Desk small;
    for (int n = 0; n < 2; ++n) small.editor.insert(items_in_text(text).value());
    ASSERT_THAT(small.scene().sources,
                ElementsAre(Field(&Source::name, "a, \"b\" ##%"), Field(&Source::name, "a, \"b\" ##%2")));
    EXPECT_EQ(small.scene().sources[0].position, (Vec2{10, 5}));
    EXPECT_NE(small.scene().sources[1].position, small.scene().sources[0].position);
    EXPECT_FALSE(items_in_text(scene_text(desk.scene())));
}

TEST(Editing, SlidersAndChangesFollowARenameAndGoWithTheirItem) {
    Desk desk(R"(object = [{name = "a", shape = "circle", center = [2, 2], radius = 1},
                           {name = "b", shape = "circle", center = [8, 8], radius = 1}]
                 slider = [{key = "object.a.radius"}]
                 screen = [{from = [1, 1], to = [1, 9], predicted_peaks = ["object.a.radius"]}]
                 change = [{time = 1, key = "object.1.center.x", value = 3}])");
    desk.editor.select({{0, "a"}});
    EXPECT_THROW(desk.editor.set_key("name", Value::of(std::string("b"))), InputError);
    desk.editor.set_key("name", Value::of(std::string("disc")));
    desk.editor.reorder(true);
    desk.session.end_gesture();
    EXPECT_EQ(desk.object().name, "disc");
    EXPECT_EQ(desk.scene().sliders.at(0).key, "object.disc.radius");
    EXPECT_THAT(desk.scene().screens.at(0).predicted_peaks, ElementsAre("object.disc.radius"));
    EXPECT_EQ(desk.session.document().changes.at(0).key, "object.disc.center.x");
    desk.editor.remove();
    EXPECT_TRUE(desk.scene().sliders.empty() && desk.session.document().changes.empty());
    desk.session.undo();
    desk.session.simulation().advance(Simulation::unlimited, 1.5);
    EXPECT_EQ(desk.object().center.x, 3);
    EXPECT_EQ(desk.session.document().objects.back().center.x, 2);
}

TEST(Editing, AnyShapeTurnsIntoAnyOther) {
    std::vector<std::string_view> shapes = schema<Object>().find("shape")->info.choices;
    std::erase(shapes, "picture");
    Desk desk;
    desk.use(Tool::circle, {{5, 5}});
    for (const std::string_view from : shapes) {
        for (const std::string_view to : shapes) {
            for (const std::string_view shape : {from, to}) desk.editor.set_key("shape", Value::of(std::string(shape)));
            EXPECT_EQ(kind_name(desk.object()), to);
        }
    }
}

TEST(Editing, LookingIsNeitherAnEditNorUndone) {
    Desk desk;
    desk.use(Tool::probe, {{1, 1}});
    desk.session.mark_saved(desk.session.document());
    desk.session.aim({.azimuth = 70});
    desk.session.set("view.mode", Value::of(std::string("flat")));
    EXPECT_FALSE(desk.session.modified());
    desk.session.undo();
    EXPECT_TRUE(desk.scene().probes.empty() && desk.session.modified());
    EXPECT_EQ(desk.scene().view.azimuth, 70);
}

TEST(Editing, RandomGesturesKeepTheWaveBoundedAndAreAllUndone) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        std::mt19937 random(seed);
        const auto place = [&] {
            return Vec2{static_cast<double>(random() % 1200) / 100 - 1, static_cast<double>(random() % 1200) / 100 - 1};
        };
        Desk desk;
        const Scene first = desk.session.document();
        const double peak = desk.session.simulation().read().peak;
        for (int gesture = 0; gesture < 60; ++gesture) {
            Tool tool = all_tools()[1 + random() % static_cast<unsigned>(Tool::eraser)].tool;
            if (gesture % 2 == 1) tool = Tool::select;
            desk.editor.pen.material = static_cast<Material>(random() % 4);
            desk.editor.pen.index = 0.25 + static_cast<double>(random() % 30) / 10;
            const std::vector<Handle> handles = desk.editor.handles(test_reach);
            const Vec2 start = handles.empty() ? place() : handles[random() % handles.size()].at;
            desk.use(tool, {start, place(), place()}, random() % 4 == 0);
            desk.session.simulation().advance(5);
            ASSERT_LT(desk.session.simulation().read().peak, 3 * peak) << "seed " << seed;
        }
        EXPECT_TRUE(parse_scene(scene_text(desk.session.document())) == desk.session.document());
        const std::int64_t steps = desk.session.simulation().steps();
        while (desk.session.can_undo()) desk.session.undo();
        EXPECT_TRUE(desk.session.document() == first);
        EXPECT_EQ(desk.session.simulation().steps(), steps);
    }
}

TEST(Tools, ADragLeavesAloneWhatAChangeIsGliding) {
    Desk desk(R"(source = [{name = "s", position = [3, 3], frequency = 0.2}]
        change = [{time = 0, key = "source.s.frequency", value = 0.4, over = 20}])");
    desk.editor.choose(Tool::select);
    desk.editor.press({{3, 3}, test_reach});
    for (const Vec2 point : {Vec2{4, 3}, Vec2{3, 3}, Vec2{6, 4}}) {
        desk.session.simulation().advance(10);
        const double frequency = desk.scene().sources[0].frequency;
        ASSERT_GT(frequency, 0.2);
        desk.editor.move({point, test_reach});
        desk.editor.settle();
        EXPECT_EQ(desk.scene().sources[0].position, point);
        EXPECT_EQ(desk.scene().sources[0].frequency, frequency);
        EXPECT_EQ(desk.session.document().sources[0].frequency, 0.2);
    }
}

TEST(Tools, APokeThatASliderPassesOverComesBack) {
    Desk desk;
    desk.session.set("tank.size", Value::of(Vec2{4, 4}));
    EXPECT_TRUE(desk.session.script().pokes.empty());
    desk.session.set("tank.size", Value::of(Vec2{8, 8}));
    EXPECT_EQ(desk.session.script().pokes.size(), 1U);
}

TEST(Tools, AKeyByNumberStaysWithItsItem) {
    Desk desk(R"(source = [{position = [1, 1]}, {position = [2, 2]}, {position = [3, 3]}]
        slider = [{key = "source.1.amplitude"}, {key = "source.2.frequency"}]
        change = [{time = 9, key = "source.1.phase", value = 5}, {time = 9, key = "source.2.phase", value = 7}])");
    desk.editor.select({id_of(desk.scene().sources[0])});
    desk.editor.remove();
    EXPECT_THAT(desk.scene().sliders, ElementsAre(Field(&Slider::key, "source.source2.frequency")));
    EXPECT_THAT(desk.session.script().changes, ElementsAre(Field(&Change::key, "source.source2.phase")));
}

TEST(Tools, ARulerSnapsToTheMiddleOfASlit) {
    Desk desk(R"(object = [{shape = "slits", from = [3, 0], to = [3, 10], count = 2, spacing = 1.54, width = 0.4}])");
    desk.use(Tool::ruler, {{3.02, 5.8}, {6, 6}, {8, 6}});
    EXPECT_EQ(desk.scene().notes.at(0).from, (Vec2{3, 5.77}));
}

TEST(Tools, TheHandlesOfALargeSelectionStayInTheTank) {
    Desk desk("probe = [{position = [0, 0]}, {position = [10, 10]}]");
    desk.editor.choose(Tool::select);
    desk.editor.select(all_ids(desk.scene()));
    const std::vector<Handle> handles = desk.editor.handles(test_reach);
    EXPECT_EQ(handles.size(), 5U);
    for (const Handle& handle : handles) EXPECT_EQ(clamped(handle.at, desk.scene().tank), handle.at);
}

TEST(Tools, ManyCopiesGetTheNextFreeNames) {
    Scene scene{.probes = {{.name = "p"}, {.name = "p3"}}};
    const Selection added = add_items(scene, std::vector<Item>(3, Probe{.name = "p"}));
    EXPECT_THAT(added, ElementsAre(Field(&ItemId::name, "p2"), Field(&ItemId::name, "p4"), Field(&ItemId::name, "p5")));
}

TEST(Readings, ARulerCountsTheShallowsOfAPicture) {
    // The picture is all blue.
    const Scene scene = parse_scene(R"(source = [{position = [1, 1], frequency = 1}]
        [[object]]
        shape = "picture"
        center = [5, 5]
        size = [4, 4]
        file = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAAEElEQVR42mNgYPiPAw0pCQCpcD/B/MtF/AAAAABJRU5ErkJggg==")");
    EXPECT_NEAR(wavelengths_between(scene, {1, 5}, {5, 5}).value(), 2 + 2 * drawn_index(0), 0.02);
}

TEST(Readings, ARulerCountsTheShorterWavelengthsInAMedium) {
    const Scene scene = parse_scene(R"(source = [{position = [1, 1], frequency = 2}]
        object = [{shape = "rectangle", center = [7, 5], size = [4, 4], material = "medium", index = 1.5}])");
    EXPECT_NEAR(wavelengths_between(scene, {3, 5}, {7, 5}).value(), 2 * 2 + 2 * 3, 0.01);
    EXPECT_FALSE(wavelengths_between({}, {3, 5}, {7, 5}));
    EXPECT_NEAR(angle_of({.center = {1, 1}, .from = {1, 3}, .to = {2, 2}}), -45, 1e-12);
}

}  // namespace
}  // namespace wavetank
