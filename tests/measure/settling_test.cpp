#include "measure/settling.hpp"

#include <gmock/gmock.h>

#include <array>

#include "measure/buried.hpp"
#include "solvers/cpu/cpu_solver.hpp"

namespace wavetank {
namespace {

/// Its diagonal takes 5 s to cross.
Scene settling_scene() {
    return {.tank = {.size = {4, 3}, .resolution = 64}, .sources = {{.position = {1, 1}}}};
}

/// When a peak that is at `place(t)` is first taken for settled, looking every 0.1 s from `start`.
template <class Place>
double settles_at(Settling& settling, const Scene& scene, double start, Place place) {
    for (int n = 0; n < 600; ++n) {
        const double now = start + n / 10.0;
        settling.follow(scene, now);
        settling.see(std::array{Match{1, Peak{place(now), 1}}}, 0, 3, now);
        if (settling.settled(now)) return now;
    }
    return infinity;
}

TEST(Settling, WaitsForTheWaveToCrossAndAgainAfterAnEdit) {
    Scene scene = settling_scene();
    Settling settling;
    const auto still = [](double) { return 1.0; };
    EXPECT_NEAR(settles_at(settling, scene, 0, still), 5 + 3 + 2, 0.11);
    EXPECT_FALSE(settling.settled(9)) << "after going back in time";
    scene.view.zoom = 2;
    EXPECT_EQ(settles_at(settling, scene, 20, still), 20);
    scene.sources[0].position.x = 2;
    EXPECT_NEAR(settles_at(settling, scene, 20, still), 30, 0.11);
}

TEST(Settling, WaitsForThePeaksToStopMoving) {
    Settling settling;
    const double time = settles_at(settling, settling_scene(), 0, [](double t) { return std::min(t / 30, 1.0); });
    EXPECT_GT(time, 31);
    EXPECT_LT(time, 34.2);
}

TEST(ClearPeaks, LeaveOutARippleOnAFlank) {
    const std::array<double, 11> x{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    const std::array<double, 11> y{0, 0.5, 1, 0.6, 0.66, 0.3, 0, 0.1, 0, 0, 0};
    std::vector<bool> clear;
    for (const Peak& peak : find_peaks(x, y, 0.035)) clear.push_back(stands_clear(x, y, peak));
    EXPECT_THAT(clear, testing::ElementsAre(true, false, true));
}

TEST(Buried, InEveryKindOfWallButNotBesideOneOrInAMedium) {
    for (const Material material : {Material::fixed, Material::free, Material::absorbing, Material::medium}) {
        Scene scene = settling_scene();
        scene.objects = {{.center = {3, 2}, .radius = 0.5, .material = material}};
        const bool wall = material != Material::medium;
        EXPECT_THAT(
            are_buried(Simulation(scene, cpu_solver_factory(1)), std::array<Vec2, 3>{{{3, 2}, {3.49, 2}, {3.51, 2}}}),
            testing::ElementsAre(wall, wall, false));
    }
}

TEST(Buried, OnLand) {
    Scene scene = settling_scene();
    scene.tank.wave = WaveType::water;
    scene.objects = {{.center = {3, 2}, .radius = 0.5, .material = Material::medium, .depth = {.constant = -1}}};
    EXPECT_THAT(are_buried(Simulation(scene, cpu_solver_factory(1)), std::array<Vec2, 2>{{{3, 2}, {2, 2}}}),
                testing::ElementsAre(true, false));
}

}  // namespace
}  // namespace wavetank
