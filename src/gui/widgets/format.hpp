#pragma once

#include <string>
#include <string_view>

namespace wavetank {

/// Three significant digits, keeping trailing zeros so that a changing number keeps its length.
std::string format_number(double value);

/// As few digits as show a round value, such as a tick's.
std::string format_round(double value);

/// The number and then its unit.
std::string with_unit(const std::string& number, std::string_view unit);

/// format_number() and format_round() with the unit, and the SI prefix that suits the value.
std::string format_quantity(double value, std::string_view unit);
std::string format_round(double value, std::string_view unit);

/// The largest of 1, 2, 5, 10 and so on that is not above `value`.
double round_down(double value);

std::string capitalized(std::string_view word);

}  // namespace wavetank
