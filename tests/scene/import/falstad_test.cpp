#include "scene/import/falstad.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
#include "sim/grid/compile.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Cells of 1 m, so the cell (x, y) is at [x + 0.5, 99.5 − y].
constexpr std::string_view metre_header = "$ 3 100 20 0 1 600 1\n";

/// The picture is one black pixel.
constexpr std::string_view every_record = R"(s 2 10 10 0 0.5 1 10 100 2 5
S 1 -2 20 101 20 2 0.5 0 40 60
d 0 20 30 60 30 3 0.5 0 10 100 400 100
200 0 50 50 54 50 1 0.5 0 10 100 3
204 0 50 50 50 44 0 0.5 0 10 100 2 0.01
201 0 30 5 70 5 0 0.5 1 10 100 -7
w 0 0 90 30 90
203 0 -20 80 120 80 2 6 10
b 0 70 60 90 70 0.3
202 0 5 60 15 70 0
c 0 20 60 30 70 1.5708 4
e 0 35 60 45 72 0
p 0 50 60 66 72 0
W 0 60 30 90 45 0 300 50
m 0 5 35 15 45 0 0.25 0.01
E 0 20 35 30 45 0 0.5
t 0 45 45 35 35 0 0.25
l 0 70 10 90 16 0 0.25
g 0 5 93 25 99 0 1 0.25
M 0 40 85 60 97 0 2 1 false true
M 0 70 85 90 97 0 3 3 true false
205 0 92 40 98 46 0 iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK-kcQAAAABJRU5ErkJggg==
P 1 50 25
x 0 50 40 8 %23ff8000 caf%C3%A9%20%2B%5Cnau%20lait
L 0 1 2 3 4 -
A 0 5 6 7 8 rgb(0%2C%20255%2C%200)
a 0 1 0.1 2 -1 Frequency 0 false
)";

Imported from_records(std::string_view records) {
    return import_falstad(std::string(metre_header) + std::string(records), "lesson.txt");
}

