// The lesson of docs/lesson.md, from an empty tank, with real input alone.
#include <gmock/gmock.h>

#include "gui/window/driver.hpp"
#include "io/files.hpp"
#include "io/npy.hpp"

namespace wavetank {
namespace {

/// The first fringe beside the central one: where it is measured, and where the paths differ by a wavelength.
std::pair<double, double> first_fringe(Driver& driver) {
    driver.window.toasts().dismiss_all();
    driver.input("key k");
    EXPECT_TRUE(driver.until([&] { return !driver.window.measuring().skipping(); }));
    driver.frames(6);
    const std::vector<Comparison>& rows = driver.window.measuring().plots().findings().comparisons;
    const double measured = rows.at(rows.size() / 2 + 1).match.measured.value().place;

    const Scene& scene = driver.scene();
    const double distance = scene.screens.at(0).from.x - scene.objects.at(0).from.x;
    const double half_wave = scene.tank.speed / scene.sources.at(0).frequency / 2;
    const double half_spacing = scene.objects.at(0).spacing / 2;
    return {measured,
            half_wave * std::sqrt(1 + distance * distance / (half_spacing * half_spacing - half_wave * half_wave))};
}

TEST(Lesson, BuildMeasureUndoSaveReopenAndExport) {
    Driver driver({.tank = {.resolution = 32}});
    driver.input("key ctrl+n");
    driver.input("key space");
    const Vec2 size = driver.scene().tank.size;
    for (const auto& [tool, share] : {std::pair{"tool.wave", 0.06}, {"tool.slits", 0.2}, {"tool.screen", 0.9}}) {
        driver.click(tool);
        driver.click_at({share * size.x, size.y / 2});
    }
    driver.click("tab.measure");
    driver.click("theory.slits");
    const auto [near, near_theory] = first_fringe(driver);
    EXPECT_NEAR(near, near_theory, 0.05 * near_theory);

    const Scene built = driver.scene();
    const Object& slits = built.objects.at(0);
    driver.click_at({slits.from.x, 0.8 * size.y});
    const Vec2 handle = driver.window.editor().handles(driver.window.editor().pointer().value().reach).at(3).at;
    driver.drag(handle, handle + Vec2{0, slits.spacing / 4});
    EXPECT_NEAR(driver.scene().objects.at(0).spacing, 1.5 * slits.spacing, 0.06 * slits.spacing);
    const auto [apart, apart_theory] = first_fringe(driver);
    EXPECT_NEAR(apart, apart_theory, 0.05 * apart_theory);
    EXPECT_LT(apart, 0.75 * near);

    const double energy = driver.simulation().read().energy;
    driver.input("key ctrl+z");
    EXPECT_TRUE(driver.scene() == built);
    EXPECT_NEAR(driver.simulation().read().energy, energy, 0.1 * energy);

    driver.input("key ctrl+s");
    const std::filesystem::path file = driver.choose("my slits, \"1\".toml");
    EXPECT_FALSE(driver.window.session().modified());
    driver.input("key ctrl+n");
    EXPECT_TRUE(driver.scene().objects.empty());
    driver.input("key ctrl+o");
    driver.choose(file.filename().string());
    Scene reopened = driver.scene();
    reopened.folder = built.folder;
    EXPECT_TRUE(reopened == built);

    driver.input("key space");
    EXPECT_NEAR(first_fringe(driver).first, near, 0.01 * near);
    driver.click("plot.intensity.export");
    EXPECT_THAT(read_file(driver.choose("fringes.csv"), 1U << 20U),
                testing::StartsWith("s,intensity,predicted_intensity\n"));
    driver.input("key ctrl+shift+e");
    EXPECT_EQ(read_npy(driver.choose("field.npy")).values, driver.field().values);
}

}  // namespace
}  // namespace wavetank
