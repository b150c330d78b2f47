#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/vec2.hpp"

// Falstad's links, lines and words.
namespace wavetank::falstad {

/// Whether the text is a link to the Ripple Tank, or a short link that may lead to one.
bool is_link(std::string_view text);

/// A link with a scene that stands among other words, or inside a link that redirects to it.
std::optional<std::string> link_within(std::string_view text);

/// The scene text in a link. Throws an InputError that says what to do instead, if it holds none.
std::string scene_in_link(std::string_view link);

/// Cuts the first line off `text`.
std::string_view take_line(std::string_view& text);

/// The words of one line, read from left to right. One that is missing or unusable is an InputError.
class Record {
public:
    explicit Record(std::string_view line);

    /// A code such as "203", or else one character. Empty for a blank line.
    [[nodiscard]] std::string_view type() const { return type_; }
    [[nodiscard]] bool has_more() const { return !rest_.empty(); }
    [[nodiscard]] bool at_number() const;

    std::string_view word(std::string_view what);
    double number(std::string_view what, double low = -1e9, double high = 1e9);
    int whole(std::string_view what, int low, int high);
    bool flag(std::string_view what);
    /// In cells, with y down.
    Vec2 point();

private:
    std::string_view rest_;
    std::string_view type_;
};

}  // namespace wavetank::falstad
