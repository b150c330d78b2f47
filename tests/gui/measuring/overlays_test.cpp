#include "gui/widgets/overlays/overlays.hpp"

#include "gui/measuring/printing.hpp"
#include "solvers/cpu/cpu_solver.hpp"

namespace wavetank {
namespace {

constexpr int backdrop = 160;

/// The overlays alone, on plain grey. The tank is 400 pixels square, in the middle.
Image overlays_of(Scene scene, PixelSize size) {
    scene.tank.resolution = 16;
    scene.view.mode = ViewMode::flat;
    const ShownSimulation simulation(scene, cpu_solver_factory(1));
    return PictureGui(1).picture(size, [&](const Gui& gui) {
        ImGui::GetBackgroundDrawList()->AddRectFilled({}, gui.size(), IM_COL32(backdrop, backdrop, backdrop, 255));
        draw_overlays(gui, {{}, gui.size()}, simulation, scene, 0, 1, {});
    });
}

int pixels_between(const Image& image, Rect rect, Range greys) {
    int count = 0;
    for_each_cell(rect, [&](int x, int y) {
        const double grey = grey_at(image, x, y);
        count += grey >= greys.low && grey <= greys.high ? 1 : 0;
    });
    return count;
}

int covered(const Image& image, Rect rect) {
    return static_cast<int>(rect.area()) - pixels_between(image, rect, {backdrop - 1, backdrop + 1});
}

TEST_F(Printing, LegendsStandInTheMarginsBesideTheTank) {
    for (const auto& [x, y] : {std::pair{200, 0}, {60, 0}, {0, 26}}) {
        const Image image = overlays_of({}, {400 + 2 * x, 400 + 2 * y});
        EXPECT_EQ(covered(image, {.x0 = x, .y0 = y, .x1 = x + 400, .y1 = y + 400}), 0) << x << " " << y;
        EXPECT_GT(covered(image, {.x0 = 0, .y0 = 0, .x1 = image.width, .y1 = image.height}), 8000) << x << " " << y;
    }
}

TEST_F(Printing, WithoutMarginsLegendsTakeTheEmptyCorners) {
    const Image image =
        overlays_of({.objects = {{.center = {9, 1}, .radius = 0.6}}, .sources = {{.position = {1, 1}}}}, {400, 400});
    EXPECT_LT(covered(image, {.x0 = 0, .y0 = 200, .x1 = 400, .y1 = 400}), 200) << "only the source's dot";
    EXPECT_GT(covered(image, {.x0 = 0, .y0 = 0, .x1 = 400, .y1 = 200}), 9000);
}

TEST_F(Printing, LabelsKeepOffEachOtherAndOffInstruments) {
    const auto tank = [](const Scene& scene) {
        return covered(overlays_of(scene, {800, 400}), {.x0 = 200, .y0 = 0, .x1 = 600, .y1 = 400});
    };
    // Whatever lay over anything else would make the area less than when they are far apart. Soft edges
    // account for a few pixels, and the smallest mark for 100.
    const auto spaced = [](double by) {
        return Scene{.probes = {{.name = "first", .position = {5, 5}}, {.name = "second", .position = {5, 5 + by}}},
                     .screens = {{.name = "screen", .from = {1, 5 - by}, .to = {5, 5 - by}}},
                     .notes = {{.text = "a label", .position = {5 + by, 5 + by}}}};
    };
    EXPECT_NEAR(tank(spaced(0.5)), tank(spaced(3)), 12);
}

TEST_F(Printing, OnPaperWhiteNotesAreDarkOnWhite) {
    const Image image = overlays_of(
        {.view = {.look = Look::paper},
         .notes = {{.shape = NoteShape::arrow, .from = {2, 8}, .to = {8, 8}}, {.text = "a label", .position = {5, 3}}}},
        {800, 400});
    EXPECT_LT(grey_at(image, 400, 80), 30);
    const Rect label{.x0 = 380, .y0 = 272, .x1 = 420, .y1 = 288};
    EXPECT_GT(pixels_between(image, label, {0, 100}), 30);
    EXPECT_GT(pixels_between(image, label, {240, 256}), 350);
}

}  // namespace
}  // namespace wavetank
