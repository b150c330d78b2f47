#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/vec2.hpp"
#include "io/typeface.hpp"

namespace wavetank {

/// The polygons that fill a text by the non-zero winding rule, counter-clockwise round ink. A capital is 1 high. Each
/// line's ink is centred on x = 0, and y = 0 is halfway from the top of the first line's capitals to the last baseline.
/// Letters that `face` lacks come from other fonts. A chord strays from its curve by at most about `tolerance`.
std::vector<std::vector<Vec2>> letter_outlines(std::string_view text, const Typeface& face, double tolerance);

/// Says what will be wrong with those outlines, if anything will.
std::optional<std::string> lettering_warning(std::string_view text, const Typeface& face);

}  // namespace wavetank
