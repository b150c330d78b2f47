#include "stage/gain.hpp"

namespace wavetank {
namespace {

constexpr double headroom = 1.6;
/// Past this the gain stops rising, so that a wave which dies away is seen to.
constexpr double greatest_boost = 20;
constexpr double settling_seconds = 0.6;

}  // namespace

void Gain::follow(const Reading& reading, double seconds) {
    level_ = reading.level;
    highest_ = std::max(highest_, headroom * reading.amplitude);
    const double wanted = std::max(headroom * reading.amplitude, highest_ / greatest_boost);
    range_ = range_ == 0 ? wanted : std::lerp(wanted, range_, std::exp(-seconds / settling_seconds));
    range_ = std::max(range_, wanted / 3);
}

double Gain::range(const View& view) const {
    constexpr double least = 1e-20;  // shaders divide by it in float32
    if (view.range > 0) return std::max(view.range, least);
    return range_ > least ? range_ : 1;
}

}  // namespace wavetank
