#include "session/shallows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/schema/schema.hpp"
#include "scene/wave_kind.hpp"
#include "session/snap.hpp"

namespace wavetank {
namespace {

/// Where a bed that varies comes up to the surface. Waves would grow too short for the grid in anything slower.
constexpr double shore_index = 3;

Dispersion open_water(const Scene& scene) {
    const Tank& tank = scene.tank;
    return {tank.gravity, tank.surface_tension / tank.density,
            std::pow(WaveKind(scene).phase_speed(0), 2) / tank.gravity};
}

}  // namespace

double typical_wavelength(const Scene& scene) {
    const auto first = std::ranges::find_if(scene.sources, &Source::has_frequency);
    if (first == scene.sources.end()) return WaveKind::usual_wavelength(scene.tank);
    return WaveKind(scene).wavelength(first->frequency);
}

Shallows::Shallows(const Scene& water) : Shallows(water, typical_wavelength(water)) {}

Shallows::Shallows(const Scene& water, double wavelength)
    : water_(open_water(water)),
      wavenumber_(2 * pi / wavelength),
      angular_frequency_(water_.angular_frequency(wavenumber_)),
      deepest_(std::max(water_.depth, std::min(most_cells * water.tank.cell(), wavelength))) {}

double Shallows::depth_for(double index) const {
    if (index == 1) return tidy(water_.depth);
    const double k = index * wavenumber_;
    const double felt = std::pow(angular_frequency_, 2) / ((water_.gravity + water_.capillarity * k * k) * k);
    return with_digits(felt < 1 ? std::min(std::atanh(felt) / k, deepest_) : deepest_, 3);
}

double Shallows::index_for(double depth) const {
    Dispersion there = water_;
    there.depth = depth;
    return std::clamp(with_digits(there.wavenumber(angular_frequency_) / wavenumber_, 3), min_index, max_index);
}

Distribution Shallows::depth_for(const Distribution& index) const {
    if (index.formula.empty()) return {.constant = depth_for(index.varies() ? 1 : index.constant)};
    const double tension = water_.capillarity * wavenumber_ * wavenumber_ / water_.gravity;
    const std::string n = fmt::format("({})", index.formula);
    const std::string force = tension < 0.01 ? n : fmt::format("({0} + {1:.4g}*{0}^3)", n, tension);
    const double felt = std::tanh(wavenumber_ * water_.depth) * (tension < 0.01 ? 1 : 1 + tension);
    return {.formula = fmt::format("min({:.4g}, atanh(min(0.9999, {:.6g}/{})) / ({:.6g}*{}))", deepest_, felt, force,
                                   wavenumber_, n),
            .where = index.where};
}

Distribution Shallows::index_for(const Distribution& depth) const {
    if (!depth.varies()) return {.constant = depth.constant > 0 ? index_for(depth.constant) : shore_index};
    if (depth.formula.empty()) return {.constant = 1};
    // Fenton and McKee's explicit wavelength, which is within 2 % for waves that gravity rules.
    const double deep_wavenumber = wavenumber_ * std::tanh(wavenumber_ * water_.depth);
    return {.formula = fmt::format("min({}, max({}, ({:.6g}/tanh(({:.6g}*max({}, 1e-20))^0.75))^(2/3)))", shore_index,
                                   min_index, std::tanh(std::pow(deep_wavenumber * water_.depth, 0.75)),
                                   deep_wavenumber, depth.formula),
            .where = depth.where};
}

void Shallows::flood(Object& object) const {
    object.depth = depth_for(object.index);
    object.end_depth = depth_for(object.end_index);
    object.index = Object{}.index;
    object.end_index = Object{}.end_index;
    object = normalized(std::move(object));
}

void Shallows::drain(Object& object) const {
    if (object.is_land()) object.material = Material::free;
    object.index = index_for(object.depth);
    object.end_index = index_for(Distribution{.constant = object.end_depth}).constant;
    object.depth = Object{}.depth;
    object.end_depth = Object{}.end_depth;
    object = normalized(std::move(object));
}

}  // namespace wavetank
