#pragma once

#include <optional>
#include <string>
#include <string_view>

// Quantities as people write them, such as "500 nm". Everywhere else they are numbers in SI units and degrees.
namespace wavetank {

/// The number of `unit`s in text that is a number, with or without a unit of the same dimension after it.
std::optional<double> parse_quantity(std::string_view text, std::string_view unit);

/// Whether the text is a number and then a unit, of any dimension.
bool has_unit(std::string_view text);

/// Why parse_quantity() fails on a number with a word after it, to follow a setting's name; else nothing.
std::optional<std::string> unit_fault(std::string_view text, std::string_view unit);

struct PrefixedUnit {
    std::string name;
    double size = 1;  ///< in the plain unit
};

/// The unit with the SI prefix that suits values of about `magnitude`, or as it is if it takes none.
PrefixedUnit prefixed_unit(double magnitude, std::string_view unit);

/// Rounded to that many significant digits, and never −0.
double with_digits(double value, int digits);

/// For a message: "500 nm", in at most that many digits.
std::string quantity_text(double value, std::string_view unit, int digits = 3);

}  // namespace wavetank
