#include "gui/widgets/format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "scene/units.hpp"

namespace wavetank {
namespace {

/// "1.5e-07" becomes "1.5e−7".
std::string typeset(std::string text) {
    if (const std::size_t e = text.find('e'); e != std::string::npos) {
        text = fmt::format("{}e{}", text.substr(0, e), std::stoi(text.substr(e + 1)));
    }
    for (std::size_t dash = text.find('-'); dash != std::string::npos; dash = text.find('-'))
        text.replace(dash, 1, "−");
    return text;
}

}  // namespace

std::string format_number(double value) {
    if (value == 0 || !std::isfinite(value)) return fmt::format("{}", std::abs(value));
    const double size = std::abs(value) * (1 + 5e-4);  // 9.999 is shown as 10.0
    if (size < 1e-3 || size >= 1e5) return typeset(fmt::format("{:.2e}", value));
    return typeset(fmt::format("{:.{}f}", value, std::max(0, 2 - static_cast<int>(std::floor(std::log10(size))))));
}

std::string format_round(double value) {
    return typeset(fmt::format("{:.{}g}", value, std::abs(value) >= 99.5 ? 4 : 2));
}

std::string with_unit(const std::string& number, std::string_view unit) {
    const bool close = unit.empty() || unit == "°" || unit == "×";
    return fmt::format("{}{}{}", number, close ? "" : " ", unit);
}

std::string format_quantity(double value, std::string_view unit) {
    const PrefixedUnit shown = prefixed_unit(value, unit);
    return with_unit(format_number(value / shown.size), shown.name);
}

std::string format_round(double value, std::string_view unit) {
    const PrefixedUnit shown = prefixed_unit(value, unit);
    return with_unit(format_round(value / shown.size), shown.name);
}

double round_down(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value)));
    for (const double step : {5.0, 2.0}) {
        if (step * decade <= value) return step * decade;
    }
    return decade;
}

std::string capitalized(std::string_view word) {
    std::string text(word);
    const bool path = word.find_first_of("/.") < word.find(' ');  // a message may begin with one
    if (!text.empty() && !path) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

}  // namespace wavetank
