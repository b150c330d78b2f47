#include "support/solvers.hpp"

#include "gl/context.hpp"
#include "solvers/cpu/cpu_solver.hpp"
#include "solvers/gl/gpu_solver.hpp"
#include "solvers/gl/tuning.hpp"

namespace wavetank {
namespace {

struct SharedGl {
    gl::HeadlessContext context;
    gl::Device device = gl::query_device();
    std::shared_ptr<Kernels> kernels = std::make_shared<Kernels>();
};

SharedGl& shared_gl() {
    // Never destroyed: by then a driver may have torn down what it needs for that.
    static SharedGl& shared = *new SharedGl;
    return shared;
}

void append_pml(std::vector<float>& state, const PmlRow& row, int width) {
    for (const auto* axis : {&row.x, &row.y}) {
        for (const Lanes& lanes : *axis) state.insert(state.end(), lanes.begin(), lanes.begin() + width);
    }
}

}  // namespace

const gl::Device& test_device() {
    return shared_gl().device;
}

SolverFactory gl_solvers(KernelShape shape) {
    return [shape](const std::shared_ptr<const Problem>& problem) {
        return std::make_unique<GpuSolver>(problem, test_device(), shared_gl().kernels, shape);
    };
}

SolverFactory solvers_named(const std::string& name) {
    return name == "gl" ? gl_solvers(candidate_shapes(test_device()).front()) : cpu_solver_factory(1);
}

std::vector<float> tank_values(Simulation& simulation, Plane plane) {
    const Rect tank = simulation.problem().grid.tank();
    return (plane == Plane::current ? simulation.field(tank) : simulation.past_field(tank)).values;
}

std::vector<float> state_of(Simulation& simulation) {
    const Problem& problem = simulation.problem();
    const Grid& grid = problem.grid;
    const State whole = simulation.state();
    std::vector<float> state = whole.u.values;
    state.insert(state.end(), whole.p.values.begin(), whole.p.values.end());
    for (const auto& level : whole.lower) {
        for (const Patch& plane : level) state.insert(state.end(), plane.values.begin(), plane.values.end());
    }
    const PmlState& pml = whole.pml;
    for_each_cell({0, 0, grid.x.tiles(), grid.y.tiles()}, [&](int column, int row) {
        const int slot = problem.tile(column, row).pml_slot;
        if (slot < 0) return;
        // What a tile holds beyond the grid's end is scratch.
        const Rect cells = grid.tile(column, row);
        for_each_cell({0, 0, problem.pml_sets(), cells.height()}, [&](int set, int j) {
            append_pml(state, pml[slot + set * problem.pml_tiles][j], cells.width());
        });
    });
    return state;
}

double mismatch(const std::vector<float>& actual, const std::vector<float>& expected) {
    if (actual.size() != expected.size()) return NAN;
    double worst = 0;
    double peak = 0;
    for (std::size_t n = 0; n < actual.size(); ++n) {
        const double difference = std::abs(static_cast<double>(actual[n]) - expected[n]);
        if (!std::isfinite(difference)) return NAN;
        worst = std::max(worst, difference);
        peak = std::max<double>(peak, std::abs(expected[n]));
    }
    return peak > 0 ? worst / peak : NAN;
}

}  // namespace wavetank
