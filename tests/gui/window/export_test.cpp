#include <gmock/gmock.h>

#include "gui/window/driver.hpp"
#include "io/files.hpp"
#include "scene/import/open.hpp"
#include "scene/toml/load.hpp"

namespace wavetank {
namespace {

namespace fs = std::filesystem;

Scene export_scene() {
    return {.tank = {.size = {12, 8}, .resolution = 96},
            .view = {.mode = ViewMode::flat},
            .rain = {.rate = 8, .radius = 0.3},
            .sources = {{.name = "a", .position = {3, 3}, .frequency = 0.5}}};
}

std::vector<fs::path> captured(Driver& driver, std::string_view extension) {
    std::vector<fs::path> files;
    std::error_code none_yet;
    for (const fs::directory_entry& entry : fs::directory_iterator(driver.folder / "captures", none_yet)) {
        if (entry.path().extension() == extension) files.push_back(entry.path());
    }
    return files;
}

std::string file_bytes(const fs::path& file) {
    return read_file(file, 1U << 24U);
}

TEST(Export, ATakeReplaysWhatTheMouseAndThePanelDid) {
    Driver driver(export_scene());
    driver.input("key F8");
    ASSERT_TRUE(driver.window.exporter().taking());
    const ImVec2 from = driver.shown_at({4, 4});
    const ImVec2 to = driver.shown_at({9, 5});
    driver.input(
        fmt::format("mousemove {:.0f} {:.0f} mousedown 1 mousemove {:.0f} {:.0f}", from.x, from.y, to.x, to.y));
    driver.input("mouseup 1 click 4 key space click 1");
    driver.type("tank.speed", "1.7");
    driver.move(from);
    driver.input("click 1 key space");
    driver.frames(5);
    driver.click(button_name(Action::take));
    ASSERT_FALSE(driver.window.exporter().taking());

    const std::vector<fs::path> files = captured(driver, ".toml");
    ASSERT_EQ(files.size(), 1);
    const Scene take = load_scene(files[0].string());
    EXPECT_GT(take.pokes.size(), 10);
    Simulation replay(take, driver.window.solvers());
    replay.advance(driver.simulation().steps());
    EXPECT_EQ(replay.scene().tank.speed, 1.7);
    EXPECT_GT(replay.scene().view.zoom, 1);
    EXPECT_TRUE(replay.field(replay.problem().grid.tank()).values == driver.field().values);
}

TEST(Export, ATakeIsSavedWhateverEndsIt) {
    Driver driver(export_scene());
    driver.input("key F8");
    driver.input("key r");
    EXPECT_EQ(captured(driver, ".toml").size(), 1);
    driver.input("key F8");
    Scene edited = driver.scene();
    edited.sources.clear();
    driver.window.session().edit(edited);
    driver.frames(1);
    EXPECT_EQ(captured(driver, ".toml").size(), 2);
    EXPECT_THAT(driver.toasts(),
                testing::Contains(testing::Field(&Toasts::Toast::text, testing::HasSubstr("deleting"))));
    driver.input("key F8");
    driver.window.open(export_scene());
    EXPECT_EQ(captured(driver, ".toml").size(), 3);
}

TEST(Export, TheTurntableKeepsPaceWithTheWave) {
    Scene scene = export_scene();
    scene.view = {.azimuth = 0, .turntable = 30, .time_scale = 2};
    Driver driver(scene);
    EXPECT_GT(driver.scene().view.azimuth, 0);
    EXPECT_NEAR(driver.scene().view.azimuth, 15 * driver.window.session().time(), 1e-9);
    EXPECT_FALSE(driver.window.session().modified());
}

TEST(Export, TheDialogShowsTheFrameAndTheLookTabMovesTheCamera) {
    Driver driver(export_scene());
    driver.input("key space key ctrl+e");
    driver.place("export.framing");
    driver.click("export.aspect.9:16");
    driver.click("export.fit.fill");
    driver.click("export.preset.loop");
    const ExportForm& form = driver.window.exporter().dialog().form();
    EXPECT_EQ(std::pair(form.width, form.height), std::pair(2160, 3840));
    EXPECT_EQ(driver.scene().view.fit, Fit::fill);
    driver.click("export.close");

    driver.click("tab.look");
    driver.click("view.colormap");
    driver.click("view.colormap.own");
    driver.click("view.colormap.add");
    EXPECT_EQ(driver.scene().view.colormap.colors.size(), 4);
    driver.click("camera.add");
    driver.window.session().set("view.zoom", Value::of(3.0));
    driver.click("camera.add");
    Simulation replay(driver.window.session().document(), driver.window.solvers());
    EXPECT_EQ(replay.scene().view.zoom, 1);
    replay.advance(Simulation::unlimited, 1);
    EXPECT_NEAR(replay.scene().view.zoom, 2 - std::cos(pi * replay.time() / 4), 1e-9);
}

TEST(Export, TheFirstTabShowsEachSettingOnce) {
    Scene scene = export_scene();
    scene.sliders = {{.key = "tank.damping"}, {.key = "source.1.frequency"}};
    Driver driver(scene);
    for (const char* name : {"pinned.tank.damping", "tank.speed", "tank.resolution", "finger.strength"})
        EXPECT_TRUE(driver.window.gui().item(name)) << name;
    for (const char* name : {"tank.damping", "source.a.frequency"})
        EXPECT_FALSE(driver.window.gui().item(name)) << name;
}

TEST(Export, AScreenshotOpensAsItsScene) {
    Scene scene = export_scene();
    scene.title = "Ondes à λ/2 \"%s\"";
    Driver driver(scene);
    driver.window.session().set("source.a.frequency", Value::of(0.7));
    driver.input("key F12");
    const std::vector<fs::path> files = captured(driver, ".png");
    ASSERT_EQ(files.size(), 1);
    Scene opened = open_scene(files[0].string()).scene;
    opened.folder = {};
    EXPECT_TRUE(opened == driver.window.session().document());
}

TEST(Export, TheDialogGivesTheFramesOfRender) {
    Driver driver(export_scene());
    ExportDialog& dialog = driver.window.exporter().dialog();
    dialog.form() = {.format = ExportForm::Format::frames, .width = 200, .height = 150, .duration = 0.3, .fps = 10};
    driver.input("key ctrl+e");
    driver.click("export.overlays");
    driver.click("export.start");
    driver.place("chooser.name");
    ASSERT_TRUE(driver.until([] { return ImGui::GetIO().WantTextInput; }));
    driver.input(fmt::format("type --delay 0 -- '{}'", (driver.folder / "dialog").string()));
    driver.frames(3);
    driver.click("chooser.accept");
    ASSERT_TRUE(driver.until([&] { return fs::exists(driver.folder / "dialog/00002.png") && !dialog.working(); }));
    EXPECT_FALSE(driver.window.session().paused());

    // In one go, as `render` does it.
    RenderJob job(export_scene(),
                  {.output = driver.folder / "render/%05d.png",
                   .size = PixelSize{200, 150},
                   .duration = 0.3,
                   .fps = 10,
                   .overlays = true},
                  driver.window.device(), solver_factory({}, driver.window.device()));
    while (!job.work()) {
    }
    for (const char* name : {"00000.png", "00002.png"}) {
        EXPECT_TRUE(file_bytes(driver.folder / "dialog" / name) == file_bytes(driver.folder / "render" / name)) << name;
    }
}

TEST(Export, ACancelledExportLeavesTheOlderFile) {
    Driver driver(export_scene());
    const fs::path file = driver.folder.write("old.mp4", "older");
    ExportDialog& dialog = driver.window.exporter().dialog();
    dialog.form() = {.width = 64, .height = 48, .duration = 1e5};
    dialog.start(file);
    driver.frames(3);
    driver.click("export.cancel");
    EXPECT_FALSE(dialog.working());
    EXPECT_THAT(driver.toasts().back().text, testing::HasSubstr("cancelled"));
    EXPECT_EQ(file_bytes(file), "older");
    EXPECT_THAT(driver.folder.contents(), testing::ElementsAre("old.mp4"));
}

}  // namespace
}  // namespace wavetank
