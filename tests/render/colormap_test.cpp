#include "color/colormap.hpp"

#include <gtest/gtest.h>

#include <array>
#include <glm/glm.hpp>

namespace wavetank {
namespace {

double luma_of(const Color& color) {
    return 0.2126 * color.red + 0.7152 * color.green + 0.0722 * color.blue;
}

/// Protanopia, deuteranopia and tritanopia in linear RGB, by rows (Machado, Oliveira and Fernandes, 2009).
constexpr std::array deficiencies{glm::dmat3(0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052),
                                  glm::dmat3(0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969),
                                  glm::dmat3(1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304)};

/// In CIELAB, where a distance of about 2 can just be seen.
glm::dvec3 seen_with(const glm::dmat3& deficiency, const Color& color) {
    const glm::dvec3 light =
        glm::pow((glm::dvec3(color.red, color.green, color.blue) + 0.055) / 1.055, glm::dvec3(2.4));
    const glm::dmat3 to_xyz(0.434, 0.376, 0.190, 0.213, 0.715, 0.072, 0.018, 0.109, 0.873);
    const glm::dvec3 xyz = glm::clamp(light * deficiency, 0.0, 1.0) * to_xyz;
    const auto curve = [](double t) { return t > 0.008856 ? std::cbrt(t) : 7.787 * t + 16.0 / 116; };
    return {116 * curve(xyz.y) - 16, 500 * (curve(xyz.x) - curve(xyz.y)), 200 * (curve(xyz.y) - curve(xyz.z))};
}

TEST(Colormap, AListPassesThroughItsOwnColours) {
    const std::vector<Color> colors{{0.06, 0, 0.17}, {1, 0, 0.4}, {1, 1, 1}};
    const ColorRamp ramp(colors);
    for (std::size_t n = 0; n < colors.size(); ++n) {
        const auto place = static_cast<double>(n);
        for (const Color& got :
             {colormap_color(ramp, place - 1), colormap_color(ramp, place / 2, ColorScale::sequential)}) {
            EXPECT_NEAR(got.red, colors[n].red, 1e-5);
            EXPECT_NEAR(got.green, colors[n].green, 1e-5);
            EXPECT_NEAR(got.blue, colors[n].blue, 1e-5);
        }
    }
    // Halfway in lightness is an eighth of the light.
    EXPECT_NEAR(colormap_color(ColorRamp({Color{0, 0, 0}, Color{1, 1, 1}}), 0).green, 0.3886, 1e-4);
}

TEST(Colormap, NoTwoValuesLookAlikeToColourBlindViewers) {
    for (const Colormap map : {Colormap::ocean, Colormap::ember, Colormap::balance, Colormap::orchid, Colormap::gray,
                               Colormap::lagoon, Colormap::gold}) {
        for (const ColorScale scale : {ColorScale::diverging, ColorScale::sequential, ColorScale::cyclic}) {
            const double lowest = scale == ColorScale::sequential ? 0 : -1;
            double least = infinity;
            for (const glm::dmat3& deficiency : deficiencies) {
                const auto seen = [&](int step) {
                    return seen_with(deficiency, colormap_color(map, std::lerp(lowest, 1.0, step / 40.0), scale));
                };
                // Every pair that is an eighth of the scale apart, or more.
                for (int a = 0; a <= 40; ++a) {
                    for (int b = a + 5; b <= (scale == ColorScale::cyclic ? a + 20 : 40); ++b) {
                        least = std::min(least, glm::distance(seen(a), seen(b)));
                    }
                }
            }
            EXPECT_GT(least, 6) << "map " << static_cast<int>(map) << ", scale " << static_cast<int>(scale);
        }
    }
}

TEST(Colormap, OneWayMapsGetLighterAllTheWay) {
    for (const Colormap map : {Colormap::ocean, Colormap::orchid, Colormap::gray, Colormap::lagoon, Colormap::gold}) {
        for (int i = -50; i < 50; ++i) {
            EXPECT_LT(luma_of(colormap_color(map, i / 50.0)), luma_of(colormap_color(map, (i + 1) / 50.0)));
        }
    }
}

TEST(Colormap, TwoWayMapsSetBlueAgainstOrangeAboutANeutralZero) {
    for (const Colormap map : {Colormap::ember, Colormap::balance}) {
        const Color zero = colormap_color(map, 0);
        EXPECT_NEAR(zero.red, zero.blue, 0.03);
        for (const double t : {0.2, 0.5, 1.0}) {
            EXPECT_GT(colormap_color(map, t).red, colormap_color(map, t).blue + 0.1);
            EXPECT_GT(colormap_color(map, -t).blue, colormap_color(map, -t).red + 0.1);
        }
    }
}

TEST(Colormap, ClampsItsArgument) {
    EXPECT_EQ(colormap_color(Colormap::ocean, infinity), colormap_color(Colormap::ocean, 1));
    EXPECT_EQ(colormap_color(Colormap::ocean, -7), colormap_color(Colormap::ocean, -1));
    EXPECT_EQ(colormap_color(Colormap::ocean, std::nan("")), colormap_color(Colormap::ocean, 0));
}

}  // namespace
}  // namespace wavetank
