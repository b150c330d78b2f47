// What the window does when the wave, the clock or the scene's own changes get out of hand.
#include <gmock/gmock.h>

#include "gui/window/driver.hpp"
#include "scene/toml/load.hpp"

namespace wavetank {
namespace {

Scene flat_scene(const std::string& text) {
    return parse_scene(text, "scene", std::vector<std::string>{"tank.resolution=32", "view.mode=flat"});
}

auto has_toast(const char* part) {
    return testing::Contains(testing::Field(&Toasts::Toast::text, testing::HasSubstr(part)));
}

void expect_restarted_and_moving(Driver& driver) {
    ASSERT_TRUE(driver.until([&] { return !driver.toasts().empty() && driver.scene().tank.speed == 3e8; }));
    driver.frames(2);
    EXPECT_THAT(driver.toasts(), has_toast("Restarted"));
    for (int frame = 0; frame < 3; ++frame) {
        const double time = driver.window.session().time();
        const std::vector<float> field = driver.field().values;
        driver.frames(1);
        EXPECT_FALSE(driver.simulation().clock().coarse());
        EXPECT_GT(driver.window.session().time(), time);
        EXPECT_NE(driver.field().values, field);
    }
}

TEST(Extremes, ATankRescaledToLightRestarts) {
    Driver driver(flat_scene("tank.size = [1e-5, 1e-5]\ntank.speed = 1e-5\nsource = [{position = [4e-6, 5e-6]}]"));
    driver.frames(30);
    driver.window.post(SetSetting{"tank.speed", Value::of(3e8)});
    driver.window.post(SetSetting{"source.1.frequency", Value::of(1e14)});
    driver.window.post(SetSetting{"view.time_scale", Value::of(1e-13)});
    expect_restarted_and_moving(driver);
}

TEST(Extremes, ASceneThatRescalesItselfRestartsOnlyOnce) {
    Driver driver(flat_scene(R"(tank = {size = [1e-5, 1e-5], speed = 1e-5}
        source = [{position = [4e-6, 5e-6]}]
        change = [{time = 0.5, key = "tank.speed", value = 3e8},
                  {time = 0.5, key = "source.1.frequency", value = 1e14}])"));
    expect_restarted_and_moving(driver);
}

TEST(Extremes, AnOverflowPausesTheWindowAndSaysSo) {
    Driver driver(flat_scene(R"(tank.edges = "free"
        view.time_scale = 1e4
        source = [{position = [5, 5], signal = "formula", formula = "1e6", amplitude = 1e6}])"));
    ASSERT_TRUE(driver.until([&] { return driver.window.session().paused(); }));
    EXPECT_THAT(driver.toasts(), has_toast("grown past"));
}

TEST(Extremes, AnIntensityTooFaintToShowIsExplained) {
    Driver driver(flat_scene(R"(view = {display = "intensity", time_scale = 50}
        source = [{position = [5, 5], frequency = 0.2, amplitude = 1e-22}])"));
    driver.frames(30);
    EXPECT_THAT(driver.toasts(), has_toast("too faint"));
}

TEST(Dragging, AnItemStopsTheGlideOfItsPosition) {
    Driver driver(flat_scene(R"(source = [{position = [3, 3], frequency = 0.2}]
        change = [{time = 0, key = "source.1.position", value = [3, 8], over = 500}])"));
    driver.window.editor().choose(Tool::select);
    driver.frames(2);
    driver.drag(driver.scene().sources[0].position, {7, 4});
    driver.frames(20);
    EXPECT_NEAR(driver.scene().sources[0].position.x, 7, 0.3);
}

}  // namespace
}  // namespace wavetank
