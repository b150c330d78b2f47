#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "gui/panels/documents/catalogue.hpp"
#include "gui/window/driver.hpp"
#include "io/files.hpp"
#include "io/image.hpp"
#include "scene/toml/load.hpp"

namespace wavetank {
namespace {

std::string lesson_text(double speed) {
    return fmt::format(
        "[tank]\nresolution = 64\nspeed = {}\n[view]\nmode = \"flat\"\n[[poke]]\nposition = [5, 5]\nradius = 0.6\n"
        "[[slider]]\nkey = \"tank.damping\"\n",
        speed);
}

/// A window that has 1.toml open.
class Files : public testing::Test {
protected:
    /// Frames far enough apart for a file to be noticed and for work to be kept.
    void settle() {
        for (int n = 0; n < 3; ++n) driver.window.frame(0.6);
    }
    void enter(const std::string& text) {
        driver.input(fmt::format("type --delay 0 --args 1 -- '{}' key Return", text));
    }
    void damp() { session().set("tank.damping", Value::of(0.25)); }
    [[nodiscard]] Session& session() { return driver.window.session(); }
    [[nodiscard]] bool shows(std::string_view name) { return driver.window.gui().item(name).has_value(); }
    [[nodiscard]] const SceneOrigin& origin() { return driver.window.documents().origin(); }

