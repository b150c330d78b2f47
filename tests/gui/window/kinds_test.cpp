#include <gmock/gmock.h>

#include "gui/window/driver.hpp"

namespace wavetank {
namespace {

TEST(KindsWindow, NewOffersLightWhoseSourceTakesAWavelengthInAnyUnit) {
    Driver driver({.tank = {.resolution = 32}});
    driver.input("key ctrl+n");
    driver.click("new.light");
    driver.input("key space l");
    driver.click_at({1e-6, 4e-6});
    EXPECT_FALSE(driver.window.gui().item("new.light") || driver.window.gui().item("tool.boat"));
    driver.type("source.wave.wavelength", "0.5 um");
    EXPECT_EQ(driver.scene().sources.at(0).wavelength, 500e-9);
    driver.type("source.wave.frequency", "480");  // over THz
    EXPECT_EQ(driver.scene().sources.at(0).frequency, 480e12);
    driver.type("source.wave.amplitude", "2 Pa");
    EXPECT_THAT(driver.toasts().at(0).text, testing::HasSubstr(R"(in V/m, and "Pa")"));
}

TEST(KindsWindow, ALeapInSizeOrSpeedOffersWhatItNeeds) {
    Driver driver({.tank = {.resolution = 32},
                   .view = {.mode = ViewMode::flat},
                   .sources = {{.name = "s", .position = {4, 5}, .frequency = 0.25}}});
    driver.click("tab.tank");
    driver.type("tank.width", "20 um");
    driver.click("toast0.offer");
    EXPECT_EQ(driver.scene().sources[0].position, (Vec2{8e-6, 10e-6}));
    EXPECT_LT(driver.window.session().time(), 1e-4);
    driver.input("key ctrl+z");
    EXPECT_FALSE(driver.window.session().modified());

    driver.click("tab.waves");
    driver.type("tank.speed", "1.5 km/s");
    driver.click("toast0.offer");
    EXPECT_EQ(driver.scene().view.time_scale, 1e-3);
}

}  // namespace
}  // namespace wavetank
