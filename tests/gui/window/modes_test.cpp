#include <cmath>

#include "gui/window/driver.hpp"
#include "io/image_read.hpp"

namespace wavetank {
namespace {

/// A box of 4 m by 3 m drawn in open water, with a source in it.
Scene drawn_box() {
    constexpr Edge open = Edge::absorbing;
    return {.tank = {.size = {6, 5}, .resolution = 60, .edges = {open, open, open, open}},
            .view = {.mode = ViewMode::flat},
            .objects = {{.name = "box",
                         .shape = Shape::rectangle,
                         .center = {3, 2.5},
                         .size = {4.2, 3.2},
                         .outline = true,
                         .thickness = 0.2}},
            .sources = {{.name = "noise", .position = {2, 2}}}};
}

/// As frames would, without drawing them.
void play_unseen(Driver& driver, int frames) {
    for (int n = 0; n < frames; ++n) {
        driver.window.session().let_pass(Driver::frame_time);
        driver.window.session().play(infinity);
        driver.window.modes().update(Driver::frame_time);
    }
}

TEST(ModesPanel, ListsSwingsGathersSandDrivesAndGoesStale) {
    Driver driver(drawn_box());
    const ModesPanel& panel = driver.window.modes();
    Session& session = driver.window.session();
    driver.click("tab.measure");
    driver.click("modes.find");
    ASSERT_TRUE(driver.until([&] { return panel.modes() != nullptr; }));
    driver.frames(3);
    const double second = std::hypot(2 / 4.0, 1 / 3.0) / 2;
    EXPECT_NEAR(panel.modes()->list.at(1).frequency / second, 1, 2e-3);

    // The error falls as the square of the cell, so halving that takes three quarters of it away.
    driver.click("modes.finer");
    ASSERT_TRUE(driver.until([&] { return !panel.changes().empty(); }));
    EXPECT_NEAR(panel.changes()[1] / (second / panel.modes()->list.at(1).frequency - 1), 0.75, 0.01);

    // The second mode has a nodal line at x = 3. The source would spoil it.
    driver.click("modes.2");
    driver.click("modes.sand");
    play_unseen(driver, 150);
    EXPECT_NEAR(std::abs(session.value_at({2, 2.5})), std::abs(std::cos(2 * pi * second * driver.simulation().time())),
                0.02);
    EXPECT_NEAR(session.value_at({3, 2.2}), 0, 1e-3);
    EXPECT_FALSE(session.modified());
    double on_line = 0;
    for (const Sand::Grain& grain : panel.sand()->grains()) {
        const Vec2 at = panel.sand()->grid().center(0, 0) + grain.place * 0.1;
        ASSERT_TRUE(at.x > 1 && at.x < 5 && at.y > 1 && at.y < 4);
        EXPECT_LT(std::abs(std::sin(pi * (at.x - 1) / 2) * std::sin(pi * (at.y - 1) / 3)), 0.15);
        on_line += std::abs(at.x - 3) < 0.1 ? 1 : 0;
    }
    EXPECT_GT(on_line / static_cast<double>(panel.sand()->grains().size()), 0.15);
    driver.input("key F12");
    const Image shot = read_image(driver.toasts().back().text.substr(std::string_view("Saved ").size()));
    EXPECT_FALSE(std::ranges::search(shot.rgba, std::array<std::uint8_t, 3>{246, 222, 160}).empty())
        << "the sand is in a screenshot";
    driver.click("modes.sand");

    driver.click("modes.drive");
    ASSERT_EQ(session.document().sources.size(), 2U);
    EXPECT_EQ(session.document().sources[0].amplitude, 1);
    play_unseen(driver, 300);
    const double energy = driver.simulation().read().energy;
    play_unseen(driver, 300);
    EXPECT_GT(driver.simulation().read().energy, 3.5 * energy);  // only at resonance does it grow as t²
    EXPECT_FALSE(panel.stale());

    driver.window.restart();
    EXPECT_EQ(driver.scene().sources[0].amplitude, 1);
    session.set("object.box.size.x", Value::of(3.2));
    driver.frames(2);
    EXPECT_TRUE(panel.stale());
    driver.click("modes.find");
    ASSERT_TRUE(driver.until([&] { return !panel.stale(); }));
    EXPECT_EQ(panel.modes()->list.at(1).degeneracy, 2);
}

TEST(ModesPanel, ASearchCanBeCancelled) {
    Driver driver(
        {.tank = {.wave = WaveType::water, .depth = {.formula = "1 + x/10"}}, .view = {.mode = ViewMode::flat}});
    driver.window.session().set_paused(true);
    driver.click("tab.measure");
    driver.click("modes.find");
    EXPECT_TRUE(driver.window.modes().searching());
    driver.click("modes.cancel");
    EXPECT_FALSE(driver.window.modes().searching());
    EXPECT_EQ(driver.window.modes().modes(), nullptr);
    EXPECT_TRUE(driver.toasts().empty());
}

}  // namespace
}  // namespace wavetank
