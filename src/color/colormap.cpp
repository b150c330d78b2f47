#include "color/colormap.hpp"

#include <array>
#include <glm/glm.hpp>

#include "color/light_color.hpp"

namespace wavetank {
namespace {

/// Oklab in polar form: lightness, chroma, and hue in degrees.
struct Stop {
    double lightness;
    double chroma;
    double hue;
};

/// Evenly spaced from -1 to 1.
using Stops = std::array<Stop, 7>;

// The sign never rests on red against green: either lightness rises all the way, or blue stands against orange.
// clang-format off
constexpr Stops ocean_stops{{{0.15, 0.050, 262}, {0.25, 0.080, 256}, {0.36, 0.095, 247}, {0.50, 0.105, 234},
                             {0.67, 0.112, 216}, {0.84, 0.092, 198}, {0.98, 0.022, 180}}};
constexpr Stops ember_stops{{{0.92, 0.085, 198}, {0.70, 0.125, 225}, {0.44, 0.110, 250}, {0.17, 0.012, 290},
                             {0.45, 0.135,  32}, {0.70, 0.170,  52}, {0.93, 0.105,  92}}};
constexpr Stops balance_stops{{{0.34, 0.125, 262}, {0.55, 0.135, 250}, {0.78, 0.080, 240}, {0.97, 0.003,  90},
                               {0.79, 0.095,  48}, {0.57, 0.170,  30}, {0.35, 0.130,  16}}};
constexpr Stops orchid_stops{{{0.16, 0.060, 275}, {0.26, 0.120, 282}, {0.37, 0.155, 298}, {0.50, 0.175, 322},
                              {0.66, 0.180, 356}, {0.81, 0.115,  40}, {0.97, 0.055,  92}}};
constexpr Stops lagoon_stops{{{0.22, 0.045, 228}, {0.38, 0.070, 214}, {0.53, 0.092, 200}, {0.67, 0.112, 186},
                              {0.78, 0.115, 166}, {0.88, 0.100, 125}, {0.99, 0.030, 100}}};
constexpr Stops gold_stops{{{0.14, 0.020,  45}, {0.26, 0.052,  52}, {0.40, 0.085,  62}, {0.56, 0.115,  73},
                            {0.73, 0.138,  83}, {0.87, 0.125,  92}, {0.98, 0.040,  98}}};
constexpr Stops gray_stops{{{0.12, 0, 0}, {0.27, 0, 0}, {0.42, 0, 0}, {0.57, 0, 0},
                            {0.71, 0, 0}, {0.85, 0, 0}, {0.99, 0, 0}}};
// clang-format on

const Stops& stops_of(Colormap colormap) {
    switch (colormap) {
        case Colormap::ocean: return ocean_stops;
        case Colormap::ember: return ember_stops;
        case Colormap::balance: return balance_stops;
        case Colormap::orchid: return orchid_stops;
        case Colormap::lagoon: return lagoon_stops;
        case Colormap::gold: return gold_stops;
        case Colormap::gray:
        case Colormap::wavelength: break;
    }
    return gray_stops;
}

glm::dvec3 oklab_of(const Stop& stop) {
    const Vec2 ab = direction(radians(stop.hue)) * stop.chroma;
    return {stop.lightness, ab.x, ab.y};
}

/// A Catmull-Rom spline, because the eye sees a kink in a colour ramp as a band.
glm::dvec3 interpolate_stops(const Stops& stops, double t) {
    const std::size_t last = stops.size() - 1;
    const double position = (t + 1) / 2 * static_cast<double>(last);
    const std::size_t i = std::min(static_cast<std::size_t>(position), last - 1);
    const double f = position - static_cast<double>(i);
    const glm::dvec3 from = oklab_of(stops.at(i));
    const glm::dvec3 to = oklab_of(stops.at(i + 1));
    const glm::dvec3 step = to - from;
    const glm::dvec3 leaving = i > 0 ? (to - oklab_of(stops.at(i - 1))) / 2.0 : step;
    const glm::dvec3 arriving = i + 1 < last ? (oklab_of(stops.at(i + 2)) - from) / 2.0 : step;
    return from + f * step + f * (1 - f) * ((1 - f) * (leaving - step) - f * (arriving - step));
}

/// A loop through light, orange, dark and blue, so that no two phases differ only by red against green.
glm::dvec3 phase_color(double t) {
    const Vec2 turn = direction(pi * t);
    return {0.67 + 0.22 * turn.x, 0.025 - 0.055 * turn.x + 0.05 * turn.y, -0.005 + 0.03 * turn.x + 0.115 * turn.y};
}

double linear_to_srgb(double value) {
    value = std::clamp(value, 0.0, 1.0);
    return value <= 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

Color srgb_of(glm::dvec3 oklab) {
    const glm::dvec3 root{glm::dot(oklab, {1, 0.3963377774, 0.2158037573}),
                          glm::dot(oklab, {1, -0.1055613458, -0.0638541728}),
                          glm::dot(oklab, {1, -0.0894841775, -1.2914855480})};
    const glm::dvec3 cones = root * root * root;
    return {linear_to_srgb(glm::dot(cones, {4.0767416621, -3.3077115913, 0.2309699292})),
            linear_to_srgb(glm::dot(cones, {-1.2684380046, 2.6097574011, -0.3413193965})),
            linear_to_srgb(glm::dot(cones, {-0.0041960863, -0.7034186147, 1.7076147010}))};
}

double srgb_to_linear(double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

glm::dvec3 oklab_of(const Color& color) {
    const glm::dvec3 light{srgb_to_linear(color.red), srgb_to_linear(color.green), srgb_to_linear(color.blue)};
    const glm::dvec3 root{std::cbrt(glm::dot(light, {0.4122214708, 0.5363325363, 0.0514459929})),
                          std::cbrt(glm::dot(light, {0.2119034982, 0.6806995451, 0.1073969566})),
                          std::cbrt(glm::dot(light, {0.0883024619, 0.2817188376, 0.6299787005}))};
    return {glm::dot(root, {0.2104542553, 0.7936177850, -0.0040720468}),
            glm::dot(root, {1.9779984951, -2.4285922050, 0.4505937099}),
            glm::dot(root, {0.0259040371, 0.7827717662, -0.8086757660})};
}

/// Straight lines in Oklab: a spline would overshoot into colours that the user did not choose.
Color blend_of(const std::vector<Color>& colors, double along) {
    const double position = along * static_cast<double>(colors.size() - 1);
    const std::size_t i = std::min(static_cast<std::size_t>(position), colors.size() - 2);
    return srgb_of(glm::mix(oklab_of(colors[i]), oklab_of(colors[i + 1]), position - static_cast<double>(i)));
}

/// A crest is as bright as its intensity. Troughs are kept dim, or they would pass for crests half a wavelength apart.
Color glow(double wavelength, double t, ColorScale scale) {
    constexpr double trough = 0.1;
    constexpr double dark = 0.0015;
    const double squared = t * t * (t < 0 ? trough : 1);
    const double intensity = scale == ColorScale::sequential ? std::max(t, 0.0) : squared;
    const glm::dvec3 light = light_color(wavelength) * intensity + dark + 0.05 * std::pow(intensity, 4);
    return {linear_to_srgb(light.r), linear_to_srgb(light.g), linear_to_srgb(light.b)};
}

}  // namespace

Color colormap_color(const Palette& palette, double t, ColorScale scale) {
    if (scale == ColorScale::cyclic) return srgb_of(phase_color(std::isfinite(t) ? t : 0));
    if (std::isnan(t)) t = 0;
    if (!palette.map.colors.empty())
        return blend_of(palette.map.colors, std::clamp(scale == ColorScale::sequential ? t : (t + 1) / 2, 0.0, 1.0));
    const Colormap colormap = palette.map.named;
    if (colormap == Colormap::wavelength) return glow(palette.wavelength, std::clamp(t, -1.0, 1.0), scale);
    // A map with a neutral middle starts from there.
    const bool two_way = colormap == Colormap::ember || colormap == Colormap::balance;
    if (scale == ColorScale::sequential) t = two_way ? std::max(t, 0.0) : 2 * t - 1;
    return srgb_of(interpolate_stops(stops_of(colormap), std::clamp(t, -1.0, 1.0)));
}

}  // namespace wavetank
