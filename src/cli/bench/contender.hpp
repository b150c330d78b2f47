#pragma once

#include <memory>
#include <vector>

#include "scene/scene.hpp"
#include "sim/solver.hpp"

// The methods that the benchmark sets side by side. Each starts from the same random field, with p = u.
namespace wavetank {

class Contender {
public:
    Contender() = default;
    Contender(const Contender&) = delete;
    Contender& operator=(const Contender&) = delete;
    virtual ~Contender() = default;

    /// Returns when the work is done.
    virtual void advance(int steps) = 0;
    /// The displacement, row by row.
    [[nodiscard]] virtual std::vector<float> field() = 0;
};

/// Values from −1 to 1, always the same ones, and 0 in the outer ring.
std::vector<float> random_field(int side);

/// An undamped membrane with free edges, which is what the two OpenGL baselines solve.
Scene open_water(int side);
/// The scene that the velocity form solves.
Scene velocity_form_scene(int side);
/// Real water, 32 cells deep, with free edges. Surface tension and viscosity cost a second pass.
Scene uniform_sea(int side, bool tension);
Scene busy_scene(int side);

/// wavetank itself, through a Simulation, with the scene's probes recorded.
std::unique_ptr<Contender> product(const Scene& scene, const SolverFactory& factory);

std::unique_ptr<Contender> naive_compute_kernel(int side);
std::unique_ptr<Contender> fragment_shader_method(int side);
std::unique_ptr<Contender> scalar_velocity_form(int side);
/// Not a solver: it reads two arrays and writes one, on every core, which is the least memory traffic of one step.
std::unique_ptr<Contender> memory_ceiling(int side);

}  // namespace wavetank
