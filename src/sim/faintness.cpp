#include "sim/faintness.hpp"

#include <fmt/format.h>

#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// A step works on small differences of the field, and drops those under 1e-38.
constexpr double faintest_field = 1e-30;
constexpr double faintest_squared = 1e-17;
/// A colour map reaches far below the peak.
constexpr double faintest_shown_squared = 1e-15;

}  // namespace

void require_strong_enough(const Simulation& simulation, Output output) {
    double least = output == Output::intensity ? faintest_squared : faintest_field;
    if (output == Output::intensity_picture) least = faintest_shown_squared;
    const double amplitude = simulation.greatest_amplitude();
    if (amplitude == 0 || amplitude >= least) return;
    throw InputError(fmt::format(
        "a wave of {:.2g} is too faint for float32 to hold its {}; raise the amplitudes above {:g}, and scale the "
        "result back",
        amplitude, least == faintest_field ? "field" : "intensity", least));
}

}  // namespace wavetank
