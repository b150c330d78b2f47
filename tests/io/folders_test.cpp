#include "io/folders.hpp"

#include <set>

#include "io/helpers.hpp"

namespace wavetank {
namespace {

TEST(Folders, ConfigFollowsXdg) {
    const TempDir dir;
    const ScopedVariable home("HOME", dir.path());
    const ScopedVariable absolute("XDG_CONFIG_HOME", dir / "settings");
    EXPECT_EQ(config_folder(), dir / "settings/wavetank");
    const ScopedVariable relative("XDG_CONFIG_HOME", "settings");
    EXPECT_EQ(config_folder(), dir / ".config/wavetank");
}

TEST(Folders, PicturesFollowUserDirs) {
    const TempDir dir;
    const ScopedVariable home("HOME", dir.path());
    const ScopedVariable config("XDG_CONFIG_HOME", "");
    EXPECT_EQ(pictures_folder(), dir / "Pictures/wavetank");
    dir.write(".config/user-dirs.dirs",
              "# XDG_PICTURES_DIR=\"/no\"\nXDG_PICTURES_DIR=\"$HOME/Meine \\\"Bilder\\\"\"\n");
    EXPECT_EQ(pictures_folder(), dir / "Meine \"Bilder\"/wavetank");
    dir.write(".config/user-dirs.dirs", "XDG_PICTURES_DIR=\"/photos\"");
    EXPECT_EQ(pictures_folder(), "/photos/wavetank");
}

TEST(Folders, UnusedNamesDifferBeforeTheirFilesExist) {
    const TempDir dir;
    std::set<std::string> names;
    for (const char* extension : {".png", "png", ".png"}) names.insert(unused_name(dir.path(), extension).filename());
    EXPECT_EQ(names.size(), 3U);
    EXPECT_THAT(names, testing::Each(testing::MatchesRegex(R"(wavetank-[0-9]{8}-[0-9]{6}(-[23])?\.png)")));
}

TEST(Folders, AnUnusedNameAvoidsFilesOfAnotherRun) {
    const TempDir dir;
    python(dir, R"(
import time
for ahead in range(60):
    open(time.strftime('wavetank-%Y%m%d-%H%M%S.mp4', time.localtime(time.time() + ahead)), 'w').close())");
    EXPECT_THAT(unused_name(dir.path(), ".mp4").string(), testing::EndsWith("-2.mp4"));
}

}  // namespace
}  // namespace wavetank
