#include <random>

#include "cli/bench/contender.hpp"
#include "scene/toml/load.hpp"
#include "sim/simulation.hpp"

namespace wavetank {
namespace {

class Product final : public Contender {
public:
    Product(const Scene& scene, const SolverFactory& factory) : simulation_(scene, factory) {
        State state = simulation_.state();
        Patch noise(simulation_.problem().grid.tank());
        noise.values = random_field(scene.tank.resolution);
        for_each_cell(noise.rect, [&](int i, int j) {
            state.u.at(i, j) = state.p.at(i, j) = simulation_.problem().cell(i, j).is_wall() ? 0 : noise.at(i, j);
        });
        simulation_.restore(state);
        simulation_.record_probes([](double /*time*/, std::span<const float> /*values*/) {});
    }

    void advance(int steps) override {
        simulation_.advance(steps);
        simulation_.finish();
    }

    std::vector<float> field() override { return simulation_.field(simulation_.problem().grid.tank()).values; }

private:
    Simulation simulation_;
};

}  // namespace

std::vector<float> random_field(int side) {
    std::minstd_rand random(side);
    std::uniform_real_distribution<float> uniform(-1, 1);
    Patch field({0, 0, side, side});
    for_each_cell(field.rect.grown(-1), [&](int i, int j) { field.at(i, j) = uniform(random); });
    return std::move(field.values);
}

Scene open_water(int side) {
    return {.tank = {.resolution = side}};
}

Scene uniform_sea(int side, bool tension) {
    constexpr double cell = 0.004;
    Scene scene{.tank = {.wave = WaveType::water,
                         .size = Vec2{cell, cell} * side,
                         .resolution = side,
                         .depth = {.constant = 32 * cell}}};
    if (!tension) scene.tank.surface_tension = scene.tank.viscosity = 0;
    return scene;
}

Scene velocity_form_scene(int side) {
    // The built-in scene, with more cells of the same size.
    Scene scene = builtin_scene("classic-mesh");
    const double cell = scene.tank.cell();
    scene.initial = {};
    scene.tank.resolution = side;
    scene.tank.size = Vec2{cell, cell} * side;
    scene.objects.at(0).center = scene.tank.size / 2;
    scene.objects.at(0).size = scene.tank.size - Vec2{cell, cell};
    return scene;
}

Scene busy_scene(int side) {
    Scene scene = builtin_scene("busy");
    scene.tank.resolution = side;
    return scene;
}

std::unique_ptr<Contender> product(const Scene& scene, const SolverFactory& factory) {
    return std::make_unique<Product>(scene, factory);
}

}  // namespace wavetank
