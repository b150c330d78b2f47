#include <gmock/gmock.h>

#include "gui/window/driver.hpp"

namespace wavetank {
namespace {

using testing::ElementsAre;
using testing::Field;

Scene drawing_board(ViewMode mode = ViewMode::flat) {
    return {.tank = {.size = {12, 8}, .resolution = 120}, .view = {.mode = mode}};
}

TEST(EditingWindow, DrawsSelectsAndMovesUnderThePointerInEveryView) {
    for (const ViewMode mode : {ViewMode::flat, ViewMode::mesh, ViewMode::cubes, ViewMode::water}) {
        Driver driver(drawing_board(mode));
        driver.input("key space");
        driver.click("tool.circle");
        driver.drag({4, 4}, {5, 4});
        ASSERT_THAT(driver.scene().objects, ElementsAre(Field(&Object::center, Vec2{4, 4})));
        EXPECT_NEAR(driver.scene().objects[0].radius, 1, 0.1);
        driver.drag({4, 4}, {8, 5});
        EXPECT_EQ(driver.scene().objects[0].center, (Vec2{8, 5}));
        driver.input("key ctrl+z");
        EXPECT_EQ(driver.scene().objects[0].center, (Vec2{4, 4}));
    }
}

TEST(EditingWindow, TypesAWordPicksItsFontAndStampsIt) {
    Driver driver(drawing_board());
    driver.input("key space");
    driver.click("tool.text");
    driver.click_at({6, 4});
    ASSERT_TRUE(driver.until([] { return ImGui::GetIO().WantTextInput; }));
    driver.input("type Wave");
    driver.input("key Return");
    driver.click("object.text.font");
    ASSERT_TRUE(driver.until([] { return ImGui::GetIO().WantTextInput; }));
    driver.input("type 'vl goth'");
    driver.input("key Return");
    ASSERT_THAT(driver.scene().objects,
                ElementsAre(testing::AllOf(Field(&Object::text, "Wave"), Field(&Object::font, "VL Gothic"))));

    driver.click("role.stamp");
    EXPECT_TRUE(driver.scene().objects.empty());
    ASSERT_THAT(driver.scene().sources, ElementsAre(Field(&Source::font, "VL Gothic")));
    EXPECT_GT(std::ranges::max(driver.field().values), 0.3 * driver.scene().sources[0].amplitude);
    driver.input("key ctrl+z");
    EXPECT_THAT(driver.scene().objects, ElementsAre(Field(&Object::text, "Wave")));

    driver.input("key ctrl+shift+z key ctrl+a");
    driver.click("role.reveal");
    Simulation reveal(driver.window.session().document(), driver.window.solvers());
    EXPECT_THAT(reveal.scene().objects, ElementsAre(Field(&Object::visible, false)));
    reveal.advance(Simulation::unlimited, 3.1 * reveal.scene().view.time_scale);
    EXPECT_THAT(reveal.scene().objects,
                ElementsAre(testing::AllOf(Field(&Object::visible, true), Field(&Object::finish, Finish::glow))));
}

TEST(EditingWindow, DrawsARingOfProbesAndPlaysItBack) {
    Driver driver(drawing_board());
    driver.click("tool.ring");
    driver.drag({6, 4}, {8, 4});
    ASSERT_THAT(driver.scene().probes, ElementsAre(Field(&Probe::center, Vec2{6, 4})));
    EXPECT_FALSE(driver.scene().probes[0].plays_back());
    driver.click("play_back");
    EXPECT_TRUE(driver.scene().probes[0].plays_back());

    driver.window.session().set_paused(true);
    driver.click("play_back");
    EXPECT_THAT(driver.window.toasts().all(),
                ElementsAre(Field(&Toasts::Toast::text, "It plays back when the tank runs again")));
}

TEST(EditingWindow, CopiesPastesDuplicatesReordersAndDeletes) {
    Driver driver(drawing_board());
    const auto names = [&] {
        std::vector<std::string> all;
        for (const Object& object : driver.scene().objects) all.push_back(object.name);
        return all;
    };
    driver.input("key c");
    driver.click_at({3, 3});
    driver.input("key ctrl+c");
    EXPECT_THAT(glfwGetClipboardString(nullptr),
                testing::HasSubstr("[[object]]\nname = \"circle\"\nshape = \"circle\""));
    driver.input("key ctrl+v key ctrl+d key ctrl+Down");
    EXPECT_THAT(names(), ElementsAre("circle", "circle3", "circle2"));
    driver.click("item.object.circle");
    driver.click(button_name(Action::remove));
    EXPECT_THAT(names(), ElementsAre("circle3", "circle2"));

    glfwSetClipboardString(nullptr, "[[probe]]\nposition = [1, 1]\ncolour = 2");
    driver.input("key ctrl+v");
    EXPECT_THAT(driver.toasts(), ElementsAre(Field(&Toasts::Toast::text, testing::HasSubstr(":3: unknown key"))));
    driver.input("key ctrl+a key Delete");
    EXPECT_TRUE(names().empty());
}

TEST(EditingWindow, ASliderDragIsOneStepAndUndoKeepsTheWave) {
    Scene scene = drawing_board();
    scene.pokes.push_back({.position = {9, 4}});
    Driver driver(scene);
    driver.input("key c");
    driver.click_at({3, 3});
    driver.move(driver.place("object.circle.radius", 0.3));
    driver.input("mousedown 1");
    for (const float along : {0.4F, 0.5F, 0.8F}) driver.move(driver.place("object.circle.radius", along));
    driver.input("mouseup 1 key space");
    EXPECT_GT(driver.scene().objects.at(0).radius, 1.2);
    const double value = driver.window.session().value_at({9.5, 4});
    ASSERT_NE(value, 0);
    driver.input("key ctrl+z");
    EXPECT_EQ(driver.scene().objects.at(0).radius, 1);
    EXPECT_EQ(driver.window.session().value_at({9.5, 4}), value);
}

TEST(EditingWindow, TypedTextStaysTextAndIsNoShortcut) {
    Driver driver(drawing_board());
    const std::string odd = "=a, \"b\" %s ##c";
    driver.input("key t");
    driver.click_at({6, 4});
    ASSERT_TRUE(driver.until([] { return ImGui::GetIO().WantTextInput; }));
    driver.input(fmt::format("type -- '{}'", odd));
    driver.input("key Return");
    driver.type("note.label.name", odd);
    EXPECT_THAT(driver.scene().notes, ElementsAre(testing::AllOf(Field(&Note::name, odd), Field(&Note::text, odd))));
    EXPECT_TRUE(driver.window.gui().item("item.note." + odd));
    EXPECT_FALSE(driver.window.session().paused());
}

TEST(EditingWindow, TheInspectorSetsPairsFormulasAndTheScenesOwnKeys) {
    Driver driver(drawing_board());
    driver.input("key q");
    driver.click_at({6, 4});
    driver.type("object.rectangle.size.y", "0,5 m");
    EXPECT_EQ(driver.scene().objects.at(0).size, (Vec2{2, 0.5}));
    driver.move(driver.place("object.rectangle.angle.label"));
    driver.input("click 3");
    EXPECT_THAT(driver.scene().sliders, ElementsAre(Field(&Slider::key, "object.rectangle.angle")));
    driver.input("key Escape key Escape");
    driver.type("scene.title", "Mine");
    driver.click("keys");
    driver.click("keys.initial");
    driver.type("initial.displacement", "sin(x)");
    driver.type("initial.velocity", "sin(");
    EXPECT_EQ(driver.scene().title, "Mine");
    EXPECT_EQ(driver.scene().initial, (Initial{.displacement = {.formula = "sin(x)"}}));
    EXPECT_THAT(driver.toasts(), ElementsAre(Field(&Toasts::Toast::text, testing::HasSubstr("bad formula"))));
}

}  // namespace
}  // namespace wavetank
