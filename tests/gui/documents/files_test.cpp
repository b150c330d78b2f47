#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gui/panels/documents/catalogue.hpp"
#include "gui/panels/documents/paths.hpp"
#include "gui/panels/documents/presentation.hpp"
#include "gui/panels/documents/recent_files.hpp"
#include "gui/panels/documents/recovery.hpp"
#include "gui/panels/documents/watch.hpp"
#include "io/files.hpp"
#include "io/folders.hpp"
#include "io/image_read.hpp"
#include "scene/schema/setting.hpp"
#include "scene/toml/load.hpp"
#include "support/temp_dir.hpp"

namespace wavetank {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Entry = FolderListing::Entry;

TEST(Paths, AreUnderstoodAsTypedOrPasted) {
    EXPECT_EQ(typed_path("a b.toml", "/nowhere"), "/nowhere/a b.toml");
    EXPECT_EQ(typed_path("../up/", "/nowhere/down"), "/nowhere/up");
    EXPECT_EQ(typed_path(" '/a/50%20.toml'\n", "/nowhere"), "/a/50%20.toml");
    EXPECT_EQ(typed_path("file:///a%20b/%C3%A9%.toml", "/nowhere"), "/a b/é%.toml");
    EXPECT_EQ(typed_path("~/x", "/nowhere"), full_path(home_folder()) / "x");
    EXPECT_EQ(typed_path("~x", "/nowhere"), "/nowhere/~x");
}

TEST(Paths, AnyNameCanBeShownAndAnyTitleMakesAName) {
    EXPECT_EQ(printable("caf\xe9\n##%s"), "café?##%s");
    EXPECT_EQ(file_stem_for("../Young's slits: 50%"), "youngs-slits-50");
    EXPECT_EQ(file_stem_for("?!"), "untitled");
}

TEST(Listing, HasFoldersFirstInNaturalOrderAndOnlyWhatWasAskedFor) {
    const TempDir folder;
    for (const char* name : {"b10.toml", "B9.TOML", "a.toml", "z/x", ".hidden.toml", "other.txt"})
        folder.write(name, "");
    fs::create_symlink("loop.toml", folder / "loop.toml");
    const FolderListing listing = list_folder(folder.path(), std::vector<std::string>{".toml"});
    EXPECT_THAT(listing.entries, ElementsAre(Entry{"z", true}, Entry{"a.toml"}, Entry{"B9.TOML"}, Entry{"b10.toml"}));
    EXPECT_EQ(listing.problem, "");
    EXPECT_THAT(list_folder(folder.path(), {}, 2).problem, HasSubstr("Only 2"));
    EXPECT_THAT(list_folder(folder / "a.toml", {}).problem, HasSubstr("cannot be read"));
}

TEST(RecentFiles, KeepTheLatestTenOnceEach) {
    const TempDir folder;
    const fs::path list = folder / "new/recent.txt";
    for (int n = 0; n < 12; ++n) note_recent_file(list, folder.write(std::to_string(n), ""));
    note_recent_file(list, folder / "5");
    fs::remove(folder / "11");
    const std::vector<fs::path> files = recent_files(list);
    ASSERT_EQ(files.size(), 9U);
    EXPECT_EQ(files[0], folder / "5");
    EXPECT_EQ(files[1], folder / "10");
    EXPECT_EQ(files[8], folder / "2");
}

TEST(RecentFiles, ReadFormatOneAndLeaveANewerListAlone) {
    const TempDir folder;
    const fs::path file = folder.write("a \"b\".toml", "");
    EXPECT_THAT(recent_files(folder.write("old", "format = 1\n" + file.string() + "\n")), ElementsAre(file));
    const fs::path newer = folder.write("newer", "format = 2\n");
    note_recent_file(newer, file);
    EXPECT_EQ(read_file(newer, 100), "format = 2\n");
}

TEST(FileWatch, TellsOnceAndOnlyAfterTheWritingStops) {
    const TempDir folder;
    FileWatch watch(folder.write("a", ""));
    for (const char* text : {"1", "12", "123"}) {
        folder.write("a", text);
        EXPECT_FALSE(watch.settled_anew(1));
    }
    EXPECT_TRUE(watch.settled_anew(1));
    EXPECT_FALSE(watch.settled_anew(1));
}

TEST(KeptWork, ComesBackWholeToOneWindowOnceItsOwnHasEnded) {
    const TempDir folder;
    KeptWork::Content content{builtin_scene("double-slit"), {.file = "/caf\xe9\n%41/a.toml", .digest = ~Digest{0}}};
    content.scene.folder = content.origin.file.parent_path();
    std::optional<KeptWork> own = KeptWork::begin_in(folder.path());
    own->write(content, "50% é");
    EXPECT_THAT(KeptWork::abandoned_in(folder.path()), IsEmpty());
    own.reset();

    std::vector<KeptWork> found = KeptWork::abandoned_in(folder.path());
    ASSERT_EQ(found.size(), 1U);
    EXPECT_THAT(KeptWork::abandoned_in(folder.path()), IsEmpty());
    EXPECT_EQ(found[0].title(), "50% é");
    EXPECT_TRUE(found[0].read().scene == content.scene);
    EXPECT_TRUE(found[0].read().origin == content.origin);
    found[0].discard();
    EXPECT_THAT(folder.contents(), IsEmpty());
}

TEST(KeptWork, IsReadAsTheFirstReleaseWroteIt) {
    const TempDir folder;
    folder.write("ba0440229eba9a4c.toml",
                 "# title: 50%25 %C3%A9\n# folder: /lessons/50%25 %C3%A9\n# file: /lessons/50%25 %C3%A9/a.toml\n"
                 "# digest: 18446744073709551615\n\nformat = 1\n\n[tank]\nresolution = 32\n");
    const std::vector<KeptWork> found = KeptWork::abandoned_in(folder.path());
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].title(), "50% é");
    const KeptWork::Content content = found[0].read();
    EXPECT_EQ(content.scene.tank.resolution, 32);
    EXPECT_EQ(content.scene.folder.path(), "/lessons/50% é");
    EXPECT_TRUE(content.origin == (SceneOrigin{.file = "/lessons/50% é/a.toml", .digest = ~Digest{0}}));
}

