#pragma once

#include <span>
#include <string>
#include <string_view>

// Pieces of error messages.
namespace wavetank {

/// "a, b or c"
std::string alternatives(std::span<const std::string_view> names);

/// The name that `word` is a slip for, or short for. Empty if none is near enough to help.
std::string_view nearest_name(std::string_view word, std::span<const std::string_view> names);

/// `; did you mean "name"?`, or else `otherwise`.
std::string hint_for(std::string_view word, std::span<const std::string_view> names, std::string_view otherwise = {});

/// A user's text, on one line and cut to a length that suits a message.
std::string shortened(std::string_view text);

}  // namespace wavetank
