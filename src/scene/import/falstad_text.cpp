#include "scene/import/falstad_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/text.hpp"
#include "scene/spelling.hpp"
#include "wavetank/error.hpp"

namespace wavetank::falstad {
namespace {

constexpr std::string_view separators = " \t\f+";

/// Without the quotes or brackets that mail puts round a link.
std::string_view bare_link(std::string_view text) {
    text = trim(text);
    for (const std::string_view pair : {"<>", "\"\"", "''"}) {
        if (text.size() > 1 && text.front() == pair[0] && text.back() == pair[1])
            return text.substr(1, text.size() - 2);
    }
    return text;
}

/// A link among words ends at a bracket that it did not open, and before the marks that close a sentence.
std::string_view without_punctuation(std::string_view link) {
    std::size_t end = 0;
    for (int open = 0; end < link.size() && (link[end] != ')' || open-- > 0); ++end) open += link[end] == '(' ? 1 : 0;
    link = link.substr(0, end);
    return link.substr(0, link.find_last_not_of(".,;:!?*_'") + 1);
}

/// What comes before the query, in lower case and without "https://www.".
std::string address_of(std::string_view link) {
    constexpr std::size_t longest_address = 2048;
    std::string address = lower(link.substr(0, std::min(link.find_first_of("?\n"), longest_address)));
    for (const std::string_view start : {"https://", "http://", "www."}) {
        if (address.starts_with(start)) address.erase(0, start.size());
    }
    return address;
}

bool is_short_link(std::string_view address) {
    constexpr auto hosts = std::to_array<std::string_view>(
        {"tinyurl.com/", "bit.ly/", "is.gd/", "v.gd/", "goo.gl/", "t.co/", "t.ly/", "tiny.cc/", "falstad.com/s.php"});
    return std::ranges::any_of(hosts, [&](std::string_view host) { return address.starts_with(host); });
}

std::optional<std::string_view> link_parameter(std::string_view link, std::string_view name) {
    for (std::size_t mark = link.find('?'); mark != std::string_view::npos; mark = link.find('&', mark + 1)) {
        std::string_view rest = link.substr(mark + 1);
        if (!rest.starts_with(name) || !rest.substr(name.size()).starts_with('=')) continue;
        rest.remove_prefix(name.size() + 1);
        return rest.substr(0, rest.find_first_of("&#"));
    }
    return std::nullopt;
}

}  // namespace

bool is_link(std::string_view text) {
    text = bare_link(text);
    const std::string address = address_of(text);
    if (address.find_first_of(" =#\"") < address.find('/')) return false;  // a line of some other file
    if (address.find_first_of("[(`*") != std::string::npos) return false;  // Markdown, for link_within()
    if (is_short_link(address) || address.starts_with("falstad.com/")) return true;
    const bool has_query = text.find('?') < text.find('\n');
    return has_query && (address.ends_with("ripple.html") || link_parameter(text, "rol"));
}

std::optional<std::string> link_within(std::string_view text) {
    for (const std::string_view query : {"?rol=", "%3Frol%3D"}) {
        const std::size_t at = text.find(query);
        if (at == std::string_view::npos) continue;
        const std::string_view rest = without_punctuation(text.substr(at, text.find_first_of(" \t\n&\"<>]`", at) - at));
        return "Ripple.html" + (query[0] == '?' ? std::string(rest) : percent_decoded(rest));
    }
    return std::nullopt;
}

std::string scene_in_link(std::string_view link) {
    std::string joined(bare_link(link));
    std::erase(joined, '\n');  // mail wraps long links
    if (const auto scene = link_parameter(joined, "rol")) return to_utf8(percent_decoded(*scene));
    constexpr std::string_view mend =
        "open it in a browser, export the scene there as text or as a full link, and "
        "give wavetank that";
    if (is_short_link(address_of(joined))) {
        throw InputError(fmt::format("this is a short link, which holds no scene and is not fetched; {}", mend));
    }
    if (const auto example = link_parameter(joined, "startExample")) {
        throw InputError(fmt::format("this link only names Falstad's example \"{}\", and is not fetched; {}",
                                     shortened(*example), mend));
    }
    throw InputError(fmt::format("this link holds no Ripple Tank scene, which would follow \"?rol=\"; {}", mend));
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

Record::Record(std::string_view line) : rest_(line.substr(std::min(line.find_first_not_of(separators), line.size()))) {
    if (!has_more()) return;
    type_ = word("type");
    const bool code = type_[0] >= '0' && type_[0] <= '9';
    const bool ascii = static_cast<unsigned char>(type_[0]) < 128;
    if (ascii && !code) type_ = type_.substr(0, 1);
}

bool Record::at_number() const {
    return parse_number(rest_.substr(0, rest_.find_first_of(separators))).has_value();
}

std::string_view Record::word(std::string_view what) {
    if (!has_more()) throw InputError(fmt::format("it ends before its {}", what));
    const std::string_view found = rest_.substr(0, rest_.find_first_of(separators));
    rest_.remove_prefix(std::min(rest_.find_first_not_of(separators, found.size()), rest_.size()));
    return found;
}

double Record::number(std::string_view what, double low, double high) {
    const std::string_view text = word(what);
    const std::optional<double> value = parse_number(text);
    if (!value) throw InputError(fmt::format("its {} is \"{}\", which is no number", what, shortened(text)));
    if (*value < low || *value > high) {
        throw InputError(fmt::format("its {} is {:g}, but must be from {:g} to {:g}", what, *value, low, high));
    }
    return *value;
}

int Record::whole(std::string_view what, int low, int high) {
    const double value = number(what, low, high);
    if (value != std::round(value)) throw InputError(fmt::format("its {} is {:g}, but must be whole", what, value));
    return static_cast<int>(value);
}

bool Record::flag(std::string_view what) {
    const std::string text = lower(word(what));
    if (text == "true" || text == "false") return text == "true";
    throw InputError(fmt::format("its {} is \"{}\", but must be true or false", what, shortened(text)));
}

Vec2 Record::point() {
    constexpr double farthest = 1e6;
    const double x = number("x", -farthest, farthest);
    return {x, number("y", -farthest, farthest)};
}

}  // namespace wavetank::falstad
