#include <gmock/gmock.h>

#include "gui/window/driver.hpp"
#include "scene/toml/load.hpp"

namespace wavetank {
namespace {

TEST(Experiments, FireShowsOnlyForBurstsAndFiresOneSourceOrAll) {
    Driver driver(parse_scene(R"(tank.resolution = 32
        view.mode = "flat"
        source = [{name = "a", position = [3, 5], frequency = 0.3}, {name = "b", position = [7, 5], frequency = 0.3}])"));
    EXPECT_FALSE(driver.window.gui().item("fire"));
    for (const char* key : {"source.a.signal", "source.b.signal"})
        driver.window.session().set(key, Value::of(std::string("hump")));
    driver.click("fire");
    driver.click("fire.b");
    driver.input("key x");
    EXPECT_EQ(driver.scene().sources[0].shots, 2);
    EXPECT_EQ(driver.scene().sources[1].shots, 3);
}

}  // namespace
}  // namespace wavetank