std::string refusal_of(std::string_view text) {
    EXPECT_TRUE(is_falstad(text)) << text;
    try {
        import_falstad(text, "lesson.txt");
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

bool wall_at(const Problem& problem, int x, int y) {
    return problem.cell(pml_cells + x, pml_cells + 99 - y).is_wall();
}

TEST(Falstad, EveryRecordBecomesSceneContentThatReadsBack) {
    const auto [scene, warnings] = from_records(every_record);
    EXPECT_EQ(warnings, std::vector<std::string>());
    EXPECT_EQ(parse_scene(scene_text(scene)), scene);
    std::string names;
    for_each_item_list([&](auto list) {
        for (const auto& item : scene.*list) names += item.name + " ";
    });
    EXPECT_EQ(names,
              "wall1 slits1 box1 block1 cavity1 ellipse1 mirror1 wall2 medium1 medium2 prism1 lens1 gradient1 mode1 "
              "picture1 source1 source2 source3 multipole1 multipole2 array1 probe1 label1 line1 arrow1 ");
    EXPECT_TRUE(scene.initial.displacement.varies());
    EXPECT_EQ(scene.title, "lesson");
    EXPECT_EQ(scene.notes[0].text, "café +\nau lait");
    EXPECT_EQ(scene.notes[0].color, (Color{1, 128 / 255.0, 0}));
    EXPECT_EQ(scene.notes[2].color, (Color{0, 1, 0}));
    EXPECT_EQ(scene.probes[0].position, (Vec2{50.5, 74.5}));
    EXPECT_TRUE(wall_at(*compile(scene), 95, 43));
}

TEST(Falstad, TimesSpeedsAndBrightnessCarryOver) {
    const Scene scene = from_records(every_record).scene;
    const double step = std::sqrt(0.375) / scene.tank.speed;
    EXPECT_NEAR(scene.tank.speed / scene.sources[0].frequency, 15.3906 / 0.5, 1e-3);
    EXPECT_EQ(scene.sources[0].amplitude, 2);
    EXPECT_NEAR(scene.sources[0].start / step, 20, 1e-3);
    EXPECT_NEAR(scene.sources[1].repeat / step, 400, 1e-2);
    EXPECT_NEAR(scene.sources[2].period / step, 1000, 1e-2);
    EXPECT_NEAR(radians(scene.sources[4].spin) * step, -0.01, 1e-6);
    EXPECT_NEAR(radians(scene.sources[5].phase_ramp), -8, 1e-4);
    EXPECT_EQ(scene.objects[7].travel, (Vec2{0, -15}));
    EXPECT_NEAR(scene.objects[7].pause / step, 50, 1e-3);
    EXPECT_NEAR(scene.view.time_scale / step, 121, 1);
    EXPECT_NEAR(scene.view.range, std::exp(-1), 1e-3);
    EXPECT_EQ(import_falstad("$ 1 100 20 10 0 600 1", "a").scene.tank.damping, 0);
    EXPECT_NEAR(import_falstad("$ 3 100 20 10 1 600 1", "a").scene.tank.damping * step, 1e-3, 1e-6);
}

TEST(Falstad, WallsCoverTheSameCells) {
    for (const int kind : {0, 1}) {
        const auto [scene, warnings] =
            import_falstad(fmt::format("$ 3 100 20 0 {} 600 0.0123\nw 0 10 10 40 10\n203 0 -20 30 120 30 2 7 10\n"
                                       "202 0 10 50 30 60 0\nm 0 18 45 22 65 0 1\nc 0 60 50 80 70 1.5707963 10\n"
                                       "s 0 12 55 0 0.5 0 10 100",
                                       kind),
                           "a");
        EXPECT_EQ(scene.objects[0].material, kind == 0 ? Material::free : Material::fixed);
        const auto problem = compile(scene);
        const auto row = [&](int y, int from, int to) {
            std::string cells;
            for (int x = from; x <= to; ++x) cells += wall_at(*problem, x, y) ? '#' : '.';
            return cells;
        };
        EXPECT_EQ(row(10, 8, 12) + row(10, 38, 42), "..######..");
        EXPECT_EQ(row(8, 20, 20) + row(9, 20, 20) + row(11, 20, 20) + row(12, 20, 20), ".##.");
        EXPECT_EQ(row(30, 37, 63), "##......###########......##");
        EXPECT_EQ(row(55, 9, 17) + row(55, 19, 21), ".##.#####...");
        // A quarter turn to the left brings the opening from the top to the left.
        EXPECT_EQ(row(60, 59, 61) + row(60, 78, 82) + row(52, 59, 61), "....###.###");
    }
}

TEST(Falstad, BothKindsOfLinkGiveWhatTheTextGives) {
    const std::string text = std::string(metre_header) + "w 0 1 2 30 40\nx 0 5 5 8 - a%20b\n";
    const Scene expected = import_falstad(text, "link").scene;
    for (
        const std::string_view link :
        {"https://www.falstad.com/ripple/Ripple.html?rol=$+3+100+20+0+1+600+1%0Aw+0+1+2+30+40%0Ax+0+5+5+8+-+a%2520b%0A",
         " <http://example.org/Ripple.html?colorScheme=1&rol=%24%2B3%2B100%2B20%2B0%2B1%2B600%2B1%0Aw%2B0%2B1%2B2%2B3\n"
         "0%2B40%0D%0Ax%2B0%2B5%2B5%2B8%2B-%2Ba%2520b#top>\n"}) {
        ASSERT_TRUE(is_falstad(link));
        EXPECT_EQ(import_falstad(link, "link").scene, expected);
    }
}

TEST(Falstad, OtherTextIsNotTakenForIt) {
    EXPECT_TRUE(is_falstad("w 0 1 2 3 4"));
    EXPECT_TRUE(is_falstad("Lesson [week 3]\n$ 3 100 20 0 1 600 1"));
    for (const std::string_view text :
         {"", "pond", "# s 0 1 2 3\n[tank]", "description = \"\"\"\ns 0 1 2 3\n\"\"\"", "a 1 2 3\n200,1,2,3",
          "# from https://www.falstad.com/ripple/Ripple.html?rol=$+3\n[tank]", "title = \"Ripple.html?rol=1\""}) {
        EXPECT_FALSE(is_falstad(text)) << text;
    }
}

TEST(Falstad, WhatHoldsNoUsableSceneIsRefusedByName) {
    for (const auto [text, cause] : std::to_array<std::array<std::string_view, 2>>(
             {{"$ 0 110 1 0 false false 8 15 27 10\ns 55 21\nc 500 0", "old raster format"},
              {"https://tinyurl.com/made-up", "short link"},
              {"falstad.com/ripple/Ripple.html?startExample=mine.txt", "example \"mine.txt\""},
              {"https://www.falstad.com/ripple/", "no Ripple Tank scene"},
              {"\n$ 3 99999999 20 0 1 600 1", "lesson.txt:2: the header cannot be used: its grid size"},
              {"s 0 1 2 3", "ends before its frequency"}})) {
        EXPECT_NE(refusal_of(text).find(cause), std::string::npos) << refusal_of(text);
    }
}

TEST(Falstad, BadRecordsAreSkippedWithTheirLine) {
    const auto [scene, warnings] = from_records("C 0 1 2\n\nw 0 1 NaN 3 4\nw 0 1 2 3\n205 0 1 1 9 9 0 AAAA\nP 0 5 5");
    ASSERT_EQ(warnings.size(), 4);
    EXPECT_EQ(warnings[0], "lesson.txt:2: skipped the \"C\" record: its type is unknown");
    EXPECT_EQ(warnings[1], "lesson.txt:4: skipped the \"w\" record: its y is \"NaN\", which is no number");
    EXPECT_EQ(warnings[2], "lesson.txt:5: skipped the \"w\" record: it ends before its y");
    EXPECT_TRUE(warnings[3].starts_with("lesson.txt:6: skipped the \"205\" record"));
    EXPECT_TRUE(scene.objects.empty());
    EXPECT_EQ(scene.probes.size(), 1);
}

TEST(Falstad, ALostLineBreakIsPointedOut) {
    const std::vector<std::string> warnings = from_records("P 0 5 5 w 0 1 2 3 4").warnings;
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_TRUE(warnings[0].starts_with("lesson.txt:2: only the first record"));
}

TEST(Falstad, AnyNumberInAnyRecordLeavesAValidScene) {
    const auto oddities =
        std::to_array<std::string_view>({"0", "-1", "1", "0.5", "-300", "1e6", "1e9", "1e-30", "50", ""});
    std::mt19937 dice(1);
    for (int round = 0; round < 60; ++round) {
        std::string text;
        for (std::string_view rest = every_record; !rest.empty();) {
            const std::size_t end = rest.find_first_of(" \n");
            text += text.ends_with(' ') && dice() % 5 == 0 ? oddities[dice() % oddities.size()] : rest.substr(0, end);
            text += rest[end];
            rest.remove_prefix(end + 1);
        }
        const Scene scene = from_records(text).scene;
        EXPECT_NO_THROW(EXPECT_EQ(scene_text(parse_scene(scene_text(scene))), scene_text(scene))) << text;
    }
}

}  // namespace
}  // namespace wavetank
