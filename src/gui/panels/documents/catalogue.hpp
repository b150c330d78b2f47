#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wavetank {

/// What the gallery shows of a built-in scene.
struct Exhibit {
    std::string_view name;
    std::string title;
    std::string description;
    std::vector<std::string> topics;  ///< the main one first, and never none
    std::string_view thumbnail;       ///< a JPEG, or empty
};

/// The built-in scenes by their main topics, in an order to teach them in.
std::span<const Exhibit> exhibits();

/// The topics that they have, in the same order.
std::span<const std::string> exhibit_topics();

/// Those that have the topic, if one is given, and every word of `search`. A match in the title comes first.
std::vector<const Exhibit*> find_exhibits(std::string_view topic, std::string_view search);

}  // namespace wavetank
