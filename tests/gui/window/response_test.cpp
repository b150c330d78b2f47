#include <gmock/gmock.h>

#include <cmath>

#include "gui/window/driver.hpp"
#include "io/files.hpp"
#include "scene/toml/load.hpp"

namespace wavetank {
namespace {

/// A plane wave of 1 Hz and 1 m meets a slab of index 1.5 and 0.5 m.
Scene slab_in_a_channel() {
    return parse_scene(R"(view.mode = "flat"
        tank = {size = [4, 0.4], resolution = 80, speed = 1, edges = {left = "absorbing", right = "absorbing"}}
        object = [{name = "slab", shape = "rectangle", center = [2, 0.2], size = [0.5, 1], material = "medium", index = 1.5}]
        source = [{shape = "line", from = [0.5, 0], to = [0.5, 0.4], frequency = 1}]
        screen = [{name = "behind", from = [3, 0], to = [3, 0.4]}])");
}

/// By Airy's sum.
double through_the_slab(double frequency) {
    return 1 / (1 + std::pow((1.5 - 1 / 1.5) / 2 * std::sin(2 * pi * frequency * 1.5 * 0.5), 2));
}

double miss_of(const Chart& chart, const Curve& curve) {
    double miss = 0;
    for (std::size_t n = 0; n < chart.x.size(); ++n)
        miss = std::max(miss, std::abs(curve.values.at(n) - through_the_slab(chart.x[n])));
    return miss;
}

TEST(ResponsePanel, PlotsChecksAndSavesATransmissionWhichGoesOutOfDate) {
    using enum ResponseKind;
    Driver driver(slab_in_a_channel());
    Session& session = driver.window.session();
    const ResponsePanel& panel = driver.window.measuring().responses();
    const auto finish = [&] { return driver.until([&] { return !panel.measuring(); }) && panel.error().empty(); };
    session.set_paused(true);
    driver.click("tab.measure");
    driver.click("response.transmission");
    driver.type("response.band.y", "1.25 Hz");
    ASSERT_TRUE(finish()) << panel.error();
    driver.click("response.finer");
    ASSERT_TRUE(finish()) << panel.error();
    const Chart& chart = panel.response(transmission)->findings.chart;
    EXPECT_DOUBLE_EQ(chart.x.back(), 1.25);
    EXPECT_LT(miss_of(chart, chart.curves.at(0)), 0.012);
    EXPECT_LT(miss_of(chart, chart.curves.at(1)), 0.4 * miss_of(chart, chart.curves.at(0)));

    driver.click("plot.transmission.export");
    EXPECT_THAT(read_file(driver.choose("t.csv"), 1U << 20U), testing::StartsWith("frequency,behind\n"));
    driver.click("plot.transmission.decibels");
    driver.click("plot.transmission.export");
    EXPECT_THAT(read_file(driver.choose("t.svg"), 1U << 20U),
                testing::AllOf(testing::HasSubstr(">Transmission (dB)<"), testing::HasSubstr(">Finer grid: ")));

    session.set("object.slab.color", Value::of(std::string("#ff0000")));
    driver.frames(1);
    EXPECT_FALSE(panel.stale(transmission));
    session.set("tank.resolution", Value::of(160.0));
    driver.frames(1);
    EXPECT_TRUE(panel.stale(transmission));

    // A line source of amplitude 1 sends a wave of that amplitude, whose power is ω²/2c for each metre of front.
    driver.click("response.power");
    ASSERT_TRUE(finish()) << panel.error();
    EXPECT_NEAR(panel.response(power)->powers.at(0).power / (0.4 * 2 * pi * pi * through_the_slab(1)), 1, 0.02);
    session.set("screen.behind.from.x", Value::of(3.5));
    driver.frames(1);
    EXPECT_TRUE(panel.stale(power));
}

TEST(ResponsePanel, SaysWhyItCannotMeasureAndCanBeCancelledOrLeft) {
    Driver driver(parse_scene(R"(view.mode = "flat"
        tank = {resolution = 600, edges = "fixed"}
        source = [{position = [2, 3], frequency = 1}]
        screen = [{from = [5, 0], to = [5, 5]}])"));
    const ResponsePanel& panel = driver.window.measuring().responses();
    driver.window.session().set_paused(true);
    driver.click("tab.measure");
    driver.click("response.far_field");
    ASSERT_TRUE(driver.until([&] { return !panel.error().empty(); }));
    EXPECT_THAT(panel.error(), testing::HasSubstr("closed"));

    driver.window.session().set("tank.damping", Value::of(0.01));
    driver.click("response.power");
    driver.click("response.cancel");
    EXPECT_FALSE(panel.measuring());
    EXPECT_EQ(panel.error(), "");
    EXPECT_EQ(panel.response(ResponseKind::power), nullptr);
    driver.click("response.measure");
    EXPECT_TRUE(panel.measuring()) << "and the window closes while it does";
}

TEST(GatherPlot, ShowsAPulseRunAlongTheLineAndGoesBackInTime) {
    Driver driver(parse_scene(R"(view.mode = "flat"
        tank = {size = [6, 0.5], resolution = 240, speed = 2, edges = {left = "absorbing", right = "absorbing"}}
        source = [{shape = "line", from = [0.5, 0], to = [0.5, 0.5], signal = "ricker", frequency = 2}]
        probe = [{name = "row", shape = "line", from = [1, 0.25], to = [5, 0.25], count = 300}])"));
    Session& session = driver.window.session();
    const Chart& chart = driver.window.measuring().plots().chart(Plots::Side::wave);
    const auto arrival = [&](double distance) {
        double best = 0.1;
        for (int n = 0; n < 1500; ++n) {
            const double time = n * 0.002;
            if (std::abs(chart.gather->at(time, distance)) > std::abs(chart.gather->at(best, distance))) best = time;
        }
        return best;
    };
    session.let_pass(3);
    session.play(infinity);
    session.set_paused(true);
    driver.place("plot.gather");
    driver.window.frame(10);
    EXPECT_NEAR(arrival(3.5) - arrival(0.5), 1.5, 0.01);

    driver.click("plot.gather.export");
    const std::string table = read_file(driver.choose("g.csv"), 1U << 24U);
    EXPECT_THAT(table.substr(0, table.find('\n')),
                testing::AllOf(testing::StartsWith("time,row.1,row.2,"), testing::EndsWith(",row.300")));

    const double early = arrival(0.1);

    session.seek(1.5);
    session.play(infinity);
    driver.window.frame(10);
    EXPECT_NEAR(arrival(0.1), early, 0.005);
    EXPECT_TRUE(std::isnan(chart.gather->at(1.6, 0.5)));
}

}  // namespace
}  // namespace wavetank
