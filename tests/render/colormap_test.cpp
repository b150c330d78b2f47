#include "render/colormap.hpp"

#include <gtest/gtest.h>

namespace wavetank {
namespace {

double luma_of(const Color& color) {
    return 0.2126 * color.red + 0.7152 * color.green + 0.0722 * color.blue;
}

TEST(Colormap, OneWayMapsGetLighterAllTheWay) {
    for (const Colormap map : {Colormap::ocean, Colormap::orchid, Colormap::gray}) {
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
