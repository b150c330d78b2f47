#include "measure/landmarks.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "base/vec2.hpp"

namespace wavetank {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

/// Fraunhofer's pattern of slits of width `width` that are 1 apart, over d·sin θ in wavelengths.
struct FarPattern {
    FarPattern(int slits, double width, double reach) {
        for (int n = -500; n < 500; ++n) {
            const double u = pi * (n + 0.3) * reach / 500;
            x.push_back(u / pi);
            y.push_back(std::pow(std::sin(slits * u) / std::sin(u) * std::sin(width * u) / u, 2));
        }
    }
    std::vector<double> x;
    std::vector<double> y;
};

TEST(Landmarks, OnlyThePeaksBetweenAGratingsOrdersAreSubsidiary) {
    const FarPattern grating(3, 0.2, 1.3);
    EXPECT_THAT(subsidiary_places(find_peaks(grating.x, grating.y, 0.04)),
                ElementsAre(DoubleNear(-0.5, 0.01), DoubleNear(0.5, 0.01)));
    const FarPattern pair(2, 0.2, 2.4);
    EXPECT_TRUE(subsidiary_places(find_peaks(pair.x, pair.y, 0.04)).empty());
}

TEST(Landmarks, ASlitsFirstMinimaAreAWavelengthOverItsWidthAway) {
    const FarPattern slit(1, 0.5, 5);
    EXPECT_THAT(minima_beside(find_minima(slit.x, slit.y), 0), ElementsAre(DoubleNear(-2, 1e-3), DoubleNear(2, 1e-3)));
}

TEST(Landmarks, OnlyTwoCloseTonesBeat) {
    EXPECT_EQ(beat_frequency({{3.5, 1}, {4, 0.6}, {9, 0.1}}), 0.5);
    EXPECT_FALSE(beat_frequency({{3.5, 1}, {7, 1}}));
    EXPECT_FALSE(beat_frequency({{3.5, 1}, {4, 0.9}, {4.7, 0.8}}));
}

}  // namespace
}  // namespace wavetank
