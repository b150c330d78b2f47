// What the waves, the read-outs and the scene's own files come to after things that happen round the window.
#include <gmock/gmock.h>

#include "gui/window/driver.hpp"
#include "io/files.hpp"
#include "io/image.hpp"
#include "scene/toml/load.hpp"

namespace wavetank {
namespace {

class NamedFiles : public testing::Test {
protected:
    void open(const std::string& text) {
        text_ = "tank.resolution = 64\nview.mode = 'flat'\n" + text;
        driver.window.documents().open(home.write("s.toml", text_).string());
        driver.window.session().set_paused(true);
        driver.frames(1);
    }
    void reload() {
        home.write("s.toml", text_ += "\n# again");
        for (int n = 0; n < 3; ++n) driver.window.frame(0.6);
    }
    /// A picture with one black quarter.
    void draw_wall(int quarter) {
        Image image{64, 64, std::vector<std::uint8_t>(std::size_t{4} * 64 * 64, 255)};
        for_each_cell({16 * quarter, 0, 16 * quarter + 16, 64},
                      [&](int i, int j) { std::fill_n(&image.rgba[4 * (64 * j + i)], 3, 0); });
        OutputFile file(home / "wall.png");
        write_png(file, image);
        file.commit();
    }
    Cell cell_at(int column) { return driver.simulation().problem().cell(column, 32); }

    TempDir home;
    Driver driver{Scene{.tank = {.resolution = 16}, .view = {.mode = ViewMode::flat}}};

private:
    std::string text_;
};

TEST_F(NamedFiles, AReloadedPictureMovesTheWallsAndUndoMovesThemBack) {
    draw_wall(1);
    open("object = [{shape = 'picture', file = 'wall.png', center = [5, 5], size = [10, 10]}]");
    draw_wall(2);
    reload();
    EXPECT_TRUE(cell_at(40).is_wall() && !cell_at(24).is_wall());
    EXPECT_FALSE(driver.window.session().modified());
    driver.input("key ctrl+z");
    EXPECT_TRUE(cell_at(24).is_wall() && !cell_at(40).is_wall());
}

TEST_F(NamedFiles, AReloadReadsMapsAndSignalsAgain) {
    home.write("n.csv", "2,2\n2,2\n");
    home.write("u.csv", "0,0\n0,0\n");
    home.write("tone.csv", "time,p\n0,0\n9,0\n");
    open(R"(initial.displacement.file = "u.csv"
        object = [{shape = "circle", center = [5, 5], radius = 3, material = "medium", index.file = "n.csv"}]
        source = [{position = [1, 1], signal = "file", file = "tone.csv"}])");
    driver.simulation().advance(5);
    home.write("n.csv", "3.0,3.0\n3.0,3.0\n");
    reload();
    EXPECT_NEAR(driver.simulation().problem().greatest_index, 3, 1e-5);
    EXPECT_EQ(driver.simulation().read().peak, 0);

    home.write("tone.csv", "time,p\n0,1.0\n9,1.0\n");
    reload();
    driver.simulation().advance(5);
    EXPECT_GT(driver.simulation().read().peak, 0.1);
    EXPECT_EQ(driver.simulation().steps(), 10);

    home.write("u.csv", "0.5,0.5\n0.5,0.5\n");
    reload();
    EXPECT_EQ(driver.simulation().steps(), 0);
    EXPECT_THAT(driver.field().values, testing::Each(0.5));
}

TEST_F(NamedFiles, AnExportNeverReplacesOne) {
    const std::filesystem::path map = home.write("u.npy", "1,2\n3,4\n");
    open("change = [{time = 99, key = 'view.picture', value = 'u.npy'}]");
    driver.input("key ctrl+shift+e");
    driver.place("chooser.name");
    driver.input(fmt::format("type --delay 0 --args 1 -- '{}' key Return", map.string()));
    driver.click("chooser.accept");
    ASSERT_FALSE(driver.toasts().empty());
    EXPECT_THAT(driver.toasts().back().text, testing::HasSubstr("uses this file as view.picture"));
    EXPECT_EQ(read_file(map, 1U << 20U), "1,2\n3,4\n");
}

TEST(Sliders, StopAGlideThatNumbersItsSource) {
    Driver driver(parse_scene(R"(tank.resolution = 64
        view.mode = "flat"
        source = [{name = "wave", position = [5, 3], frequency = 0.2}]
        slider = [{key = "source.wave.frequency", range = [0.1, 0.5]}]
        change = [{time = 0, key = "source.1.frequency", value = 0.1, over = 400}])"));
    driver.click("pinned.source.wave.frequency", 0.8);
    const double held = driver.scene().sources[0].frequency;
    driver.frames(20);
    EXPECT_GT(held, 0.25);
    EXPECT_EQ(driver.scene().sources[0].frequency, held);
}

TEST(Meters, FollowASkipToTheSteadyStateWhilePaused) {
    Driver driver(parse_scene(R"(tank = {resolution = 64, edges = "absorbing"}
        view.mode = "flat"
        source = [{position = [5, 5], frequency = 0.5}])"));
    driver.input("key space");
    driver.window.post(Action::steady);
    ASSERT_TRUE(driver.until([&] { return !driver.toasts().empty(); }));
    driver.frames(1);
    const ShownReading now = driver.simulation().read_shown();
    EXPECT_EQ(driver.window.readouts().energies.back(), now.energy);
    Gain suited;
    suited.follow(now, infinity);
    EXPECT_DOUBLE_EQ(driver.window.gain().range({}), suited.range({}));
}

}  // namespace
}  // namespace wavetank