TEST(Catalogue, HasEverySceneWithItsPictureAndFindsThem) {
    EXPECT_EQ(exhibits().size(), builtin_scene_names().size());
    for (const Exhibit& exhibit : exhibits()) {
        EXPECT_EQ(decode_image(exhibit.thumbnail, std::string(exhibit.name)).width, 320);
        EXPECT_EQ(find_exhibits("", exhibit.title).front(), &exhibit) << exhibit.name;
    }
    EXPECT_EQ(find_exhibits("", " SLIT  doub").front()->name, "double-slit");
    EXPECT_THAT(find_exhibits("lenses", "doppler"), IsEmpty());
}

TEST(Pages, FollowTheGalleryOrTheFolder) {
    EXPECT_EQ(pages_from({.builtin = std::string(exhibits()[1].name)}, true).front(), exhibits()[2].name);
    EXPECT_THAT(pages_from({.builtin = std::string(exhibits()[0].name)}, false), IsEmpty());
    const TempDir folder;
    for (const char* name : {"1.toml", "2.toml", "3.toml", "10.toml", "4.png"}) folder.write(name, "");
    EXPECT_THAT(pages_from({.file = folder / "3.toml"}, true), ElementsAre((folder / "10.toml").string()));
    EXPECT_THAT(pages_from({.file = folder / "3.toml"}, false),
                ElementsAre((folder / "2.toml").string(), (folder / "1.toml").string()));
}

TEST(Pages, MovingAPinnedSliderIsNoWorkButAnyOtherEditIs) {
    const Scene before = builtin_scene("double-slit");
    Scene now = before;
    set_setting(now, before.sliders.front().key, Value::of(before.sliders.front().range.y));
    ASSERT_FALSE(now == before);
    EXPECT_TRUE(only_sliders_moved(before, now));
    now.tank.damping += 0.1;
    EXPECT_FALSE(only_sliders_moved(before, now));
}

}  // namespace
}  // namespace wavetank
