#pragma once

#include "gl/objects.hpp"
#include "modes/modes.hpp"

namespace wavetank {

/// A square thumbnail of a mode, which is clear outside its region.
gl::Texture mode_picture(const Modes& modes, const Mode& mode);

}  // namespace wavetank