    TempDir home;
    std::filesystem::path file = home.write("1.toml", lesson_text(1));
    Driver driver{load_scene(file.string()), {file.string(), home / "config"}};
};

TEST_F(Files, TheChooserSavesUnderATypedPathAsksBeforeReplacingAndOpensByDoubleClick) {
    damp();
    driver.input("key ctrl+shift+s");
    enter((home / "50% ##a, b").string());
    const std::filesystem::path odd = home / "50% ##a, b.toml";
    ASSERT_TRUE(driver.until([&] { return exists(odd); }));
    EXPECT_TRUE(load_scene(odd.string()) == session().document());
    EXPECT_FALSE(session().modified());

    driver.input("key ctrl+shift+s");
    enter("1");
    ASSERT_TRUE(driver.until([&] { return shows("chooser.note"); }));
    driver.input("key Escape");
    EXPECT_EQ(read_file(file, 1000), lesson_text(1));
    driver.click("chooser.new_folder");
    enter("week 2");
    ASSERT_TRUE(driver.until([&] { return is_directory(home / "week 2"); }));
    driver.click("chooser.accept");
    EXPECT_EQ(origin().file, home / "week 2/1.toml");

    driver.input("key ctrl+o");
    driver.click("chooser.up");
    driver.move(driver.place("chooser.entry.1.toml"));
    ImGui::GetIO().MouseDoubleClickTime = 60;  // however slow the frames are
    driver.input("click 1");
    driver.input("click 1");
    EXPECT_EQ(origin().file, file);
    driver.click("file");
    driver.click("menu.recent2");
    EXPECT_EQ(origin().file, odd);
}

TEST_F(Files, UnsavedWorkIsAskedAboutAndOutlivesAFileThatFailsToOpen) {
    damp();
    driver.input("key ctrl+o");
    enter(home.write("bad.toml", "[tank]\nsped = 2\n").string());
    ASSERT_TRUE(driver.until([&] { return !driver.toasts().empty(); }));
    EXPECT_THAT(driver.toasts()[0].text, testing::HasSubstr("bad.toml:2"));
    driver.input("key ctrl+q");
    driver.click("unsaved.cancel");
    EXPECT_FALSE(driver.window.closed());
    EXPECT_EQ(driver.scene().tank.damping, 0.25);

    driver.input("key ctrl+n");
    driver.click("unsaved.save");
    EXPECT_EQ(load_scene(file.string()).tank.damping, 0.25);
    EXPECT_TRUE(driver.scene() == blank_scene());
    damp();
    settle();
    EXPECT_FALSE(is_empty(home / "config/unsaved"));
    driver.input("key ctrl+q");
    driver.click("unsaved.discard");
    EXPECT_TRUE(driver.window.closed());
    EXPECT_TRUE(is_empty(home / "config/unsaved"));
}

TEST_F(Files, AChangedFileReloadsUnderTheWaveAndLosesNothing) {
    session().set("view.zoom", Value::of(2.0));
    driver.input("key space");
    const std::vector<float> wave = driver.field().values;
    for (const char* broken : {"", "[tank]\nspeed = "}) {
        home.write("1.toml", broken);
        settle();
        EXPECT_TRUE(shows("broken.close"));
        EXPECT_EQ(driver.scene().tank.resolution, 64);
    }
    home.write("1.toml", lesson_text(0.5));
    settle();
    EXPECT_EQ(driver.scene().tank.speed, 0.5);
    EXPECT_EQ(driver.scene().view.zoom, 2);
    EXPECT_EQ(driver.field().values, wave);
    EXPECT_FALSE(session().modified() || shows("broken.close"));
    driver.input("key ctrl+z");
    EXPECT_EQ(driver.scene().tank.speed, 1);

    home.write("1.toml", lesson_text(0.75));
    settle();
    EXPECT_EQ(driver.scene().tank.speed, 1) << "unsaved edits stay";
    driver.input("key ctrl+s");
    driver.click("overwrite.cancel");
    EXPECT_EQ(read_file(file, 1000), lesson_text(0.75));
    driver.click("changed.reload");
    EXPECT_EQ(driver.scene().tank.speed, 0.75);
}

TEST_F(Files, AHeldEnterReplacesNothing) {
    const std::filesystem::path other = home.write("2.toml", "# mine");
    driver.input("key ctrl+shift+s");
    driver.input("type 2");
    driver.input("keydown Return sleep 1");
    driver.input("sleep 0.2 keyup Return");
    EXPECT_TRUE(shows("chooser.note"));
    EXPECT_EQ(read_file(other, 1000), "# mine");
}

TEST_F(Files, SavingTakesWhatIsBeingTyped) {
    driver.click("pinned.tank.damping.number");
    ASSERT_TRUE(driver.until([] { return ImGui::GetIO().WantTextInput; }));
    ASSERT_EQ(std::system("xdotool type 0.5"), 0);
    driver.frames(1);  // too few for a newer ImGui to have taken every key
    driver.input("key ctrl+s");
    ASSERT_TRUE(driver.until([&] { return load_scene(file.string()).tank.damping == 0.5; }));
    EXPECT_EQ(session().original().tank.damping, 0.5);
}

TEST_F(Files, ADroppedFileOpensAndEndsTheMessagesAboutOthers) {
    home.write("bad.toml", "[tank]\nsped = 2\n");
    driver.input("key ctrl+o");
    enter("bad");
    ASSERT_TRUE(driver.until([&] { return !driver.toasts().empty(); }));
    EXPECT_THAT(driver.toasts()[0].text, testing::HasSubstr("bad.toml:2"));

    const std::string dropped = home.write("lesson.txt", "$ 3 100 20 0 1 600 1\nP 0 5 5\n").string();
    const char* name = dropped.c_str();
    const GLFWdropfun drop = glfwSetDropCallback(driver.window.handle(), nullptr);
    drop(driver.window.handle(), 1, &name);
    ASSERT_TRUE(driver.until([&] { return driver.scene().probes.size() == 1; }));
    EXPECT_TRUE(driver.toasts().empty());
}

TEST_F(Files, AnEmptiedFileLeavesTheSceneUnsaved) {
    home.write("1.toml", "");
    settle();
    driver.input("key ctrl+q");
    EXPECT_TRUE(driver.until([&] { return shows("unsaved.cancel"); }));
}

TEST_F(Files, AnImportIsUnsavedAndNeverSavedOverItsSource) {
    const std::filesystem::path source = home / "drawing.toml";
    OutputFile picture(source);
    write_png(picture, {16, 16, std::vector<std::uint8_t>(1024, 255)});
    picture.commit();
    const std::string bytes = read_file(source, 10'000);
    driver.window.documents().open(source.string());
    EXPECT_TRUE(session().modified());
    driver.input("key ctrl+s");
    enter("drawing.toml");
    ASSERT_TRUE(driver.until([&] { return shows("chooser.note"); }));
    driver.click("chooser.accept");
    EXPECT_EQ(read_file(source, 10'000), bytes);
    driver.input("key ctrl+s");
    driver.click("chooser.accept");
    EXPECT_EQ(origin().file, home / "drawing-imported.toml");
}

TEST_F(Files, TheGalleryFiltersAndOpensWhatIsTyped) {
    driver.input("key g");
    driver.click("gallery.topic.lenses");
    EXPECT_TRUE(shows("scene.lens"));
    EXPECT_FALSE(shows("scene.standing-waves"));
    driver.input("key Escape");
    driver.input("key g");
    enter("doppler");
    EXPECT_TRUE(driver.until([&] { return origin().builtin == "doppler"; }));
}

TEST_F(Files, PagesTurnWithoutQuestionsAboutPinnedSliders) {
    home.write("2.toml", "broken");
    const std::filesystem::path third = home.write("10.toml", lesson_text(2));
    driver.input("key F5");
    EXPECT_TRUE(shows("caption"));
    driver.click("pinned.tank.damping", 0.7F);
    EXPECT_TRUE(session().modified());
    driver.input("key Next");
    EXPECT_EQ(origin().file, third);
    session().set("tank.speed", Value::of(3.0));
    driver.input("key Prior");
    driver.click("unsaved.discard");
    EXPECT_EQ(origin().file, file);

    driver.window.documents().open("double-slit");
    driver.window.toasts().dismiss_all();
    driver.click("pinned.object.barrier.spacing", 0.9F);
    EXPECT_TRUE(session().modified());
    driver.input("key Next");
    EXPECT_EQ(origin().builtin, (std::ranges::find(exhibits(), "double-slit", &Exhibit::name) + 1)->name);
}

TEST_F(Files, EverythingSurvivesAnySize) {
    for (const char* key : {"g", "ctrl+shift+s", "F5"}) {
        driver.input(fmt::format("key {}", key));
        for (const auto& [width, height] : {std::pair{1, 1}, {40, 700}, {900, 30}, {420, 300}}) {
            glfwSetWindowSize(driver.window.handle(), width, height);
            driver.frames(2);
        }
        EXPECT_TRUE(shows("gallery.search") || shows("chooser.accept") || shows("caption")) << key;
        driver.input("key Escape");
    }
}

TEST(Recovery, IsOfferedAsideKeptUntilDecidedAndStillFindsItsPicture) {
    const TempDir home;
    const std::filesystem::path file = home.write(
        "lesson/1.toml",
        lesson_text(1) + "[[object]]\nshape = \"picture\"\nfile = \"a.png\"\ncenter = [2, 2]\nsize = [1, 1]\n");
    OutputFile picture(home / "lesson/a.png");
    write_png(picture, {8, 8, std::vector<std::uint8_t>(256, 0)});
    picture.commit();
    const Scene other = parse_scene(lesson_text(1));
    Scene work;
    {
        Driver crashed(load_scene(file.string()), {file.string(), home.path()});
        crashed.window.session().set("tank.damping", Value::of(0.25));
        crashed.frames(1);
        work = crashed.window.session().document();
    }
    {
        Driver undecided(other, {"", home.path()});
        EXPECT_TRUE(undecided.window.gui().item("recovery.restore"));
        EXPECT_TRUE(undecided.window.interface().on_tank({500, 320}));
        undecided.input("key ctrl+q");
        EXPECT_TRUE(undecided.window.closed());
    }
    Driver driver(other, {"", home.path()});
    driver.click("recovery.restore");
    EXPECT_TRUE(driver.window.session().document() == work);
    EXPECT_TRUE(driver.window.session().modified());
    driver.input("key ctrl+s");
    EXPECT_TRUE(load_scene(file.string()) == work);
    EXPECT_TRUE(is_empty(home / "unsaved"));
}

}  // namespace
}  // namespace wavetank
