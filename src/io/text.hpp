#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wavetank {

bool is_utf8(std::string_view bytes);

/// A text file's bytes as UTF-8 with LF line ends and no byte-order mark. Reads UTF-8 and UTF-16 of either byte order,
/// with or without a mark, and takes anything else for Windows-1252.
std::string to_utf8(std::string_view bytes);

/// The characters of UTF-8 text, with U+FFFD for each that is broken.
std::u32string code_points(std::string_view text);

/// `text` with its first lines emptied, so that the others keep their numbers.
std::string without_first_lines(std::string text, int count);

/// `text` with A to Z in lower case, whatever the locale.
std::string lower(std::string_view text);

/// `text` without ASCII white space at either end.
std::string_view trim(std::string_view text);

/// The finite number that is the whole of `text`, apart from white space around it and a leading plus sign.
std::optional<double> parse_number(std::string_view text);

/// `text` with each %XX turned into its byte.
std::string percent_decoded(std::string_view text);

/// The file that a link such as file:///a%20b names; nothing if it is no such link.
std::optional<std::string> linked_file(std::string_view link);

}  // namespace wavetank
