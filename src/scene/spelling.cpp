#include "scene/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "io/text.hpp"

namespace wavetank {
namespace {

constexpr std::size_t longest_quote = 70;

/// Two letters that have changed places are one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    std::iota(cost[0].begin(), cost[0].end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        cost[i][0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost.back().back();
}

/// As "freq" is of "frequency", and "tension" of "surface_tension". A short word of a compound means something else:
/// "end" is no "end_frequency".
bool is_short_for(std::string_view part, std::string_view whole) {
    if (part.size() < 3 || part.size() >= whole.size()) return false;
    if (whole.starts_with(part)) return whole[part.size()] != '_' || part.size() > 6;
    const char before = whole[whole.size() - part.size() - 1];
    return whole.ends_with(part) && (before == '_' ? part.size() > 6 : part.size() > 4 || before == '-');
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
    const std::string typed = lower(word.substr(0, longest_quote));
    std::string_view nearest;
    std::size_t least = std::string::npos;
    for (const std::string_view name : names) {
        const std::string known = lower(name.substr(0, longest_quote));
        const std::size_t edits = edit_distance(typed, known);
        const bool slip = 4 * edits <= std::max(typed.size(), known.size()) + 1 && edits <= 3;
        const bool padded = 2 * known.size() >= typed.size() && is_short_for(known, typed);
        if (!slip && !padded && !is_short_for(typed, known)) continue;
        if (edits < least) nearest = name;
        least = std::min(least, edits);
    }
    return nearest;
}

std::string hint_for(std::string_view word, std::span<const std::string_view> names, std::string_view otherwise) {
    const std::string_view meant = nearest_name(word, names);
    return meant.empty() ? std::string(otherwise) : "; did you mean \"" + shortened(meant) + "\"?";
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
