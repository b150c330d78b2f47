#pragma once

#include <string>
#include <string_view>

#include "scene/import/imported.hpp"

// Scenes of Paul Falstad's Ripple Tank, as text or as links. The text is UTF-8 with LF line ends.
namespace wavetank {

/// Also true for the old raster format, and for links that hold no scene, so that import_falstad() can say so.
bool is_falstad(std::string_view text);

/// A link is decoded, never fetched. Records that are unknown or broken are skipped with a warning, and anything
/// worse is an InputError. `source` names the text in both.
Imported import_falstad(std::string_view text, const std::string& source);

}  // namespace wavetank
