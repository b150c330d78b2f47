#pragma once

#include <filesystem>
#include <string>

#include "base/vec2.hpp"
#include "scene/where.hpp"

namespace wavetank {

enum class Follow { none, loudness, beats };

/// In hertz.
inline constexpr Vec2 audible_band{20, 20'000};

/// Its times are on the video's clock, and not the simulated one.
struct Music {
    std::filesystem::path file;  ///< relative to Scene::folder
    std::string formula;
    double duration = 10;  ///< of a formula
    double skip = 0;
    bool repeat = false;
    Where where;

    bool operator==(const Music&) const = default;
    [[nodiscard]] bool plays() const { return !file.empty() || !formula.empty(); }
};

}  // namespace wavetank
