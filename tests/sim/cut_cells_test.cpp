// The masses and links of cells that free walls cut.
#include <gtest/gtest.h>

#include <numeric>

#include "sim/grid/compile.hpp"
#include "support/random_scenes.hpp"

namespace wavetank {
namespace {

/// Gershgorin's bound on the eigenvalues of −stiffness·L. The step is stable up to 4.
double eigenvalue_bound(const Problem& problem) {
    double most = 0;
    for_each_cell(problem.grid.all(), [&](int i, int j) {
        const Cell cell = problem.cell(i, j);
        const double open = std::accumulate(cell.links.begin(), cell.links.end(), 0.0);
        most = std::max(most, cell.stiffness * (2 * open + cell.pin));
    });
    return most;
}

TEST(CutCells, AreStableAtEveryCourantNumber) {
    constexpr std::array courants{0.001, 0.3, 0.6, 0.69, 0.7, 0.707};
    for (int seed = 1; seed <= 700; ++seed) {
        Scene scene = RandomScenes(seed, seed <= 600 ? WaveType::membrane : WaveType::sound).scene();
        scene.tank.courant = courants[seed % courants.size()];
        EXPECT_LT(eigenvalue_bound(*compile(scene)), 4) << "seed " << seed;
    }
}

TEST(CutCells, WeighAsMuchAsTheWaterRoundADisc) {
    for (const double radius : {2.3, 7.0, 11.77}) {
        const Scene scene{.tank = {.size = {40, 40}, .resolution = 40},
                          .objects = {{.center = {19.3, 20.5}, .radius = radius, .material = Material::free}}};
        const std::shared_ptr<const Problem> problem = compile(scene);
        double mass = 0;
        for_each_cell(problem->grid.all(), [&](int i, int j) {
            const Cell cell = problem->cell(i, j);
            if (!cell.is_wall()) mass += scene.tank.courant * scene.tank.courant / cell.stiffness;
        });
        EXPECT_NEAR(mass, 40 * 40 - pi * radius * radius, 0.2) << "radius " << radius;
    }
}

}  // namespace
}  // namespace wavetank
