#include "scene/sampler.hpp"

#include <fmt/format.h>

#include "io/map.hpp"
#include "scene/schema/param.hpp"
#include "scene/toml/write.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Bilinear between the centres of the array's cells, which span the tank. `u` and `v` run from 0 to 1.
double sample_array(const Map& array, double u, double v) {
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
    const auto blend = [&](const auto& of) {
        const auto along = [&](double row) {
            return of(x, row) + (x - std::floor(x)) * (of(std::ceil(x), row) - of(x, row));
        };
        return along(y) + (y - std::floor(y)) * (along(std::ceil(y)) - along(y));
    };
    if (const double value = blend(at); !std::isnan(value)) return value;
    // Cells without data are land, a little above the water. The shore lies half-way to them, and the depths beside it
    // stay as they were measured.
    const double known = blend([&](double column, double row) { return std::isnan(at(column, row)) ? 0.0 : 1.0; });
    if (known < 0.5) return -0.1 * array.greatest;
    return blend([&](double column, double row) { return std::isnan(at(column, row)) ? 0 : at(column, row); }) / known;
}

}  // namespace

Sampler::Sampler(const Distribution& distribution, std::string_view key, const Tank& tank, const Folder& folder,
                 bool hold)
    : distribution_(distribution), key_(key), size_(tank.true_size()) {
    try {
        if (!distribution.formula.empty()) formula_.emplace(distribution.formula, Formula::Of::position);
        if (distribution.file.empty()) return;
        const MapOf quantity = key == "depth" ? MapOf::depth : MapOf::other;
        const auto read = [&] {
            const auto array = folder.array(distribution.file);
            return array ? map_from(*array, distribution.file.string(), distribution.map, quantity)
                         : read_map(folder / distribution.file, distribution.map, quantity);
        };
        if (!hold) folder.note(distribution.file);
        // The folder keeps one reading of the file for each set of options.
        const std::string kind = (quantity == MapOf::depth ? "depths " : "map ") + value_text(encode(distribution));
        map_ = hold ? folder.hold(distribution.file, kind, read) : std::make_shared<const Map>(read());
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

std::vector<std::string> Sampler::warnings() const {
    if (!map_) return {};
    std::vector<std::string> warnings = map_->warnings;
    const Vec2 extent = map_->extent.value_or(size_);
    if (std::abs(extent.x / size_.x - 1) > 0.02 || std::abs(extent.y / size_.y - 1) > 0.02) {
        warnings.push_back(
            fmt::format("{}: by its header it covers {:.5g} by {:.5g} m, but it is fitted to a tank of "
                        "{:.5g} by {:.5g} m; tank.size = [{:.5g}, {:.5g}] keeps its scale",
                        distribution_.file.string(), extent.x, extent.y, size_.x, size_.y, extent.x, extent.y));
    }
    return warnings;
}

void Sampler::refuse(Vec2 point, double value, std::string_view wanted) const {
    const std::string found = std::isnan(value) ? "NaN (not a number)" : fmt::format("{:g}", value);
    distribution_.where.fail(
        fmt::format("{} is {} at x = {:g}, y = {:g}, but must be {}", key_, found, point.x, point.y, wanted));
}

}  // namespace wavetank
