// The time bar and the presenter's controls, with real input.
#include <gmock/gmock.h>

#include "gui/window/driver.hpp"
#include "scene/toml/load.hpp"

namespace wavetank {
namespace {

constexpr std::string_view probed_tank = R"(tank = {size = [8, 6], resolution = 48}
view = {mode = "flat", time_scale = 4}
source = [{position = [2, 3], frequency = 0.5}]
probe = [{position = [5, 3], predicted_frequencies = ["0.5"]}]
)";

TEST(TimeBar, GoesBackOverAPokeAndThePlotsFollow) {
    Driver driver(parse_scene(probed_tank));
    Session& session = driver.window.session();
    const ProbeLog& log = driver.window.measuring().plots().log();
    driver.frames(8);
    driver.click_at({6, 4});
    driver.input("key space");
    driver.input("key period");
    const Patch latest = driver.field();
    const std::int64_t steps = driver.simulation().steps();
    const double end = session.time();
    const double energy = driver.window.readouts().energies.back();

    driver.input("key comma");
    EXPECT_EQ(driver.simulation().steps(), steps - 1);
    driver.click("time.track", 0.3F);
    EXPECT_NEAR(session.time(), 0.3 * end, 0.05 * end);
    EXPECT_TRUE(session.paused());
    EXPECT_EQ(std::ssize(log.times(log.all())), driver.simulation().steps());
    EXPECT_LT(driver.window.readouts().energies.back(), energy / 2);

    driver.click("time.latest");
    EXPECT_EQ(driver.field().values, latest.values);
    EXPECT_EQ(std::ssize(log.times(log.all())), steps);

    driver.click("time.loop");
    const double start = session.time();
    driver.frames(2);
    EXPECT_NEAR(session.time() - start, 2 * Driver::frame_time, 1e-9);  // a quarter of the scene's pace
    driver.click_at({6, 2});
    EXPECT_FALSE(session.loop() || session.rewound());
    EXPECT_LT(session.past().end().step, steps);
    EXPECT_EQ(std::ssize(log.times(log.all())), driver.simulation().steps());
}

TEST(TimeBar, APresenterHasControlsAndCanWithholdTheTheory) {
    const TempDir lesson;
    for (const char* name : {"1.toml", "3.toml", "4.toml"}) lesson.write(name, std::string(probed_tank));
    Driver driver(parse_scene(probed_tank), {.origin = lesson.write("2.toml", std::string(probed_tank)).string()});
    const auto theories = [&] { return driver.window.measuring().plots().findings().comparisons.size(); };
    driver.input("key F5");
    EXPECT_GE(driver.window.interface().tank_area().width(), 0.7F * driver.window.gui().size().x);
    EXPECT_EQ(driver.window.documents().page().value().number, 2U);
    EXPECT_EQ(driver.window.documents().page().value().count, 4U);
    driver.click("time.play");
    EXPECT_TRUE(driver.window.session().paused());
    driver.click("time.restart");
    EXPECT_EQ(driver.window.session().time(), 0);

    EXPECT_TRUE(driver.until([&] { return theories() == 1; }));
    driver.click("present.theory");
    EXPECT_TRUE(driver.until([&] { return theories() == 0; }));
    driver.input("key F6");
    EXPECT_TRUE(driver.until([&] { return theories() == 1; }));
    driver.click("page.next");
    EXPECT_EQ(driver.window.documents().page().value().number, 3U);
    EXPECT_TRUE(driver.window.interface().theory_hidden());
    driver.click("present.end");
    EXPECT_FALSE(driver.window.interface().presenting() || driver.window.interface().theory_hidden());
}

}  // namespace
}  // namespace wavetank
