#include "color/light_color.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

namespace wavetank {
namespace {

/// The CIE 1931 observer, by the fit of Wyman, Sloan and Shirley (2013).
glm::dvec3 tristimulus(double nanometres) {
    const auto lobe = [&](double peak, double below, double above) {
        return std::exp(-0.5 * std::pow((nanometres - peak) / (nanometres < peak ? below : above), 2));
    };
    return {1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7) - 0.065 * lobe(501.1, 20.4, 26.2),
            0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1),
            1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8)};
}

}  // namespace

glm::dvec3 light_color(double wavelength) {
    if (wavelength > longest_visible) return {1, 0.5, 0.42};
    if (wavelength < shortest_visible) return {0.62, 0.5, 1};
    // The hue hardly changes beyond these, and the fit's tails are poor.
    const glm::dvec3 xyz = tristimulus(std::clamp(wavelength * 1e9, 410.0, 650.0));
    const glm::dvec3 rgb =
        glm::max(glm::dvec3(glm::dot(xyz, {3.2406, -1.5372, -0.4986}), glm::dot(xyz, {-0.9689, 1.8758, 0.0415}),
                            glm::dot(xyz, {0.0557, -0.2040, 1.0570})),
                 0.0);
    // A little white keeps pure blue and red from being lost on black.
    return glm::mix(rgb / std::max({rgb.r, rgb.g, rgb.b}), glm::dvec3(1), 0.015);
}

}  // namespace wavetank
