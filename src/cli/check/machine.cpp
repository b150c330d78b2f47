#include "cli/check/checks.hpp"
#include "solvers/cpu/cpu_solver.hpp"
#include "solvers/gl/gpu_solver.hpp"
#include "solvers/gl/tuning.hpp"

namespace wavetank {

SolverFactory Machine::cpu() {
    return cpu_solver_factory(usable_cores());
}

std::span<const KernelShape> Machine::shapes() const {
    return computes() ? candidate_shapes(*device) : std::span<const KernelShape>();
}

SolverFactory Machine::gl(KernelShape shape) const {
    return [this, shape](const std::shared_ptr<const Problem>& problem) {
        return std::make_unique<GpuSolver>(problem, device.value(), kernels, shape);
    };
}

}  // namespace wavetank
