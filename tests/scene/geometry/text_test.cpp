#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "scene/geometry/painting.hpp"
#include "scene/lettering.hpp"

namespace wavetank {
namespace {

Object word(const std::string& text, const std::string& font = "") {
    return {.shape = Shape::text, .text = text, .font = font, .height = 2};
}

Box ink_box(const Object& text) {
    return bounds(outline(text, 0.01));
}

double ink_width(const Object& text) {
    return ink_box(text).high.x - ink_box(text).low.x;
}

std::size_t strokes_met(const Object& text, Lines::Kind kind, double at) {
    return Painting(std::span(&text, 1), 0.01).scan({kind, at, 1, 1}).front().size();
}

bool has_gap(const Object& text) {
    const double step = ink_width(text) / 200;
    const Lines columns{Lines::Kind::columns, ink_box(text).low.x + step / 2, step, 200};
    return std::ranges::any_of(Painting(std::span(&text, 1), 0.01).scan(columns), &Runs::empty);
}

// The first has CFF outlines, and the second TrueType ones, which wind the other way.
constexpr std::array both_kinds_of_font{"", "dejavu sans"};

TEST(Text, ACapitalHasTheHeightAboutTheCentreAndTurns) {
    for (const char* font : both_kinds_of_font) {
        Object text = word("HEH", font);
        text.center = {5, 3};
        const Box box = ink_box(text);
        EXPECT_NEAR(box.low.y, 2, 1e-9);
        EXPECT_NEAR(box.high.y, 4, 1e-9);
        EXPECT_NEAR(box.low.x + box.high.x, 10, 1e-9);
        text.angle = 90;
        EXPECT_NEAR(ink_width(text), 2, 1e-9);
    }
}

TEST(Text, LettersHaveTheirHoles) {
    for (const char* font : both_kinds_of_font) {
        EXPECT_EQ(strokes_met(word("I", font), Lines::Kind::rows, 0), 1);
        EXPECT_EQ(strokes_met(word("OO", font), Lines::Kind::rows, 0), 4);
        EXPECT_EQ(strokes_met(word("8", font), Lines::Kind::columns, 0), 3);
        EXPECT_EQ(strokes_met(word("O\nO", font), Lines::Kind::columns, 0), 4);
    }
    EXPECT_EQ(strokes_met(word("田"), Lines::Kind::rows, 0.45), 3);
}

TEST(Text, InkWindsOneWayInEveryFontSoOverlapsAddUp) {
    for (const char* font : both_kinds_of_font) {
        const Contour bar = outline(word("I", font), 0.01).at(0);
        double area = 0;
        for (std::size_t n = 0; n < bar.size(); ++n) area += cross(bar[n], bar[(n + 1) % bar.size()]) / 2;
        EXPECT_NEAR(area, 2 * ink_width(word("I", font)), 1e-9);
    }
    // A combining stroke crosses the bar, and leaves no gap where it does.
    const Object struck = word("I̶", "dejavu sans");
    ASSERT_EQ(outline(struck, 0.01).size(), 2);
    for (int n = -9; n <= 9; ++n) EXPECT_EQ(strokes_met(struck, Lines::Kind::rows, 0.1 * n), 1) << n;
}

TEST(Text, IsKernedAndJoined) {
    for (const char* font : both_kinds_of_font)
        EXPECT_LT(ink_width(word("AV", font)), ink_width(word("A", font)) + ink_width(word("V", font)));
    // Arabic letters leave no gap between them, unless a non-joiner stands there.
    EXPECT_FALSE(has_gap(word("ببب", "dejavu sans")));
    EXPECT_TRUE(has_gap(word("بب\u200Cب", "dejavu sans")));
    // Hebrew starts on the right, where the tall letter then is.
    const std::vector<Contour> hebrew = outline(word("לי", "dejavu sans"), 0.01);
    const auto top = [](const Contour& rim) { return bounds({rim}).high.y; };
    EXPECT_GT(bounds({std::ranges::max(hebrew, {}, top)}).high.x, bounds(hebrew).high.x - 1e-9);
}

TEST(Text, BoldIsHeavier) {
    for (const char* font : both_kinds_of_font) {
        Object bold = word("I", font);
        bold.bold = true;
        EXPECT_GT(ink_width(bold), 1.3 * ink_width(word("I", font)));
    }
}

TEST(Text, WarnsOnlyOfWhatItCannotSet) {
    using testing::HasSubstr;
    using testing::Optional;
    EXPECT_EQ(text_warning(word("波 √2\nשלום")), std::nullopt);
    EXPECT_THAT(text_warning(word("שלום 12")), Optional(HasSubstr("right-to-left")));
    EXPECT_THAT(text_warning(word("a\U000DFFF0")), Optional(HasSubstr("U+DFFF0")));
    Object bold = word("a", "VL Gothic");
    bold.bold = true;
    EXPECT_THAT(text_warning(bold), Optional(HasSubstr("no bold")));
}

}  // namespace
}  // namespace wavetank
