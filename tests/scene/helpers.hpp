#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/toml/load.hpp"

namespace wavetank {

inline Scene scene_of(std::string_view text, const std::vector<std::string>& settings = {}) {
    return parse_scene(text, "scene.toml", settings);
}

inline std::string repeated(std::string_view text, int count) {
    std::string result;
    for (int n = 0; n < count; ++n) result += text;
    return result;
}

}  // namespace wavetank
