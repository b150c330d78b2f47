#pragma once

#include "scene/schema/param.hpp"

namespace wavetank {

/// Gives a descriptor the labels and the help that are true of that kind of wave, and only the choices that suit it.
void reword(ParamInfo& info, WaveType wave);

/// Whether a table or a choice makes sense for that kind of wave: there is no rain in a beam of light.
bool is_offered(std::string_view word, WaveType wave);

}  // namespace wavetank
