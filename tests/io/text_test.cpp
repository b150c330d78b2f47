#include "io/text.hpp"

#include <gtest/gtest.h>

namespace wavetank {
namespace {

std::string utf16_bytes(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8);
    }
    return bytes;
}

TEST(ToUtf8, KeepsUtf8AndDropsItsMark) {
    EXPECT_EQ(to_utf8(""), "");
    EXPECT_EQ(to_utf8("é€🌊"), "é€🌊");
    EXPECT_EQ(to_utf8("\xEF\xBB\xBFλ = 1"), "λ = 1");
}

TEST(ToUtf8, ReadsUtf16WithOrWithoutAMark) {
    for (const bool big_endian : {false, true}) {
        EXPECT_EQ(to_utf8(utf16_bytes(u"\uFEFFa = 'é€🌊'\r\n", big_endian)), "a = 'é€🌊'\n");
        EXPECT_EQ(to_utf8(utf16_bytes(u"a = 'é€🌊'\r\n", big_endian)), "a = 'é€🌊'\n");
        EXPECT_EQ(to_utf8(utf16_bytes(u"\uFEFF\xD83Cz", big_endian) + "!"), "\uFFFDz\uFFFD");
    }
}

TEST(ToUtf8, TakesAnythingElseForWindows1252) {
    EXPECT_EQ(to_utf8("caf\xE9"), "café");
    EXPECT_EQ(to_utf8("\x80 \x93q\x94 \x9F"), "€ “q” Ÿ");
    EXPECT_EQ(to_utf8("\xC0\xA9"), "À©");  // would be an overlong form in UTF-8
}

TEST(ToUtf8, EndsEveryLineWithALineFeed) {
    EXPECT_EQ(to_utf8("a\r\nb\rc\n\r\r\nd\r"), "a\nb\nc\n\n\nd\n");
}

TEST(Text, LowersAndTrimsAsciiOnly) {
    EXPECT_EQ(lower("@AZ[É"), "@az[É");
    EXPECT_EQ(trim(" \ta b\r\n"), "a b");
    EXPECT_EQ(trim("  "), "");
}

TEST(ParseNumber, TakesOnlyAWholeFiniteNumber) {
    EXPECT_EQ(parse_number(" +2.5 "), 2.5);
    EXPECT_EQ(parse_number("-1e-3"), -1e-3);
    EXPECT_EQ(parse_number("0.0e12"), 0);
    for (const char* text : {"", "+", "+-1", "++1", "+ 1", "1,5", "2 m", "0x10", "nan", "inf", "1e999", "1e-999"}) {
        EXPECT_FALSE(parse_number(text).has_value()) << text;
    }
}

}  // namespace
}  // namespace wavetank
