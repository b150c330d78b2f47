#include "render/presenter/gain.hpp"

#include <utility>

namespace wavetank {
namespace {

constexpr double headroom = 1.6;
/// Past this the gain stops rising, so that a wave which dies away is seen to.
constexpr double greatest_boost = 20;
constexpr double settling_seconds = 0.6;

}  // namespace

void Gain::Follower::follow(double suited, double seconds) {
    highest = std::max(highest, suited);
    const double wanted = std::max(suited, highest / greatest_boost);
    range = range == 0 ? wanted : std::lerp(wanted, range, std::exp(-seconds / settling_seconds));
    range = std::max(range, wanted / 3);
}

void Gain::follow(const ShownReading& reading, double seconds) {
    level_ = reading.level;
    wave_.follow(headroom * reading.amplitude, seconds);
    if (std::exchange(display_, reading.display) != reading.display) mean_ = {};
    mean_.follow(reading.mean_range, seconds);
}

double Gain::range(const View& view) const {
    constexpr double least = 1e-33;  // shaders divide by it in float32
    if (view.range > 0) return std::max(view.range, least);
    const bool squared = view.display == Display::intensity || view.display == Display::decibels;
    const double least_mean = squared ? 1e-17 : least;  // just above what the means of calm water come to
    if (view.display != Display::displacement) return mean_.range > least_mean ? mean_.range : 1;
    return wave_.range > least ? wave_.range : 1;
}

}  // namespace wavetank
