#pragma once

#include <optional>
#include <string>

#include "scene/schema/check.hpp"

// Text as a shape, and the shape of a source that is a text or a picture.
namespace wavetank {

/// The wall that has the same outline as such a source.
Object outline_object(const Source& source);
/// The source with the outline of a text or a picture.
Source with_outline(Source source, const Object& shape);

/// Whether a text has letters, and this computer its font.
std::optional<Fault> check_lettering(const Object& text);
/// Says what will not come out as it is written.
std::optional<std::string> text_warning(const Object& text);

}  // namespace wavetank
