#include "scene/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace wavetank {
namespace {

constexpr std::size_t longest_quote = 70;

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
            diagonal = std::exchange(row[j], best);
        }
    }
    return row.back();
}

}  // namespace

std::string alternatives(std::span<const std::string_view> names) {
    std::string text;
    for (std::size_t n = 0; n < names.size(); ++n) {
        if (n > 0) text += n + 1 == names.size() ? " or " : ", ";
        text += names[n];
    }
    return text;
}

std::string_view nearest_name(std::string_view word, std::span<const std::string_view> names) {
    word = word.substr(0, longest_quote);
    return *std::ranges::min_element(names, {}, [&](std::string_view name) {
        // An abbreviation such as "freq" is many edits away, but plainly meant.
        const bool related = word.size() > 2 && (name.starts_with(word) || word.ends_with(name));
        return related ? std::min<std::size_t>(1, edit_distance(word, name)) : edit_distance(word, name);
    });
}

std::string shortened(std::string_view text) {
    std::size_t end = std::min(text.size(), longest_quote);
    const auto inside_character = [&] { return (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U; };
    while (end > 0 && end < text.size() && inside_character()) --end;
    std::string result(text.substr(0, end));
    std::ranges::replace_if(
        result, [](unsigned char letter) { return letter < ' '; }, ' ');
    return end < text.size() ? result + "…" : result;
}

}  // namespace wavetank
