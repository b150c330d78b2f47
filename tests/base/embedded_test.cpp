#include "base/embedded.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "io/files.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::uintmax_t any_size = 1 << 24;

TEST(Embedded, ShadersAndScenesMatchTheirFiles) {
    int compared = 0;
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.path.starts_with("fonts/")) continue;
        const auto folder =
            std::filesystem::path(SOURCE_FOLDER) / (file.path.starts_with("thumbnails/") ? "scenes" : "");
        EXPECT_EQ(file.bytes, read_file(folder / file.path, any_size)) << file.path;
        ++compared;
    }
    EXPECT_GT(compared, 0);
}

TEST(Embedded, FontsKeepEveryByte) {
    EXPECT_TRUE(embedded_file("fonts/text.otf") == read_file(TEXT_FONT, any_size));
    EXPECT_TRUE(embedded_file("fonts/strong.otf").starts_with("OTTO"));
    EXPECT_TRUE(embedded_file("fonts/icons.ttf").starts_with(std::string_view("\0\1\0\0", 4)));
}

TEST(Embedded, IsSortedAndRefusesAnUnknownPath) {
    EXPECT_TRUE(std::ranges::is_sorted(embedded_files(), {}, &EmbeddedFile::path));
    EXPECT_THROW(embedded_file("fonts/none.otf"), Error);
}

}  // namespace
}  // namespace wavetank
