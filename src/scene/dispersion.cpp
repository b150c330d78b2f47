#include "scene/dispersion.hpp"

#include <algorithm>
#include <cmath>

namespace wavetank {

double Dispersion::angular_frequency(double wavenumber) const {
    return wavenumber * phase_speed(wavenumber);
}

double Dispersion::phase_speed(double wavenumber) const {
    const double felt = wavenumber == 0 ? depth : std::tanh(wavenumber * depth) / wavenumber;
    return std::sqrt((gravity + capillarity * wavenumber * wavenumber) * felt);
}

double Dispersion::group_speed(double wavenumber) const {
    const double twice = 2 * wavenumber * depth;
    const double shallowness = twice == 0 ? 1 : twice / std::sinh(std::min(twice, 100.0));
    const double tension = capillarity * wavenumber * wavenumber;
    return phase_speed(wavenumber) * ((gravity + 3 * tension) / (gravity + tension) + (twice < 100 ? shallowness : 0)) /
           2;
}

double Dispersion::wavenumber(double angular_frequency) const {
    if (angular_frequency == 0) return 0;
    // Newton's method on the logarithms, whose slope c_g/c_p stays between ½ and 2. Each step is held to a factor that
    // cannot overshoot into a cycle.
    double k = angular_frequency / phase_speed(0);
    for (int n = 0; n < 200; ++n) {
        const double miss = std::log(angular_frequency / this->angular_frequency(k));
        k *= std::exp(std::abs(miss) > 0.1 ? miss / 2 : miss * phase_speed(k) / group_speed(k));
        if (!(std::abs(miss) > 1e-9)) break;
    }
    return k;
}

}  // namespace wavetank
