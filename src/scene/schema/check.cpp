#include "scene/schema/check.hpp"

#include <fmt/format.h>

#include "scene/spelling.hpp"

namespace wavetank {
namespace {

/// Past these limits, in cells and with a gravity of 1, float32 could not hold the step's numbers.
std::optional<Fault> check_water(const Tank& tank) {
    const double cell = tank.cell();
    if (tank.surface_tension / (tank.density * tank.gravity * cell * cell) > 1e9) {
        return Fault{"surface_tension",
                     fmt::format("on cells of {:g} m, surface_tension is over a billion times as strong as gravity; "
                                 "lower it, or raise gravity or size",
                                 cell)};
    }
    if (tank.viscosity / std::sqrt(tank.gravity * cell * cell * cell) > 1e6) {
        return Fault{"viscosity", fmt::format("on cells of {:g} m, viscosity leaves no wave at all; lower it, or raise "
                                              "gravity or size",
                                              cell)};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Fault> check_inside(std::string_view what, std::string_view key, Vec2 point, const Tank& tank) {
    const double slack = 1e-6 * tank.cell();
    const double height = std::max(tank.size.y, tank.true_size().y);
    if (point.x >= -slack && point.x <= tank.size.x + slack && point.y >= -slack && point.y <= height + slack) {
        return std::nullopt;
    }
    return Fault{key, fmt::format("{} is outside the tank: {} is [{:g}, {:g}], but x runs from 0 to {:g} and y from 0 "
                                  "to {:g}",
                                  what, key, point.x, point.y, tank.size.x, tank.size.y)};
}

std::string kind_and_name(std::string_view kind, std::string_view name) {
    return fmt::format("{} \"{}\"", kind, shortened(name));
}

std::optional<Fault> check(const Tank& tank) {
    if (tank.rows() >= min_grid_side && tank.rows() <= max_grid_side)
        return tank.is_water() ? check_water(tank) : std::nullopt;
    return Fault{"size",
                 fmt::format("size [{:g}, {:g}] at resolution {} makes a grid {} cells high, but a side has "
                             "from {} to {} cells",
                             tank.size.x, tank.size.y, tank.resolution, tank.rows(), min_grid_side, max_grid_side)};
}

std::optional<Fault> check(const Float& floater, const Tank& tank) {
    return check_inside(kind_and_name("float", floater.name), "position", floater.position, tank);
}

std::optional<Fault> check(const Poke& poke, const Tank& tank) {
    return check_inside("a poke", "position", poke.position, tank);
}

}  // namespace wavetank
