#pragma once

#include <string>

#include "io/image.hpp"
#include "scene/import/imported.hpp"

namespace wavetank {

/// Adds the sources that the green of a picture in the channels convention stands for. The picture fills the tank.
void add_channel_sources(const Image& image, const std::string& source, Imported& imported);

}  // namespace wavetank
