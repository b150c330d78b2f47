#include "io/data_name.hpp"

#include <algorithm>
#include <utility>

#include "wavetank/error.hpp"

namespace wavetank {
namespace {

int base64_digit(char letter) {
    if (letter >= 'A' && letter <= 'Z') return letter - 'A';
    if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
    if (letter >= '0' && letter <= '9') return letter - '0' + 52;
    if (letter == '+' || letter == '-') return 62;
    return letter == '/' || letter == '_' ? 63 : -1;
}

}  // namespace

std::optional<std::string> from_base64(std::string_view text) {
    while (text.ends_with('=')) text.remove_suffix(1);
    std::string bytes;
    unsigned bits = 0;
    int count = 0;
    for (const char letter : text) {
        const int digit = base64_digit(letter);
        if (digit < 0) return std::nullopt;
        bits = bits << 6U | static_cast<unsigned>(digit);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes += static_cast<char>(bits >> count);
    }
    return bytes;
}

std::string to_base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    unsigned bits = 0;
    int count = 0;
    for (const char byte : bytes) {
        bits = bits << 8U | static_cast<unsigned char>(byte);
        for (count += 8; count >= 6; count -= 6) text += digits[bits >> (count - 6) & 63U];
    }
    if (count > 0) text += digits[bits << (6 - count) & 63U];
    text.append((4 - text.size() % 4) % 4, '=');
    return text;
}

std::filesystem::path data_name(std::string_view base64) {
    std::string digits(base64);
    std::ranges::replace(digits, '/', '_');  // a path would merge two slashes into one
    return "data:image/png;base64," + digits;
}

bool is_data_name(const std::filesystem::path& name) {
    return !name.empty() && name.begin()->string() == "data:image";
}

std::string data_bytes(const std::filesystem::path& name) {
    const std::string text = name.string();
    std::optional<std::string> bytes = from_base64(std::string_view(text).substr(text.find(',') + 1));
    if (!bytes) throw InputError("the embedded picture is damaged: it is not base64");
    return std::move(*bytes);
}

}  // namespace wavetank
