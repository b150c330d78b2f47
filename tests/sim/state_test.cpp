// A state can be copied, and gone back to.
#include "scene/toml/load.hpp"
#include "support/solvers.hpp"

namespace wavetank {
namespace {

/// Something of every kind is under way at step 50, or is still to come.
Scene busy_tank(const std::string& edges) {
    return parse_scene("tank = {size = [48, 40], resolution = 48, courant = 0.5, edges = " + edges + R"toml(}
        rain = {rate = 0.3, radius = 2}
        object = [{shape = "circle", center = [30, 20], radius = 4, material = "free", travel = [9, 19], period = 70},
                  {shape = "rectangle", center = [48, 8], size = [12, 6], material = "medium", index = 2}]
        source = [{position = [10, 12], frequency = 0.06, velocity = [0.1, 0]},
                  {position = [20, 30], frequency = 0.05},
                  {shape = "line", from = [4, 0], to = [4, 40], signal = "packet", frequency = 0.08, cycles = 2, repeat = 31}]
        change = [{time = 10, key = "source.2.frequency", value = 0.09, over = 40},
                  {time = 20, key = "object.2.index", value = 1.2, over = 30},
                  {time = 55, key = "tank.resolution", value = 60},
                  {time = 60, key = "source.3.imposed", value = true, order = 1}]
        poke = [{time = 40, position = [20, 20], radius = 2}])toml");
}

using States = SolverTest;
ON_EACH_SOLVER(States);

TEST_P(States, GoingBackAndSteppingAgainGivesTheSameBits) {
    for (const std::string edges : {"'absorbing'", "'free'"}) {
        SCOPED_TRACE(edges);
        Simulation simulation(busy_tank(edges), solvers());
        simulation.advance(50);
        const State saved = simulation.state();
        simulation.advance(150);
        const std::vector<float> expected = state_of(simulation);
        const double time = simulation.time();

        simulation.restore(saved);
        EXPECT_EQ(simulation.time(), 25);
        Simulation twin(saved, solvers());
        for (Simulation* again : {&simulation, &twin}) {
            for (int batch = 0; batch < 50; ++batch) again->advance(3);
            EXPECT_EQ(mismatch(state_of(*again), expected), 0);
            EXPECT_EQ(again->time(), time);
        }
    }
}

TEST_P(States, InWaterToo) {
    Simulation simulation(parse_scene(R"toml(
        tank = {wave = "water", size = [0.48, 0.4], resolution = 48, depth = "0.08 - x/8", edges = "absorbing"}
        rain = {rate = 60, radius = 0.02}
        object = [{shape = "circle", center = [0.3, 0.2], radius = 0.04, travel = [0.02, 0.02], period = 1}]
        source = [{position = [0.1, 0.12], wavelength = 0.1}, {shape = "hull", position = [0.1, 0.3], size = [0.1, 0.06]}]
        change = [{time = 0.02, key = "source.2.position", value = [0.4, 0.3]}, {time = 0.2, key = "tank.depth", value = 0.05}])toml"),
                          solvers());
    simulation.advance(50);
    const State saved = simulation.state();
    simulation.advance(150);
    ASSERT_GT(simulation.time(), 0.2);
    Simulation twin(saved, solvers());
    for (int batch = 0; batch < 50; ++batch) twin.advance(3);
    EXPECT_EQ(mismatch(state_of(twin), state_of(simulation)), 0);
}

}  // namespace
}  // namespace wavetank
