#pragma once

#include <span>
#include <string>
#include <string_view>

// Pieces of error messages.
namespace wavetank {

/// "a, b or c"
std::string alternatives(std::span<const std::string_view> names);

/// The name that takes the fewest edits to reach from `word`. `names` is not empty.
std::string_view nearest_name(std::string_view word, std::span<const std::string_view> names);

/// A user's text, on one line and cut to a length that suits a message.
std::string shortened(std::string_view text);

}  // namespace wavetank
