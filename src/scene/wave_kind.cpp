#include "scene/wave_kind.hpp"

#include <algorithm>
#include <cmath>

#include "scene/sampler.hpp"

namespace wavetank {
namespace {

/// In cells. Shorter waves are not carried well, and do not set the step.
constexpr double shortest_wave = 8;

/// The mean over the water at some points of the tank, or 0 if they are all dry.
double mean_depth(const Scene& scene) {
    constexpr int side = 12;
    const Sampler sampler(scene.tank.depth, "depth", scene.tank, scene.folder, true);
    const Vec2 size = scene.tank.true_size();
    double sum = 0;
    int wet = 0;
    for (int n = 0; n < side * side; ++n) {
        // The centres of cells, since a formula need not make sense anywhere else.
        const auto centre = [&](int part, double span) {
            return (std::floor((part + 0.5) / side * span / scene.tank.cell()) + 0.5) * scene.tank.cell();
        };
        const double depth = sampler.at({centre(n % side, size.x), centre(n / side, size.y)});
        sum += std::clamp(depth, 0.0, 1e20);
        wet += depth > 0 ? 1 : 0;
    }
    return sum / std::max(wet, 1);
}

}  // namespace

Quantity quantity_of(WaveType wave) {
    constexpr double threshold_of_hearing = 20e-6;
    switch (wave) {
        case WaveType::membrane: break;
        case WaveType::water: return {"Height", "m", "m²", "m/s", "u"};
        case WaveType::sound:
            return {"Pressure", "Pa", "Pa²", "Pa/s", "p", threshold_of_hearing * threshold_of_hearing, "dB SPL"};
        case WaveType::light: return {"Electric field", "V/m", "V²/m²", "V/m/s", "E"};
    }
    return {"Displacement", "m", "m²", "m/s", "u"};
}

WaveKind::WaveKind(const Tank& tank)
    : wave_(tank.wave),
      water_(tank.is_water()),
      speed_(tank.speed),
      dispersion_{tank.gravity, tank.surface_tension / tank.density,
                  !tank.depth.varies() && tank.depth.constant > 0 ? tank.depth.constant : default_depth(tank)},
      viscosity_(tank.viscosity),
      cell_(tank.cell()),
      courant_(tank.courant),
      diagonal_(length(tank.true_size())),
      usual_wavelength_(usual_wavelength(tank)) {}

WaveKind::WaveKind(const Scene& scene) : WaveKind(scene.tank) {
    if (!water_) return;
    if (const double depth = scene.tank.depth.varies() ? mean_depth(scene) : 0; depth > 0) dispersion_.depth = depth;
    const auto first = std::ranges::find_if(scene.sources, &Source::has_frequency);
    if (first != scene.sources.end()) typical_frequency_ = first->frequency;
}

WaveKind WaveKind::at_depth(double depth) const {
    WaveKind other = *this;
    other.dispersion_.depth = depth;
    return other;
}

Dispersion WaveKind::on_grid() const {
    Dispersion capped = dispersion_;
    capped.depth = std::min(capped.depth, deepest_cells * cell_);
    return capped;
}

double WaveKind::phase_speed(double frequency) const {
    return water_ ? dispersion_.phase_speed(dispersion_.wavenumber(2 * pi * frequency)) : speed_;
}

double WaveKind::group_speed(double frequency) const {
    return water_ ? dispersion_.group_speed(dispersion_.wavenumber(2 * pi * frequency)) : speed_;
}

double WaveKind::group_speed() const {
    if (!water_) return speed_;
    const double k =
        typical_frequency_ > 0 ? dispersion_.wavenumber(2 * pi * typical_frequency_) : 2 * pi / usual_wavelength_;
    return dispersion_.group_speed(std::min(k, 2 * pi / (shortest_wave * cell_)));
}

double WaveKind::top_speed() const {
    return water_ ? std::max(on_grid().phase_speed(0), on_grid().phase_speed(2 * pi / (shortest_wave * cell_)))
                  : speed_;
}

double WaveKind::frequency(double wavelength) const {
    return (water_ ? dispersion_.phase_speed(2 * pi / wavelength) : speed_) / wavelength;
}

double WaveKind::time_step(double least_index) const {
    if (!water_) return courant_ * cell_ / (speed_ / least_index);
    // In cells, with a gravity of 1. The levels under the surface weigh as dt², so the step is a quarter of a
    // membrane's, and as little as an eighth in water that is under four cells deep.
    const double unit = std::sqrt(cell_ / dispersion_.gravity);
    const double depth = on_grid().depth / cell_;
    const double dt = courant_ / (4 * std::max(top_speed() * unit / cell_, 2 * std::sqrt(std::min(depth, 1.0))));
    // The surface is stable while stiffness·dt² + drag·dt < 4. A cut cell's Laplacian reaches 11, and the limits on
    // the surface's links are those of sim/water/column.cpp.
    const double tension = dispersion_.capillarity / (dispersion_.gravity * cell_ * cell_);
    const double stiffness = (1 + 11 * tension) * (11 * std::min(1.0, 1.5 * depth) + 2 * std::min(2.5, 3 * depth));
    const double drag = 100 * viscosity_ * unit / (cell_ * cell_);
    return unit * std::min(dt, 2 * 3.9 / (drag + std::sqrt(drag * drag + 4 * 3.9 * stiffness)));
}

}  // namespace wavetank
