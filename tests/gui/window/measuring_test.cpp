#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "gui/window/driver.hpp"
#include "io/files.hpp"
#include "io/npy.hpp"
#include "measure/spectrum.hpp"

namespace wavetank {
namespace {

constexpr const char* awkward_name = "=a, \"b\" %s##c";

Scene two_slits() {
    constexpr Edge open = Edge::absorbing;
    return {
        .tank = {.size = {8, 8}, .resolution = 128, .edges = {open, open, open, open}},
        .view = {.mode = ViewMode::flat},
        .objects =
            {{.name = "bar", .shape = Shape::slits, .from = {1.5, 0}, .to = {1.5, 8}, .width = 0.4, .spacing = 2.5}},
        .sources = {{.name = "wave", .shape = SourceShape::line, .from = {0.5, 0}, .to = {0.5, 8}}},
        .probes = {{.name = awkward_name, .position = {6, 4}, .predicted_frequencies = {"source.wave.frequency"}}},
        .screens = {{.name = "wall", .from = {7, 0.2}, .to = {7, 7.8}}}};
}

void skip_to_steady(Driver& driver) {
    driver.window.toasts().dismiss_all();
    driver.click("steady");
    ASSERT_TRUE(driver.until([&] { return !driver.toasts().empty(); }));
    EXPECT_THAT(driver.toasts().back().text, testing::StartsWith("Steady at"));
    driver.frames(4);
}

TEST(Measuring, FringesAgreeWithTheoryAndFollowTheSlits) {
    Driver driver(two_slits());
    Plots& plots = driver.window.measuring().plots();
    driver.input("key space");
    driver.click("tab.measure");
    driver.click("theory.slits");
    double before = infinity;
    for (const double spacing : {2.5, 3.2}) {
        driver.window.session().set("object.bar.spacing", Value::of(spacing));
        skip_to_steady(driver);
        ASSERT_TRUE(driver.until([&] { return plots.findings().comparisons.size() >= 3; }));
        const std::vector<Comparison>& rows = plots.findings().comparisons;
        const Match first_order = rows.at(rows.size() / 2 + 1).match;
        EXPECT_NEAR(first_order.measured.value().place, first_order.predicted, 0.03 * first_order.predicted);
        EXPECT_LT(first_order.predicted, 0.9 * std::exchange(before, first_order.predicted));
    }
    driver.click("plot.intensity.export");
    EXPECT_THAT(read_file(driver.choose("fringes.csv"), 1U << 20U),
                testing::StartsWith("s,intensity,predicted_intensity\n-3.8,"));

    driver.input("key ctrl+shift+e");
    EXPECT_EQ(read_npy(driver.choose("u.npy")).values, driver.field().values);

    Scene without = driver.scene();
    without.objects.clear();
    driver.window.session().edit(without);
    EXPECT_TRUE(driver.until([&] { return plots.findings().complaint.find("\"bar\"") != std::string::npos; }));
    driver.click("plots.choose");
    driver.click("plots.choose.probes");
    EXPECT_TRUE(driver.until([&] { return driver.window.gui().item("plot.spectrum").has_value(); }));
}

TEST(Measuring, AProbeIsPlottedZoomedExportedAndHeard) {
    Scene scene = two_slits();
    scene.screens.clear();
    Driver driver(scene);
    MeasuringTools& measuring = driver.window.measuring();
    driver.input("key space");
    driver.click("tab.measure");
    driver.click("stopwatch.run");
    const double start = driver.window.session().time();
    skip_to_steady(driver);
    EXPECT_DOUBLE_EQ(measuring.timer().reading(driver.window.session().time()), driver.window.session().time() - start);
    EXPECT_TRUE(driver.until([&] { return measuring.plots().findings().captions.at(0).reading == "1.000 Hz"; }));

    driver.move(driver.place("plot.trace"));
    driver.input("click 4");
    const Range zoom = measuring.plots().plot(Plots::Side::wave).zoom().value();
    EXPECT_NEAR(zoom.high - zoom.low, 0.8 * 16, 1e-6);
    driver.click("plot.trace.fit");
    EXPECT_FALSE(measuring.plots().plot(Plots::Side::wave).zoom());
    driver.click("plot.trace.export");
    const std::string text = read_file(driver.choose("trace.csv"), 1U << 20U);
    EXPECT_THAT(text, testing::StartsWith("time,\"'=a, \"\"b\"\" %s##c\"\n0,0\n"));
    EXPECT_EQ(std::ranges::count(text, '\n'), 1 + driver.simulation().steps());

    const std::string listen = std::string("listen.") + awkward_name;
    setenv("SDL_AUDIODRIVER", "none-such", 1);
    driver.click(listen);
    EXPECT_THAT(driver.toasts().back().text, testing::HasSubstr("no sound device"));
    const std::filesystem::path raw = driver.folder / "sound.raw";
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", raw.c_str(), 1);
    driver.input("key space");
    driver.click(listen);
    ASSERT_TRUE(measuring.listening());
    std::vector<float> sound(Chord::rate / 4);
    const std::size_t bytes = sound.size() * sizeof(float);
    const std::uintmax_t so_far = std::filesystem::file_size(raw);
    ASSERT_TRUE(driver.until([&] { return std::filesystem::file_size(raw) > so_far + 2 * bytes; }));
    std::memcpy(sound.data(), read_file(raw, 1U << 28U).data() + so_far + bytes, bytes);
    std::vector<double> times(sound.size());
    for (std::size_t n = 0; n < times.size(); ++n) times[n] = static_cast<double>(n) / Chord::rate;
    const Peak note = highest_of(spectrum_of(times, sound).peaks).value();
    EXPECT_NEAR(note.place, 256, 1);
    EXPECT_GT(note.height, 0.2);

    const float height = driver.window.interface().tank_area().height();
    driver.input("key F2 key d");
    EXPECT_GT(driver.window.interface().tank_area().height(), height);
    EXPECT_EQ(driver.scene().view.display, Display::intensity);
}

}  // namespace
}  // namespace wavetank
