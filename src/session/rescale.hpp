#pragma once

#include <string>
#include <string_view>

#include "session/conversion.hpp"

namespace wavetank {

/// What a scene's lengths, its times and its values of u are multiplied by.
struct Scaling {
    double length = 1;
    double time = 1;
    double height = 1;
};

/// The same experiment at another scale, which looks as it did on the screen. It may also become another kind of
/// wave, if neither is water. Predictions that have not followed, as when they hold bare lengths, are set aside.
Converted rescaled(const Scene& scene, Scaling scaling, WaveType wave);

/// The scene with the tank and all that is in it `factor` times as large, and its waves as fast as nature has them.
Converted resized(const Scene& scene, double factor);

/// The formula with each of the one-letter variables in `letters` divided by `divisor`.
std::string with_variables_divided(std::string_view formula, std::string_view letters, double divisor);

}  // namespace wavetank
