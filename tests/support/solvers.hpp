#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "gl/device.hpp"
#include "sim/simulation.hpp"
#include "solvers/gl/kernel_shape.hpp"

namespace wavetank {

/// The device of a headless context, which is made current on the first call and kept for the whole program.
const gl::Device& test_device();

SolverFactory gl_solvers(KernelShape shape);
/// "cpu", on one thread, or "gl".
SolverFactory solvers_named(const std::string& name);

/// A test that runs once on each solver, after ON_EACH_SOLVER(its suite).
class SolverTest : public testing::TestWithParam<std::string> {
protected:
    static SolverFactory solvers() { return solvers_named(GetParam()); }
};

#define ON_EACH_SOLVER(suite) \
    INSTANTIATE_TEST_SUITE_P(Each, suite, testing::Values("cpu", "gl"), [](const auto& run) { return run.param; })

/// u or p in the tank.
std::vector<float> tank_values(Simulation& simulation, Plane plane = Plane::current);
/// Everything that the next step depends on: u, p and the PML's state, over the whole grid.
std::vector<float> state_of(Simulation& simulation);

/// The largest difference as a share of the largest expected value. NaN unless the sizes match and there is a wave.
double mismatch(const std::vector<float>& actual, const std::vector<float>& expected);

}  // namespace wavetank
