#include "scene/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/vec2.hpp"
#include "io/text.hpp"
#include "scene/spelling.hpp"

namespace wavetank {
namespace {

/// The powers of length, time, mass, voltage and angle.
using Dimension = std::array<int, 5>;

/// factor·10^decade of the units that a Scene uses. The decade is kept apart so that "500 nm" is exactly 500e-9.
struct Unit {
    Dimension dimension{};
    int decade = 0;
    double factor = 1;
};

struct UnitSymbol {
    std::string_view name;
    Unit unit;
    bool takes_prefix = false;
};

// "hz" takes no prefix, since "mhz" could be milli or mega.
constexpr auto unit_symbols = std::to_array<UnitSymbol>({{"m", {{1}}, true},
                                                         {"s", {{0, 1}}, true},
                                                         {"Hz", {{0, -1}}, true},
                                                         {"hz", {{0, -1}}},
                                                         {"khz", {{0, -1}, 3}},
                                                         {"g", {{0, 0, 1}, -3}, true},
                                                         {"N", {{1, -2, 1}}, true},
                                                         {"Pa", {{-1, -2, 1}}, true},
                                                         {"V", {{0, 0, 0, 1}}, true},
                                                         {"min", {{0, 1}, 0, 60}},
                                                         {"h", {{0, 1}, 0, 3600}},
                                                         {"°", {{0, 0, 0, 0, 1}}},
                                                         {"deg", {{0, 0, 0, 0, 1}}},
                                                         {"rad", {{0, 0, 0, 0, 1}, 0, 180 / pi}, true}});

struct Prefix {
    std::string_view name;
    int decade;
};

/// The first of each decade is the one that is shown. Micro is the micro sign, the Greek letter or a u.
// clang-format off
constexpr auto si_prefixes = std::to_array<Prefix>({
    {"", 0}, {"a", -18}, {"f", -15}, {"p", -12}, {"n", -9}, {"µ", -6}, {"μ", -6}, {"u", -6}, {"m", -3}, {"c", -2},
    {"d", -1}, {"h", 2}, {"k", 3}, {"M", 6}, {"G", 9}, {"T", 12}, {"P", 15}, {"E", 18}});
// clang-format on

std::optional<Unit> prefixed_symbol(std::string_view word) {
    for (const Prefix& prefix : si_prefixes) {
        if (!word.starts_with(prefix.name)) continue;
        const auto* const symbol = std::ranges::find(unit_symbols, word.substr(prefix.name.size()), &UnitSymbol::name);
        if (symbol == unit_symbols.end() || (prefix.decade != 0 && !symbol->takes_prefix)) continue;
        return Unit{symbol->unit.dimension, symbol->unit.decade + prefix.decade, symbol->unit.factor};
    }
    return std::nullopt;
}

/// Multiplies `unit` by a word such as "cm³", or divides it if `sign` is -1.
bool multiply_unit(Unit& unit, std::string_view word, int sign) {
    constexpr auto powers =
        std::to_array<std::pair<std::string_view, int>>({{"²", 2}, {"^2", 2}, {"2", 2}, {"³", 3}, {"^3", 3}, {"3", 3}});
    word = trim(word);
    const auto* const raised = std::ranges::find_if(powers, [&](const auto& end) { return word.ends_with(end.first); });
    if (raised != powers.end()) word.remove_suffix(raised->first.size());
    const int power = sign * (raised != powers.end() ? raised->second : 1);
    const std::optional<Unit> part = prefixed_symbol(word);
    if (!part) return false;
    for (std::size_t n = 0; n < unit.dimension.size(); ++n) unit.dimension.at(n) += power * part->dimension.at(n);
    unit.decade += power * part->decade;
    unit.factor *= std::pow(part->factor, power);
    return true;
}

/// "km", "km/s", "V/m/s", or "per ms", "/ms" and "1/ms".
std::optional<Unit> parse_unit(std::string_view text) {
    constexpr std::size_t longest = 24;
    Unit unit;
    if (text.size() > longest) return std::nullopt;
    if (text.starts_with("per ")) return multiply_unit(unit, text.substr(4), -1) ? std::optional(unit) : std::nullopt;
    std::size_t slash = text.find('/');
    const bool reciprocal = text.starts_with('/') || text.starts_with("1/");
    if (!reciprocal && !multiply_unit(unit, text.substr(0, slash), 1)) return std::nullopt;
    while (slash != std::string_view::npos) {
        text.remove_prefix(slash + 1);
        slash = text.find('/');
        if (!multiply_unit(unit, text.substr(0, slash), -1)) return std::nullopt;
    }
    return unit;
}

struct WrittenQuantity {
    std::string_view number;
    std::string_view unit;
};

/// The longest number that the text starts with, and the rest.
std::optional<WrittenQuantity> split_quantity(std::string_view text) {
    text = trim(text);
    std::size_t end = std::min(text.find_first_not_of("0123456789+-.eE"), text.size());
    if (end > 0 && !parse_number(text.substr(0, end))) --end;  // the E of "1EHz"
    if (!parse_number(text.substr(0, end))) return std::nullopt;
    std::string_view unit = trim(text.substr(end));
    for (const std::string_view space : {"\u00a0", "\u2009", "\u202f"}) {
        if (unit.starts_with(space)) unit.remove_prefix(space.size());
    }
    return WrittenQuantity{text.substr(0, end), unit};
}

std::optional<double> times_power_of_ten(std::string_view number, int decade) {
    const std::size_t e = number.find_first_of("eE");
    const double own = e == std::string_view::npos ? 0 : parse_number(number.substr(e + 1)).value_or(0);
    return parse_number(fmt::format("{}e{:.0f}", number.substr(0, e), own + decade));
}

/// How a unit takes a prefix: before + prefix + after, with the prefix raised to `power`.
struct PrefixRule {
    std::string_view unit;
    std::string_view before;
    std::string_view after;
    int power;
    int highest;  ///< decade: nobody writes Mm or ks
};

// clang-format off
constexpr auto prefix_rules = std::to_array<PrefixRule>({
    {"m", "", "m", 1, 3}, {"s", "", "s", 1, 0}, {"Hz", "", "Hz", 1, 18}, {"m/s", "", "m/s", 1, 3},
    {"Pa", "", "Pa", 1, 9}, {"V/m", "", "V/m", 1, 9}, {"N/m", "", "N/m", 1, 3},
    {"W", "", "W", 1, 9}, {"W/m", "", "W/m", 1, 9},
    {"m²", "", "m²", 2, 3}, {"Pa²", "", "Pa²", 2, 9}, {"V²/m²", "", "V²/m²", 2, 9}, {"m²/s", "", "m²/s", 2, 0},
    {"per s", "per ", "s", -1, 0}, {"per m", "per ", "m", -1, 3}, {"°/s", "°/", "s", -1, 0},
    {"s/s", "", "s/s", 1, 0}});
// clang-format on

}  // namespace

std::optional<double> parse_quantity(std::string_view text, std::string_view unit) {
    const auto written = split_quantity(text);
    if (!written) return std::nullopt;
    // A time scale may be written as a factor, or as the time that each second shows.
    const bool pace = unit == "s/s";
    if (written->unit.empty() || written->unit == unit || (pace && written->unit == "×"))
        return parse_number(written->number);
    if (pace && written->unit.find('/') == std::string_view::npos) unit = "s";
    const auto given = parse_unit(written->unit);
    const auto wanted = parse_unit(unit);
    if (!given || !wanted || given->dimension != wanted->dimension) return std::nullopt;
    const auto number = times_power_of_ten(written->number, given->decade - wanted->decade);
    return number ? std::optional(*number * given->factor) : std::nullopt;
}

bool has_unit(std::string_view text) {
    const auto written = split_quantity(text);
    return written && parse_unit(written->unit);
}

std::optional<std::string> unit_fault(std::string_view text, std::string_view unit) {
    const auto written = split_quantity(text);
    if (!written || written->unit.empty() || written->unit.find_first_of("0123456789,.+-*(") == 0) return std::nullopt;
    const auto given = parse_unit(written->unit);
    const auto wanted = parse_unit(unit);
    const std::string word = shortened(written->unit);
    if (!wanted) return given ? std::optional(fmt::format("takes no unit, so leave out \"{}\"", word)) : std::nullopt;
    if (!given) return fmt::format("is in {}, and \"{}\" is no unit that wavetank knows", unit, word);
    if (given->dimension == wanted->dimension) return std::nullopt;
    return fmt::format("is in {}, and \"{}\" measures something else", unit, word);
}

PrefixedUnit prefixed_unit(double magnitude, std::string_view unit) {
    const auto* const rule = std::ranges::find(prefix_rules, unit, &PrefixRule::unit);
    magnitude = std::abs(magnitude) * (1 + 5e-4);  // 999.9 is shown as 1.00 k
    if (unit == "s/s" && magnitude >= 0.01) return {"×"};
    // 0.25 m and 1480 m/s are plainer as they are.
    const double most = unit == "Hz" || unit == "m" ? 1e3 : 1e4;
    if (rule == prefix_rules.end() || !std::isnormal(magnitude) || (magnitude >= 0.1 && magnitude < most))
        return {std::string(unit)};
    const int step = 3 * std::abs(rule->power);
    // A square's prefixes are a million apart, so its numbers run from 0.01 to 10,000.
    const double decades = std::log10(magnitude) + (rule->power == 2 ? 2 : 0);
    const int wanted = static_cast<int>(std::floor(decades / step)) * (rule->power < 0 ? -3 : 3);
    const int decade = std::clamp(wanted, -18, rule->highest);
    // A rate of 0.02 per s needs no prefix, and neither does the speed of light.
    if (decade != wanted && decade >= 0 && (unit != "m" || magnitude >= 1e8)) return {std::string(unit)};
    const std::string_view prefix = std::ranges::find(si_prefixes, decade, &Prefix::decade)->name;
    return {fmt::format("{}{}{}", rule->before, prefix, rule->after), std::pow(10.0, decade * rule->power)};
}

double with_digits(double value, int digits) {
    return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value) + 0.0;
}

std::string quantity_text(double value, std::string_view unit, int digits) {
    const PrefixedUnit shown = prefixed_unit(value, unit);
    const double rounded = with_digits(value / shown.size, digits);
    const bool close = unit.empty() || unit == "°" || shown.name == "×";
    return fmt::format("{:.{}g}{}{}", rounded, std::max(digits, 6), close ? "" : " ", shown.name);
}

}  // namespace wavetank
