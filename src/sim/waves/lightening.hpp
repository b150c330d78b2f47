#pragma once

#include "sim/waves/wave.hpp"

namespace wavetank {

/// A slope of pressure holds more energy in a lighter medium. Where an edit has lowered the density, this flattens the
/// wave as far as the cells round about allow, so that each link keeps about the energy that it had.
void flatten_lightened(Wave& wave, const Problem& before, const Problem& after);

}  // namespace wavetank
