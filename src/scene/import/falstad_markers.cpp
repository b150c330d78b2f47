// Probes, labels, lines and arrows.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "io/text.hpp"
#include "scene/import/falstad_draft.hpp"
#include "scene/spelling.hpp"

namespace wavetank::falstad {
namespace {

std::optional<Color> hex_color(std::string_view digits) {
    const std::size_t each = digits.size() == 3 || digits.size() == 4 ? 1 : 2;
    if (each == 2 && digits.size() != 6 && digits.size() != 8) return std::nullopt;
    std::array<double, 3> parts{};
    for (std::size_t n = 0; n < parts.size(); ++n) {
        unsigned level = 0;
        const char* first = digits.data() + n * each;
        if (std::from_chars(first, first + each, level, 16).ptr != first + each) return std::nullopt;
        parts[n] = (each == 1 ? 17 * level : level) / 255.0;
    }
    return Color{parts[0], parts[1], parts[2]};
}

/// What follows the bracket of rgb(…).
std::optional<Color> listed_color(std::string_view list) {
    std::array<double, 3> parts{};
    for (double& part : parts) {
        list.remove_prefix(std::min(list.find_first_not_of(", "), list.size()));
        const std::string_view word = list.substr(0, list.find_first_of(", )"));
        const std::optional<double> level = parse_number(word);
        if (!level) return std::nullopt;
        part = std::round(std::clamp(*level, 0.0, 255.0)) / 255;
        list.remove_prefix(word.size());
    }
    return Color{parts[0], parts[1], parts[2]};
}

std::optional<Color> css_color(std::string_view text) {
    constexpr auto names = std::to_array<std::array<std::string_view, 2>>(
        {{"white", "fff"},     {"black", "000"},     {"red", "f00"},     {"lime", "0f0"},      {"blue", "00f"},
         {"yellow", "ff0"},    {"cyan", "0ff"},      {"aqua", "0ff"},    {"magenta", "f0f"},   {"fuchsia", "f0f"},
         {"green", "008000"},  {"gray", "808080"},   {"grey", "808080"}, {"silver", "c0c0c0"}, {"orange", "ffa500"},
         {"purple", "800080"}, {"maroon", "800000"}, {"navy", "000080"}, {"teal", "008080"},   {"olive", "808000"},
         {"pink", "ffc0cb"},   {"gold", "ffd700"},   {"brown", "a52a2a"}});
    if (text.starts_with('#')) return hex_color(text.substr(1));
    if (text.starts_with("rgb")) return listed_color(text.substr(text.find('(') + 1));
    for (const auto& [name, digits] : names) {
        if (name == text) return hex_color(digits);
    }
    return std::nullopt;
}

Color read_color(Record& record, Draft& draft) {
    const std::string text = lower(to_utf8(percent_decoded(record.word("colour"))));
    const std::optional<Color> color = css_color(trim(text));
    if (!color && text != "-") draft.warn(fmt::format("the colour \"{}\" is unknown, so it is white", shortened(text)));
    return color.value_or(Note{}.color);
}

void read_label(Record& record, Draft& draft) {
    Note label{.position = draft.place(record.point())};
    label.height = draft.metres(record.number("size", 0, 1e6));
    label.color = read_color(record, draft);
    const std::string text = record.has_more() ? to_utf8(percent_decoded(record.word("text"))) : "";
    for (const char letter : text) {
        if (letter == 'n' && label.text.ends_with('\\')) {
            label.text.back() = '\n';
        } else {
            label.text += letter;
        }
    }
    draft.add("label", std::move(label));
}

}  // namespace

bool read_marker(Record& record, Draft& draft) {
    const std::string_view type = record.type();
    if (type == "P") {
        draft.add("probe", Probe{.position = draft.place_inside(record.point(), "probe")});
    } else if (type == "x") {
        read_label(record, draft);
    } else if (type == "L" || type == "A") {
        Note note{.shape = type == "L" ? NoteShape::line : NoteShape::arrow};
        note.from = draft.place(record.point());
        note.to = draft.place(record.point());
        note.color = read_color(record, draft);
        draft.add(type == "L" ? "line" : "arrow", std::move(note));
    } else {
        return false;
    }
    return true;
}

}  // namespace wavetank::falstad
