#include "io/text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace wavetank {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

constexpr bool is_surrogate(char32_t code) {
    return code >= 0xD800 && code <= 0xDFFF;
}

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int following = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    text += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
    for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string from_utf16(std::string_view bytes, std::endian order) {
    const std::size_t high = order == std::endian::big ? 0 : 1;
    const auto unit_at = [&](std::size_t i) -> char32_t {
        return static_cast<unsigned char>(bytes[i + high]) << 8 | static_cast<unsigned char>(bytes[i + 1 - high]);
    };
    std::string text;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        char32_t code = unit_at(i);
        if ((code & 0xFC00) == 0xD800 && i + 3 < bytes.size() && (unit_at(i + 2) & 0xFC00) == 0xDC00) {
            i += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit_at(i) & 0x3FF));
        }
        append_utf8(text, is_surrogate(code) ? replacement_character : code);
    }
    if (bytes.size() % 2 != 0) append_utf8(text, replacement_character);
    return text;
}

std::string from_windows_1252(std::string_view bytes) {
    // The rest of the code page is Latin-1, whose bytes are their own code points.
    constexpr std::u16string_view from_0x80 =
        u"\x20AC\xFFFD\x201A\x0192\x201E\x2026\x2020\x2021\x02C6\x2030\x0160\x2039\x0152\xFFFD\x017D\xFFFD"
        u"\xFFFD\x2018\x2019\x201C\x201D\x2022\x2013\x2014\x02DC\x2122\x0161\x203A\x0153\xFFFD\x017E\x0178";
    std::string text;
    for (const unsigned char byte : bytes)
        append_utf8(text, byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte);
    return text;
}

/// The byte order of UTF-16 that has no mark: its ASCII characters put a zero in every other byte.
std::optional<std::endian> unmarked_utf16_order(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, 4096);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == 0 ? 1 : 0;
    if (bytes.size() % 2 != 0 || std::max(zeros[0], zeros[1]) <= start.size() / 16) return std::nullopt;
    return zeros[0] > zeros[1] ? std::endian::big : std::endian::little;
}

std::string decode_text(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), std::endian::little);
    if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), std::endian::big);
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.remove_prefix(3);
    } else if (const auto order = unmarked_utf16_order(bytes)) {
        return from_utf16(bytes, *order);
    }
    return is_utf8(bytes) ? std::string(bytes) : from_windows_1252(bytes);
}

}  // namespace

bool is_utf8(std::string_view bytes) {
    constexpr std::array<char32_t, 5> smallest_code{0, 0, 0x80, 0x800, 0x10000};  // by length: no overlong forms
    for (std::size_t i = 0; i < bytes.size();) {
        const auto lead = static_cast<unsigned char>(bytes[i++]);
        const int count = std::countl_one(lead);
        if (count == 0) continue;
        if (count == 1 || count > 4 || i + count - 1 > bytes.size()) return false;
        char32_t code = lead & (0x7FU >> count);
        for (int k = 1; k < count; ++k) {
            const auto next = static_cast<unsigned char>(bytes[i++]);
            if (std::countl_one(next) != 1) return false;
            code = code << 6 | (next & 0x3FU);
        }
        if (code < smallest_code[count] || code > 0x10FFFF || is_surrogate(code)) return false;
    }
    return true;
}

std::string to_utf8(std::string_view bytes) {
    std::string text = decode_text(bytes);
    std::size_t kept = 0;
    bool after_return = false;
    for (const char c : text) {
        if (c != '\n' || !after_return) text[kept++] = c == '\r' ? '\n' : c;
        after_return = c == '\r';
    }
    text.resize(kept);
    return text;
}

std::u32string code_points(std::string_view text) {
    std::u32string codes;
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text.front());
        const int count = std::countl_one(lead);
        const std::string_view bytes = text.substr(0, std::max(count, 1));
        char32_t code = lead & (0x7FU >> count);
        for (const char next : bytes.substr(1)) code = code << 6 | (static_cast<unsigned char>(next) & 0x3FU);
        const bool whole = is_utf8(bytes);
        codes += whole ? code : replacement_character;
        text.remove_prefix(whole ? bytes.size() : 1);
    }
    return codes;
}

std::string without_first_lines(std::string text, int count) {
    std::size_t end = 0;
    std::size_t lines = 0;
    for (; count-- > 0 && end < text.size(); ++lines) end = std::min(text.find('\n', end), text.size() - 1) + 1;
    text.replace(0, end, lines, '\n');
    return text;
}

std::string lower(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view space = " \t\n\v\f\r";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const char* const end = text.data() + text.size();
    // std::from_chars reads a double only from macOS 26.
    const auto [stop, error] = fast_float::from_chars(text.data(), end, value);
    // Only newer versions of fast_float report a number that is too small for a double.
    const bool underflow = value == 0 && text.find_first_of("123456789") < text.find_first_of("eE");
    if (error != std::errc{} || stop != end || !std::isfinite(value) || underflow) return std::nullopt;
    return value;
}

std::string percent_decoded(std::string_view text) {
    std::string result;
    for (std::size_t n = 0; n < text.size(); ++n) {
        unsigned byte = 0;
        const std::string_view digits = text.substr(n + 1, 2);
        const char* end = digits.data() + digits.size();
        if (text[n] == '%' && digits.size() == 2 && std::from_chars(digits.data(), end, byte, 16).ptr == end) {
            result += static_cast<char>(byte);
            n += 2;
        } else {
            result += text[n];
        }
    }
    return result;
}

std::optional<std::string> linked_file(std::string_view link) {
    if (!link.starts_with("file:///")) return std::nullopt;
    return percent_decoded(link.substr(link.find(':', 8) == 9 ? 8 : 7));  // a drive letter has no slash before it
}

}  // namespace wavetank
