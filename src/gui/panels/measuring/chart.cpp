#include "gui/panels/measuring/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "gui/widgets/format.hpp"
#include "io/text.hpp"
#include "scene/units.hpp"

namespace wavetank {

double Decibels::level(double value) const {
    return per_decade * std::log10(std::max(value / zero, 1e-300));
}

double Gather::at(double time, double place) const {
    const double column = (time - times.low) / (times.high - times.low) * static_cast<double>(columns);
    const double row = (place - places.low) / (places.high - places.low) * static_cast<double>(rows);
    const bool inside =
        column >= 0 && column < static_cast<double>(columns) && row >= 0 && row < static_cast<double>(rows);
    return inside ? values[static_cast<std::size_t>(row) * columns + static_cast<std::size_t>(column)] : NAN;
}

std::vector<Column> Chart::columns() const {
    std::vector<Column> table{{.name = x_column, .values = x}};
    for (const Curve& curve : curves) table.push_back({.name = curve.name, .values = curve.values});
    return table;
}

void Findings::withhold_differences() {
    for (Caption& caption : captions) {
        if (!caption.difference.empty()) caption.difference = "still settling";
    }
    for (Comparison& comparison : comparisons) comparison.difference = "settling";
}

std::string file_name_of(const Quantity& u) {
    std::string name = u.unit == "m" ? "displacement" : lower(u.name);
    std::ranges::replace(name, ' ', '_');
    return name;
}

std::string format_sound_level(double mean_square) {
    const Quantity p = quantity_of(WaveType::sound);
    return with_unit(format_to_within(10 * std::log10(mean_square / p.zero_decibels), 0.1), p.decibel_unit);
}

std::string format_to_within(double value, double resolution) {
    if (!std::isfinite(value) || !std::isnormal(resolution)) return format_number(value);
    const auto decade = [](double size) { return static_cast<int>(std::floor(std::log10(size) + 1e-9)); };
    const int last = decade(resolution);
    const double step = std::pow(10.0, last);
    const double size = std::round(std::abs(value) / step) * step;
    const std::string_view sign = value < 0 && size > 0 ? "−" : "";
    const bool plain = last >= -3 || (last >= -7 && size >= 0.01);
    if (plain && size < 1e6) return fmt::format("{}{:.{}f}", sign, size, std::max(-last, 0));
    if (size == 0) return "0";
    const int first = decade(size);
    return fmt::format("{}{:.{}f}e{}{}", sign, size / std::pow(10.0, first), std::clamp(first - last, 0, 9),
                       first < 0 ? "−" : "", std::abs(first));
}

std::string format_reading(double value, double scale, std::string_view unit) {
    const PrefixedUnit shown = prefixed_unit(scale, unit);
    return with_unit(format_to_within(value / shown.size, std::abs(scale / shown.size) / 1000), shown.name);
}

Comparison Comparison::of(std::string subject, const Match& match, double scale, std::string_view unit) {
    Comparison result{std::move(subject), match, format_reading(match.predicted, scale, unit), "no peak", ""};
    if (!match.measured) return result;
    result.measured = format_reading(match.measured->place, scale, unit);
    const double off = match.measured->place - match.predicted;
    result.difference = std::abs(match.predicted) > std::max(std::abs(scale) / 8, 2 * std::abs(off))
                            ? with_unit(format_to_within(100 * off / match.predicted, 0.1), "%")
                            : format_reading(off, scale, unit);
    const bool zero = result.difference.find_first_of("123456789") == std::string::npos;
    if (!zero && !result.difference.starts_with("−")) result.difference.insert(0, 1, '+');
    return result;
}

}  // namespace wavetank
