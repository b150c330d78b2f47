#include "scene/sampler.hpp"

#include <fmt/format.h>

#include "io/array.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

struct Map : Array2D {};

namespace {

/// Bilinear between the centres of the array's cells, which span the tank. `u` and `v` run from 0 to 1.
double sample_array(const Array2D& array, double u, double v) {
    const auto locate = [](double fraction, int count) {
        const double place = std::clamp(fraction * count - 0.5, 0.0, count - 1.0);
        // An array of the grid's own shape must come back exactly.
        return std::abs(place - std::round(place)) < 1e-9 ? std::round(place) : place;
    };
    const double x = locate(u, array.columns);
    const double y = locate(v, array.rows);
    const auto at = [&](double column, double row) -> double {
        return array.values[static_cast<std::size_t>(row) * array.columns + static_cast<std::size_t>(column)];
    };
    const auto along = [&](double row) {
        return at(x, row) + (x - std::floor(x)) * (at(std::ceil(x), row) - at(x, row));
    };
    return along(y) + (y - std::floor(y)) * (along(std::ceil(y)) - along(y));
}

}  // namespace

Sampler::Sampler(const Distribution& distribution, std::string_view key, const Tank& tank, const Folder& folder,
                 bool hold)
    : distribution_(distribution), key_(key), size_(tank.true_size()) {
    try {
        if (!distribution.formula.empty()) formula_.emplace(distribution.formula, Formula::Of::position);
        if (distribution.file.empty()) return;
        const auto read = [&] { return Map{read_array(folder / distribution.file)}; };
        if (!hold) folder.note(distribution.file);
        map_ = hold ? folder.hold(distribution.file, "array", read) : std::make_shared<const Map>(read());
    } catch (const InputError& error) {
        distribution.where.fail(fmt::format("{}: {}", key, error.what()));
    }
}

double Sampler::at(Vec2 point) const {
    if (map_) return sample_array(*map_, point.x / size_.x, point.y / size_.y);
    if (!formula_) return distribution_.constant;
    const double value = (*formula_)(point.x, point.y);
    if (!std::isfinite(value)) refuse(point, value, "a finite number");
    return value;
}

void Sampler::refuse(Vec2 point, double value, std::string_view wanted) const {
    const std::string found = std::isnan(value) ? "NaN (not a number)" : fmt::format("{:g}", value);
    distribution_.where.fail(
        fmt::format("{} is {} at x = {:g}, y = {:g}, but must be {}", key_, found, point.x, point.y, wanted));
}

}  // namespace wavetank
