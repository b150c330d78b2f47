// All of our code that shares memory between threads, with nothing of OpenGL, so that TSan can run it.
#include <gtest/gtest.h>

#include "io/image_read.hpp"
#include "io/video.hpp"
#include "scene/toml/load.hpp"
#include "sim/simulation.hpp"
#include "solvers/cpu/cpu_solver.hpp"
#include "support/temp_dir.hpp"

namespace wavetank {
namespace {

std::vector<float> everything_on(int threads) {
    const std::array<std::string, 1> fine{"tank.resolution=700"};
    Simulation simulation(load_scene(EVERYTHING_SCENE, fine), cpu_solver_factory(threads));
    simulation.poke({.position = simulation.scene().tank.size / 2});
    simulation.advance(24);
    simulation.average_from(0);
    simulation.set("tank.damping", Value::of(0.3));
    simulation.advance(8);
    EXPECT_GT(simulation.read().energy, 0);
    return simulation.intensity(simulation.problem().grid.tank()).value().values;
}

TEST(Threads, TheSolverGivesTheSameOnAnyNumber) {
    EXPECT_EQ(everything_on(4), everything_on(1));
}

Image gray_frame(int level) {
    return {32, 16, std::vector<std::uint8_t>(32 * 16 * 4, static_cast<std::uint8_t>(level))};
}

TEST(Threads, TheEncoderQueueKeepsEveryFrameInOrder) {
    const TempDir folder;
    const auto frames = open_frames(folder / "%d.png", {32, 16, 30});
    for (int n = 0; n < 60; ++n) frames->add(gray_frame(n));
    frames->finish();
    for (int n = 0; n < 60; ++n) EXPECT_EQ(read_image(folder / (std::to_string(n) + ".png")).rgba[0], n);
}

TEST(Threads, AVideoThatIsGivenUpLeavesNothing) {
    const TempDir folder;
    auto frames = open_frames(folder / "a.mp4", {32, 16, 30});
    for (int n = 0; n < 30; ++n) frames->add(gray_frame(n));
    frames.reset();
    EXPECT_TRUE(std::filesystem::is_empty(folder / ""));
}

}  // namespace
}  // namespace wavetank
