#include "scene/import/open.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "io/data_name.hpp"
#include "io/files.hpp"
#include "scene/import/picture.hpp"
#include "scene/toml/save.hpp"
#include "support/temp_dir.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// A PNG of two pixels side by side, black and white.
constexpr std::string_view two_pixels =
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABAQAAAADcWUInAAAACklEQVQI12NwAAAAQgBBg7nsrQAAAABJRU5ErkJggg==";
constexpr std::string_view one_record = "$ 3 400 50 0 1 600 2e-8\r\nP 1 200 250\r\n";

TEST(Open, KindsAreToldByContentAndTakeSettings) {
    const TempDir folder;
    const std::vector<std::string> settings{"tank.damping=0.25"};
    const std::vector<std::pair<std::string, bool>> doors{
        {"pond", false},
        {folder.write("a.txt", "[tank]\nspeed = 2").string(), true},
        {folder.write("b.toml", one_record).string(), false},
        {folder.write("c.toml", from_base64(two_pixels).value()).string(), false},
        {"https://example.invalid/Ripple.html?rol=$+3+400+50+0+1+600+2e-8%0AP+1+200+250" + std::string(5000, '+'),
         false}};
    for (const auto& [name, native] : doors) {
        const Opened opened = open_scene(name, settings);
        EXPECT_EQ(opened.native, native) << name;
        EXPECT_EQ(opened.scene.tank.damping, 0.25) << name;
    }
}

TEST(Open, ALinkIsFoundAmongOtherWords) {
    const std::string link = "https://example.invalid/Ripple.html?rol=$+3+400+50+0+1+600+2e-8%0AP+1+200+250";
    for (const std::string& text :
         {"Lesson 3\nSee <" + link + "> today", "[InternetShortcut]\nURL=" + link + "\n",
          std::string("https://example.invalid/url?q=Ripple.html%3Frol%3DP%2B1%2B20%2B25&a=b")}) {
        const Opened opened = open_text(text);
        EXPECT_EQ(opened.scene.probes.size(), 1U) << text;
        EXPECT_EQ(opened.warnings.size(), 1U);
    }
    const TempDir folder;
    EXPECT_THROW(open_scene(folder.write("a.toml", "# " + link + "\nsped = 1").string()), InputError);
}

TEST(Open, PastedTextIsASceneOrNamesOne) {
    const TempDir folder;
    folder.write("a b.toml", "[tank]\nspeed = 2");
    EXPECT_EQ(open_text("```toml\n[tank]\nspeed = 2\n```\n").scene.tank.speed, 2);
    EXPECT_EQ(open_text("file://" + folder.path().string() + "/a%20b.toml\r\n").scene.tank.speed, 2);
    EXPECT_EQ(open_text(one_record).scene.probes.size(), 1U);
    for (const char* text : {" \n", "hello there", "https://example.invalid/a.png"}) {
        EXPECT_THROW(open_text(text), InputError) << text;
    }
}

TEST(Open, APlacedPictureKeepsItsProportions) {
    const TempDir folder;
    const Object picture = picture_object(folder.write("plan.png", from_base64(two_pixels).value()), {});
    EXPECT_EQ(picture.center, (Vec2{5, 5}));
    EXPECT_EQ(picture.size, (Vec2{6, 3}));
}

TEST(Save, AnEmbeddedPictureBecomesAFileThatIsNeverOverwritten) {
    const TempDir folder;
    const Scene scene{.objects = {{.name = "a", .shape = Shape::picture, .file = data_name(two_pixels)}}};
    EXPECT_EQ(with_absolute_files(scene), scene);
    const Scene saved = save_scene(scene, folder / "s.toml");
    EXPECT_EQ(open_scene((folder / "s.toml").string()).scene, saved);
    EXPECT_THROW(save_scene(saved, folder / "s-picture.png"), InputError);
    EXPECT_THAT(folder.contents(), testing::ElementsAre("s-picture.png", "s.toml"));
    EXPECT_EQ(read_file(folder / "s-picture.png", 1000), from_base64(two_pixels));
}

}  // namespace
}  // namespace wavetank
