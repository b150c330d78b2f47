#include <gmock/gmock.h>

#include "gui/window/driver.hpp"
#include "io/files.hpp"
#include "io/image_read.hpp"

namespace wavetank {
namespace {

/// A square drum that rings at √2/2 Hz and above.
Scene ringing_box() {
    constexpr Edge rim = Edge::fixed;
    return {.tank = {.size = {4, 4}, .resolution = 48, .speed = 4, .edges = {rim, rim, rim, rim}},
            .view = {.mode = ViewMode::flat},
            .probes = {{.name = "skin", .position = {1.3, 1.1}, .predicted_frequencies = {"sqrt(0.5)"}}},
            .pokes = {{.position = {2.5, 2.3}, .radius = 0.5, .profile = Profile::gaussian}}};
}

/// Runs on to a time without drawing, and lets the plots catch up.
void run_on_to(Driver& driver, double time) {
    driver.simulation().advance(Simulation::unlimited, time);
    driver.window.session().catch_up();
    driver.window.frame(10);
}

TEST(Graphs, ASpectrumSettlesOutlastsANewSourceAndIsSaved) {
    Driver driver(ringing_box());
    const Findings& findings = driver.window.measuring().plots().findings();
    driver.window.session().set_paused(true);
    run_on_to(driver, 4);
    EXPECT_EQ(findings.comparisons.at(0).difference, "settling");
    EXPECT_EQ(findings.captions.at(0).difference, "still settling");
    for (const double time : {20, 22}) run_on_to(driver, time);
    EXPECT_THAT(findings.comparisons.at(0).difference, testing::EndsWith("%"));
    const std::size_t peaks = findings.chart.dots.size();
    EXPECT_GT(peaks, 3U);

    Scene driven = driver.scene();
    driven.sources.push_back({.name = "a", .position = {3, 3}, .frequency = 3});
    driver.window.session().edit(driven);
    run_on_to(driver, 30);
    ASSERT_TRUE(findings.chart.earlier);
    EXPECT_EQ(findings.chart.earlier->dots.size(), peaks);
    EXPECT_LT(findings.chart.home.high, 2) << "the frequencies on show are as they were";

    driver.click("plot.spectrum.export");
    EXPECT_EQ(read_image(driver.choose("graph.png")).width, 1920);
    driver.click("plot.spectrum.export_with_tank");
    driver.click("chooser.format.svg");
    driver.input("key Return");
    ASSERT_TRUE(driver.until([&] { return driver.toasts().back().text.ends_with("spectrum.svg"); }));
    const std::string svg = read_file(driver.folder / "spectrum.svg", 1U << 24U);
    EXPECT_THAT(svg.substr(0, svg.find("base64")),
                testing::AllOf(testing::HasSubstr("<image "), testing::HasSubstr(">0.707<"),
                               testing::HasSubstr(">Before the source")));
    driver.click("plots.forget");
    EXPECT_TRUE(driver.until([&] { return !findings.chart.earlier; }));
}

TEST(Graphs, TheStripOpensWithoutMovingTheTankAndIsDraggedTaller) {
    Driver driver({.tank = {.resolution = 32},
                   .view = {.mode = ViewMode::flat},
                   .objects = {{.name = "post", .center = {5, 7}}}});
    driver.window.session().set_paused(true);
    const auto height = [&] { return driver.window.interface().tank_area().height(); };
    const float whole = height();
    driver.click("tool.probe");
    driver.click_at({5, 7});
    driver.place("plot.trace");
    EXPECT_EQ(height(), whole);
    EXPECT_EQ(driver.window.measuring().plots().findings().captions.at(0).warning, "inside a wall");
    driver.move(driver.place("plot.trace"));
    const float usual = height();
    EXPECT_LT(usual, whole - 150);

    const ImVec2 grip = driver.place("plots.grip");
    driver.move(grip);
    driver.input("mousedown 1");
    driver.move({grip.x, grip.y - 120});
    driver.input("mouseup 1");
    EXPECT_NEAR(height(), usual - 120, 1);
    EXPECT_NEAR(load_preferences(driver.folder / "settings.toml").plots_height, whole - height(), 1);
}

TEST(Graphs, APulseOnAScreenGetsTheLargerPlot) {
    Scene scene = ringing_box();
    scene.probes.clear();
    scene.screens = {{.name = "line", .from = {0, 2}, .to = {4, 2}}};
    scene.sources = {{.name = "a", .position = {1, 1}, .signal = Signal::ricker}};
    Driver driver(scene);
    const auto width = [&](const char* name) { return driver.window.gui().item(name).value().width(); };
    driver.place("plot.displacement");
    EXPECT_GT(width("plot.displacement"), 2 * width("plot.intensity"));
    driver.window.session().set("source.a.signal", Value::of(std::string("sine")));
    driver.frames(1);
    EXPECT_LT(width("plot.displacement"), width("plot.intensity"));
}

TEST(Graphs, AScreenshotHasTheNotesWhileTheyAreShown) {
    Driver driver(
        {.tank = {.resolution = 32},
         .view = {.mode = ViewMode::flat},
         .notes = {{.name = "a", .shape = NoteShape::arrow, .from = {2, 5}, .to = {8, 5}, .color = {1, 0, 0}}}});
    const auto red_in_the_middle = [&] {
        driver.input("key F12");
        const Image image = read_image(driver.toasts().back().text.substr(std::string_view("Saved ").size()));
        return image.rgba.at(4 * (static_cast<std::size_t>(image.height / 2) * image.width + image.width / 2));
    };
    EXPECT_GT(red_in_the_middle(), 230);
    driver.window.post(SetSetting{"window.overlays", Value::of(false)});
    EXPECT_LT(red_in_the_middle(), 60);
}

}  // namespace
}  // namespace wavetank
