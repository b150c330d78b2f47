#include <gmock/gmock.h>

#include "gui/window/driver.hpp"
#include "scene/toml/load.hpp"

namespace wavetank {
namespace {

Scene calm(ViewMode mode = ViewMode::flat) {
    return {.tank = {.size = {12, 8}, .resolution = 240}, .view = {.mode = mode, .range = 0.2}};
}

Scene rippling() {
    Scene scene = calm();
    scene.pokes.push_back({.position = {4, 5}, .radius = 0.3});
    return scene;
}

/// The centre of the dent that a poke has just made.
Vec2 deepest(Driver& driver) {
    const Patch u = driver.field();
    Vec2 sum;
    double weight = 0;
    for_each_cell(u.rect, [&](int i, int j) {
        const double depth = std::max(-u.at(i, j), 0.0F);
        sum = sum + driver.simulation().problem().grid.center(i, j) * depth;
        weight += depth;
    });
    return sum / weight;
}

TEST(Window, AClickPokesUnderThePointerInEveryView) {
    Driver driver(calm());
    driver.input("key space");
    for (const char* view : {"1", "2", "3"}) {
        driver.input(fmt::format("key r key {} mousemove 300 300 click 4", view));
        const ImVec2 pointer = driver.shown_at({7.5, 3});
        driver.move(pointer);
        driver.input("click 1");
        const ImVec2 poked = driver.shown_at(deepest(driver));
        EXPECT_NEAR(poked.x, pointer.x, 1) << view;
        EXPECT_NEAR(poked.y, pointer.y, 1) << view;
    }
}

TEST(Window, ADragInOneFrameLeavesAnUnbrokenFurrow) {
    Driver driver(calm());
    driver.input("key space");
    const ImVec2 from = driver.shown_at({2, 4});
    const ImVec2 to = driver.shown_at({10, 4});
    driver.input(fmt::format("mousemove {:.0f} {:.0f} mousedown 1 mousemove {:.0f} {:.0f} mouseup 1", from.x, from.y,
                             to.x, to.y));
    const double depth = driver.window.session().value_at({6, 4});
    EXPECT_LT(depth, -0.2);
    for (int n = 0; n <= 100; ++n) {
        EXPECT_NEAR(driver.window.session().value_at({3 + 0.06 * n, 4}), depth, 0.05 * -depth);
    }
}

TEST(Window, KeysPauseStepResetAndHideThePanels) {
    Driver driver(rippling());
    driver.input("key space");
    const std::int64_t steps = driver.simulation().steps();
    EXPECT_GT(steps, 0);
    driver.frames(3);
    EXPECT_EQ(driver.simulation().steps(), steps);
    driver.input("key period");
    EXPECT_EQ(driver.simulation().steps(), steps + 1);
    driver.input("key r");
    EXPECT_EQ(driver.simulation().steps(), 0);
    driver.input("key Tab");
    EXPECT_FALSE(driver.window.gui().item("tank.speed"));
    EXPECT_EQ(driver.window.interface().tank_area().width(), 1000);
    driver.input("key Tab key F1");
    driver.click("help.close");
    EXPECT_FALSE(driver.window.gui().item("help.close"));
    driver.input("key ctrl+q");
    EXPECT_TRUE(driver.window.closed());
}

TEST(Window, TheCameraOrbitsPansZoomsAndResets) {
    Driver driver(calm(ViewMode::mesh));
    const View first = driver.scene().view;
    driver.input("mousemove 300 300 mousedown 3 mousemove 360 330 mouseup 3");
    EXPECT_NE(driver.scene().view.azimuth, first.azimuth);
    EXPECT_NE(driver.scene().view.elevation, first.elevation);
    driver.input("mousedown 2 mousemove 320 300 mouseup 2");
    EXPECT_NE(driver.scene().view.pan, first.pan);
    driver.input("click 4");
    EXPECT_GT(driver.scene().view.zoom, first.zoom);
    driver.click(button_name(Action::home));
    EXPECT_EQ(driver.scene().view, first);
    EXPECT_EQ(driver.simulation().read().peak, 0);
}

TEST(Window, SlidersTypingAndResetChangeASetting) {
    Driver driver(rippling());
    driver.input("key space");
    const std::vector<float> before = driver.field().values;
    driver.click("tank.speed", 1);
    EXPECT_EQ(driver.scene().tank.speed, 10);
    driver.type("tank.speed", "2,5 m/s");
    EXPECT_EQ(driver.scene().tank.speed, 2.5);
    EXPECT_EQ(driver.scene().view.mode, ViewMode::flat) << "a typed digit is no shortcut";
    driver.type("tank.speed", "-1");
    EXPECT_EQ(driver.scene().tank.speed, 2.5);
    ASSERT_EQ(driver.toasts().size(), 1U);
    EXPECT_THAT(driver.toasts()[0].text, testing::HasSubstr("above 0"));
    driver.click("tank.speed.reset");
    EXPECT_EQ(driver.scene().tank.speed, 1);
    EXPECT_EQ(driver.field().values, before);
}

TEST(Window, ResolutionEdgesAndSolverChangeUnderTheWave) {
    Driver driver(rippling());
    driver.frames(30);
    driver.input("key space");
    const double energy = driver.simulation().read().energy;
    const Vec2 crest{4 + driver.simulation().time() + 0.1, 5};
    const double height = driver.window.session().value_at(crest);
    ASSERT_GT(height, 0.05);
    driver.type("tank.resolution", "360");
    EXPECT_EQ(driver.field().rect.width(), 360);
    driver.click("tab.tank");
    driver.click("tank.edges.left");
    driver.click("tank.edges.left.periodic");
    EXPECT_EQ(driver.scene().tank.edges.right, Edge::periodic);
    driver.click("backend.gl");
    EXPECT_EQ(driver.window.session().backend_name(), "gl");
    driver.type("tank.height", "9");
    EXPECT_EQ(driver.field().rect.height(), 270);
    EXPECT_NEAR(driver.simulation().read().energy, energy, 0.02 * energy);
    EXPECT_NEAR(driver.window.session().value_at(crest), height, 0.02 * height);
    EXPECT_TRUE(driver.toasts().empty());
}

TEST(Window, AnotherSceneOrBackEndCompilesNoShaderTwice) {
    Driver driver(rippling());
    driver.window.post(SetSetting{"window.quality", Value::of(std::string("low"))});
    static int compiled = 0;
    static const PFNGLCOMPILESHADERPROC compile = std::exchange(glad_glCompileShader, [](GLuint shader) {
        ++compiled;
        compile(shader);
    });
    const auto compiled_in_a_round = [&] {
        for (const Backend backend : {Backend::gl, Backend::cpu, Backend::gl}) {
            driver.window.post(backend);
            driver.frames(3);
        }
        driver.window.open(rippling());
        driver.frames(3);
        return std::exchange(compiled, 0);
    };
    EXPECT_GT(compiled_in_a_round(), 0);
    EXPECT_EQ(compiled_in_a_round(), 0);
    glad_glCompileShader = compile;
}

TEST(Window, ACoarseGridOffersTheResolutionToUse) {
    Scene scene = calm();
    scene.sources.push_back({.name = "50% ##loud", .position = {3, 3}, .frequency = 4});
    Driver driver(scene);
    driver.click("coarse.offer");
    EXPECT_EQ(driver.scene().tank.resolution, 480);
    EXPECT_TRUE(driver.until([&] { return !driver.window.gui().item("coarse.offer"); }));
    EXPECT_TRUE(driver.window.gui().item("source.50% ##loud.frequency"));
}

TEST(Window, ABoxTakesWhatIsTypedBeforeTheNextFrame) {
    Driver driver(calm());
    const ViewMode mode = driver.scene().view.mode;
    driver.move(driver.place("tank.speed.number"));
    driver.input("click 1 type 2.1");  // each is also a shortcut
    driver.frames(3);
    driver.input("type 3");
    driver.input("key Return");
    EXPECT_EQ(driver.scene().tank.speed, 2.13);

    driver.input("click 1 key 1 period 4 Return");
    EXPECT_TRUE(driver.until([&] { return !driver.window.interface().typing(); }));
    driver.frames(1);
    EXPECT_EQ(driver.scene().tank.speed, 1.4);
    EXPECT_EQ(driver.scene().view.mode, mode);
    EXPECT_FALSE(driver.window.session().paused());
}

TEST(Window, ThePickerOpensASceneAndPreferencesAreSaved) {
    Driver driver(calm());
    driver.click("scene");
    driver.click("scene.huygens");
    EXPECT_EQ(driver.scene().title, builtin_scene("huygens").title);
    driver.click("tab.look");
    driver.click("window.quality.low");
    EXPECT_EQ(load_preferences(driver.folder / "settings.toml").quality, Detail::low);
}

TEST(Window, ShowsTheRealTimeFactorWhenItCannotKeepUp) {
    Scene scene = rippling();
    scene.view.time_scale = 1e6;
    Driver driver(scene);
    EXPECT_TRUE(driver.until([&] { return driver.window.gui().item("status.behind").has_value(); }));
    EXPECT_LT(driver.window.readouts().real_time, 0.1);
}

TEST(Window, EachRecordedFrameIsOnePeriodOnWhateverTheClockDoes) {
    Driver driver(rippling());
    const double start = driver.window.session().time();
    ASSERT_EQ(std::system("xdotool key ctrl+F9"), 0);
    for (const double elapsed : {0.001, 0.5, 0.02, 3.0, 0.1}) {
        glfwPollEvents();
        driver.window.frame(elapsed);
    }
    const double played = driver.window.session().time() - start;
    driver.input("key F9");
    EXPECT_NEAR(played, 5.0 / 30, 1e-9);
    const auto is_frame = [](const std::string& name) { return name.ends_with(".png"); };
    EXPECT_EQ(std::ranges::count_if(driver.folder.contents(), is_frame), 5);
}

TEST(Window, AFailedCaptureStaysOnScreenUntilDismissed) {
    Driver driver(calm());
    driver.folder.write("captures", "a file in the way");
    driver.input("key F12");
    for (int n = 0; n < 30; ++n) driver.window.frame(1);
    ASSERT_EQ(driver.toasts().size(), 1U);
    EXPECT_THAT(driver.toasts()[0].text, testing::HasSubstr("--capture-dir"));
    driver.click("toast0.close");
    EXPECT_TRUE(driver.toasts().empty());
    EXPECT_EQ(driver.simulation().read().peak, 0) << "a click on a toast is no poke";
}

TEST(Window, SurvivesAnySize) {
    Driver driver(builtin_scene("two-sources"));
    for (const auto& [width, height] : {std::pair{1, 1}, {40, 700}, {900, 30}, {420, 300}, {800, 600}}) {
        glfwSetWindowSize(driver.window.handle(), width, height);
        driver.frames(3);
        const ImVec2 middle{static_cast<float>(width) / 2, static_cast<float>(height) / 2};
        EXPECT_TRUE(driver.window.interface().on_tank(middle)) << width << " x " << height;
    }
    EXPECT_TRUE(driver.toasts().empty());
}

}  // namespace
}  // namespace wavetank
