#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cli/check/report.hpp"
#include "sim/solver.hpp"
#include "solvers/gl/dispatch.hpp"
#include "solvers/gl/kernel_shape.hpp"

namespace wavetank {

/// One that throws has failed.
struct Check {
    std::string name;
    std::function<Verdict()> run;
};

/// What is being checked. The device's context must be current.
struct Machine {
    std::optional<gl::Device> device;
    std::shared_ptr<Kernels> kernels = std::make_shared<Kernels>();

    [[nodiscard]] bool computes() const { return device && device->compute; }
    [[nodiscard]] static SolverFactory cpu();
    /// The shapes of kernel that tuning chooses from. There are none without compute shaders.
    [[nodiscard]] std::span<const KernelShape> shapes() const;
    [[nodiscard]] SolverFactory gl(KernelShape shape) const;
};

/// For each kind of wave: both solvers against a closed form, and the device's against the CPU's.
std::vector<Check> solver_checks(const Machine& machine);
/// What must be true of each view's pictures, however they are drawn. There has to be a device.
std::vector<Check> view_checks(const Machine& machine);

Rates measure_rates(const Machine& machine);

}  // namespace wavetank
