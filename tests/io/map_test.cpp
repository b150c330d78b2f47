#include "io/map.hpp"

#include <gtest/gtest.h>

#include <array>

#include "io/helpers.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

using testing::IsNan;

Map grid_in(std::string_view text, const MapOptions& options = {}, MapOf quantity = MapOf::other) {
    const TempDir folder;
    return read_map(folder.write("d.csv", text), options, quantity);
}

TEST(CsvGrid, IsTheSameHoweverItIsSaved) {
    for (const std::string_view text :
         {"1,1.5,2\n3,4,0.25\n", "1;1,5;2\r\n\r\n3;4;0,25\r\n;;\r\n", "Harbour, 2024\n1,1.5,2,\n3,4,0.25,\n",
          "Depth in 2024;;\n1;1,5;2\n3;4;0,25", "a,b,c\n1,1.5,2\n3,4,0.25\n", ",,,\n,1,1.5,2\n,3,4,0.25\n",
          "1.0e+00 1.5e+00 2.0e+00\n3.0e+00 4.0e+00 2.5e-01\n"}) {
        SCOPED_TRACE(text);
        const Map grid = grid_in(text);
        EXPECT_EQ(grid.columns, 3);
        EXPECT_THAT(grid.values, ElementsAre(1, 1.5, 2, 3, 4, 0.25));
    }
    EXPECT_THAT(grid_in("1,2\n3,4\n").values, ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(grid_in("1,2,\n3,4,\n").warnings, ElementsAre(HasSubstr("columns = [1, 2]")));
    EXPECT_EQ(grid_in("0,1,2\n3,4,5\n").rows, 2);
}

TEST(CsvGrid, LabelsAndRaggedRowsAreRefused) {
    std::string tall;
    for (int n = 0; n < 16'385; ++n) tall += "1\n";
    const std::vector<std::array<std::string, 2>> cases{
        {"1,2,3\n4,5\n6,7,8\n", "d.csv:2: column 3 is empty"}, {"1,2\n3,4,5\n6,7,8\n", "d.csv:1: column 3 is empty"},
        {"0,1,2\n1.0,1.5,2.0\n", "number the columns"},        {",0,1\n0,1.5,2.5\n1,1.5,2.5\n", "d.csv:1:"},
        {",a,b\n0,1.5,2.5\n1,1.5,2.5\n", "number the rows"},   {"row,a,b\n1,7.5,7.5\n2,7.5,7.5\n", "number the rows"},
        {"0,1,2\n1e-05,1.5,2.0\n", "number the columns"},      {"1;1\n2;2\n#NV;3\n", "d.csv:3:"},
        {"x,y,n\n0,0,1\n0,1,1\n", "list of x and y"},          {tall, "16,384"}};
    for (const auto& example : cases) {
        EXPECT_THAT(message_of<InputError>([&] { grid_in(example[0]); }), HasSubstr(example[1]));
    }
}

TEST(CsvGrid, TheKeysThatARefusalNamesSettleIt) {
    struct Doubt {
        std::string text;
        std::string mend;
        MapOptions options;
    };
    const std::vector<Doubt> doubts{
        {"north: 2\nsouth: 0\n3 4\n1 2\n", "skip_lines = 2", {.top_first = true, .skip_lines = 2}},
        {"Depths in cm\n100,200\n300,400\n", "scale", {.scale = 0.01}},
        {"Faktor = 0.5\n2,4\n6,8\n", "skip_lines = 1", {.scale = 0.5, .skip_lines = 1}},
        {"Zeile,a,b\n1,1,2\n2,3,4\n", "columns = [2, 3]", {.columns = Vec2{2, 3}}},
        {"nx 2\nflip 0\n1 2\n3 4\n", "skip_lines = 2", {.skip_lines = 2}},
        {"DSAA\n2\n1 2\n3 4\n", "skip_lines = 2", {.skip_lines = 2}},
        {",10,20\n5,1,2\n6,3,4\n", "skip_lines = 1 and columns = [2, 3]", {.skip_lines = 1, .columns = Vec2{2, 3}}},
        {"1,2,dry\n3,4,dry\n", "columns = [1, 2]", {.columns = Vec2{1, 2}}}};
    for (const Doubt& doubt : doubts) {
        SCOPED_TRACE(doubt.text);
        EXPECT_THAT(message_of<InputError>([&] { grid_in(doubt.text, {}, MapOf::depth); }), HasSubstr(doubt.mend));
        EXPECT_THAT(grid_in(doubt.text, doubt.options, MapOf::depth).values, ElementsAre(1, 2, 3, 4));
    }
    EXPECT_THAT(message_of<InputError>([] { grid_in("0 0 5\n1 0 6\n0 1 7\n1 1 8\n"); }), HasSubstr("list of x and y"));
}

TEST(CsvGrid, WhatIsPassedOverIsToldOfUntilAKeySettlesIt) {
    const auto check = [](const std::string& text, const std::string& mend, const MapOptions& options) {
        SCOPED_TRACE(text);
        EXPECT_THAT(grid_in(text, {}, MapOf::depth).warnings, testing::Contains(HasSubstr(mend)));
        const Map settled = grid_in(text, options, MapOf::depth);
        EXPECT_THAT(settled.warnings, IsEmpty());
        EXPECT_THAT(settled.values, ElementsAre(1, 2, 3, 4));
    };
    check("# Erste Zeile ist Norden\n3,4\n1,2\n", "top_first", {.top_first = true, .skip_lines = 1});
    check("# elevation\n-1,-2\n-3,-4\n", "heights = true", {.heights = true, .skip_lines = 1});
    for (const std::string title : {"Scale model 3", "A bay 2 km wide", "Year: 2024"})
        check(title + "\n1,2\n3,4\n", "skip_lines = 1", {.skip_lines = 1});
    check("1,2,\n3,4,\n", "columns = [1, 2]", {.columns = Vec2{1, 2}});
}

TEST(CsvGrid, EvenStepsAreLabelsOnlyIfTheyAreOutOfLine) {
    EXPECT_THAT(grid_in("10.5,7\n13,2\n15.5,3\n18,9\n").warnings, ElementsAre(HasSubstr("columns = [2, 2]")));
    EXPECT_THAT(grid_in("4,10,20,30,40\n5,7,2,3,9\n").warnings, ElementsAre(HasSubstr("skip_lines = 1")));
    EXPECT_THAT(grid_in("1,1.5\n2,2.5\n3,3.5\n4,4.5\n").warnings, IsEmpty());
    EXPECT_THAT(message_of<InputError>([] { grid_in("0,1,2,3,4,5,6,7\n5,5,5,5,5,5,5,5\n"); }),
                HasSubstr("skip_lines = 1"));
}

TEST(CsvGrid, EmptyCellsAreLandOnlyOnRequest) {
    constexpr std::string_view text = "1,,\n3,4,\n,,\n";
    EXPECT_THAT(message_of<InputError>([&] { grid_in(text, {}, MapOf::depth); }), HasSubstr(R"(no_data = "empty")"));
    const Map map = grid_in(text, {.empty_is_no_data = true}, MapOf::depth);
    EXPECT_EQ(map.columns, 3);
    EXPECT_THAT(map.values, ElementsAre(1, IsNan(), IsNan(), 3, 4, IsNan(), IsNan(), IsNan(), IsNan()));
}

TEST(Map, AMarkForNoDataIsNeverTakenInSilence) {
    constexpr std::string_view text = "1,-9999\n3,4\n";
    const Map guessed = grid_in(text, {}, MapOf::depth);
    EXPECT_THAT(guessed.values, ElementsAre(1, IsNan(), 3, 4));
    EXPECT_THAT(guessed.warnings, ElementsAre(HasSubstr("no_data = -9999")));
    EXPECT_THAT(grid_in(text, {.no_data = -9999}, MapOf::depth).warnings, IsEmpty());
    EXPECT_THAT(message_of<InputError>([&] { grid_in(text); }), HasSubstr("no_data = -9999"));
    EXPECT_THAT(message_of<InputError>([&] { grid_in(text, {.heights = true}, MapOf::depth); }), HasSubstr("no_data"));
    EXPECT_THAT(grid_in(text, {.no_data = infinity}).values, ElementsAre(1, -9999, 3, 4));
    EXPECT_THAT(grid_in("-9999,-9990\n", {.heights = true}, MapOf::depth).values, ElementsAre(9999, 9990));
}

TEST(EsriGrid, NorthIsUpAndNoDataIsLand) {
    const std::string header =
        "NCOLS 3\r\nNROWS 2\r\nxllcenter 5e5\r\nyllcenter 4e6\r\ncellsize 25\r\nNODATA_value -1\r\n";
    const std::string text = header + "-5 -1\r\n2,5 -6 -7 -8\r\n";
    const Map map = grid_in(text, {.heights = true}, MapOf::depth);
    EXPECT_THAT(map.values, ElementsAre(6, 7, 8, 5, IsNan(), -2.5));
    EXPECT_EQ(map.extent, (Vec2{75, 50}));
    EXPECT_THAT(map.warnings, IsEmpty());
    EXPECT_THAT(grid_in(text, {}, MapOf::depth).warnings, ElementsAre(HasSubstr("heights = true")));
    EXPECT_THAT(message_of<InputError>([&] { grid_in(text); }), HasSubstr("row 1, column 2 has no data"));
    for (const auto& broken : std::vector<std::array<std::string, 2>>{{"1 2 3 4 5", "ends too soon"},
                                                                      {"1 2 3 4 5 6 7", "has more"},
                                                                      {"1 2 3\n4 x 6", "d.csv:8:"},
                                                                      {"zunits 3\n", "zunits"}}) {
        EXPECT_THAT(message_of<InputError>([&] { grid_in(header + broken[0]); }), HasSubstr(broken[1]));
    }
}

TEST(Map, AGreyPictureKeepsItsSixteenBits) {
    const TempDir folder;
    python(folder, R"(
import struct, zlib
def png(name, bits, kind, rows):
    chunks = [b'IHDR' + struct.pack('>IIBB3x', 2, 2, bits, kind), b'gAMA' + struct.pack('>I', 45455),
              b'IDAT' + zlib.compress(b''.join(b'\0' + np.array(r, f'>u{bits // 8}').tobytes() for r in rows)), b'IEND']
    open(name, 'wb').write(b'\x89PNG\r\n\x1a\n' + b''.join(
        struct.pack('>I', len(c) - 4) + c + struct.pack('>I', zlib.crc32(c)) for c in chunks))
levels = np.array([[1, 65535], [30001, 0]])
png('grey', 16, 0, levels)
png('rgb', 16, 2, levels.repeat(3, 1))
png('clear', 8, 4, [[1, 255, 255, 255], [9, 0, 0, 255]])
png('red', 8, 2, [[9, 0, 0, 0, 0, 0]] * 2)
np.savez('bundle', levels))");
    const MapOptions ranged{.range = Vec2{100, 65'635}};
    for (const char* name : {"grey", "rgb"})
        EXPECT_THAT(read_map(folder / name, ranged).values, ElementsAre(30'101, 100, 101, 65'635)) << name;
    EXPECT_THAT(read_map(folder / "clear", ranged, MapOf::depth).values, ElementsAre(IsNan(), 100, 357, 65'635));
    EXPECT_THAT(message_of<InputError>([&] { read_map(folder / "grey"); }), HasSubstr("range = ["));
    EXPECT_THAT(message_of<InputError>([&] { read_map(folder / "red", ranged); }), HasSubstr("must be grey"));
    EXPECT_THAT(message_of<InputError>([&] { read_map(folder / "bundle.npz"); }), HasSubstr("numpy.save"));
}

}  // namespace
}  // namespace wavetank
