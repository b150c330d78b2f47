#include <gmock/gmock.h>

#include "gui/window/driver.hpp"

namespace wavetank {
namespace {

TEST(WaterWindow, OneClickGivesWaterWithItsOwnRowsAndAnotherGoesBack) {
    const Scene first{
        .tank = {.size = {12, 8}, .resolution = 96},
        .view = {.mode = ViewMode::flat},
        .objects = {{.name = "glass", .center = {6, 4}, .material = Material::medium, .index = {.constant = 1.5}}}};
    Driver driver(first);
    const auto shows = [&](std::string_view name) { return driver.window.gui().item(name).has_value(); };
    driver.click("wave.water");
    ASSERT_TRUE(driver.scene().tank.is_water());
    EXPECT_TRUE(shows("tank.depth") && !shows("tank.speed") && !shows("tank.depth.reset"));
    driver.click("tab.tank");
    EXPECT_TRUE(shows("tank.gravity"));
    driver.click("tab.edit");
    driver.click("item.object.glass");
    EXPECT_TRUE(shows("object.glass.depth") && !shows("object.glass.index"));
    driver.click("tab.waves");
    driver.click("wave.membrane");
    EXPECT_EQ(driver.scene(), first);
    EXPECT_THAT(driver.toasts(), testing::IsEmpty());
}

TEST(WaterWindow, TheBoatIsSteeredInEveryView) {
    for (const ViewMode mode : {ViewMode::flat, ViewMode::mesh, ViewMode::cubes, ViewMode::water}) {
        Driver driver({.tank = {.wave = WaveType::water, .size = {12, 8}, .resolution = 96}, .view = {.mode = mode}});
        driver.click("tool.boat");
        driver.drag({3, 3}, {8, 5});
        ASSERT_EQ(driver.scene().sources.size(), 1);
        EXPECT_NEAR(length(driver.scene().sources[0].position - Vec2{8, 5}), 0, 0.1);
        EXPECT_TRUE(driver.until([&] { return driver.simulation().hulls()[0].position.x > 3.3; }));
        driver.input("key ctrl+z");
        EXPECT_TRUE(driver.scene().sources.empty());
    }
}

}  // namespace
}  // namespace wavetank
