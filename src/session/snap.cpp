#include "session/snap.hpp"

#include <utility>

#include "scene/row.hpp"
#include "session/figure.hpp"
#include "session/surfaces.hpp"

namespace wavetank {
namespace {

/// A freehand stroke's many points would pull the pointer about.
constexpr std::size_t most_attracting_points = 24;
constexpr std::size_t most_attracting_items = 500;

double on_grid(double value, double step) {
    return tidy(std::round(value / step) * step);
}

void add_slit_middles(const Object& object, const Tank& tank, std::vector<Vec2>& targets) {
    if (object.shape != Shape::slits || object.from == object.to ||
        std::cmp_greater(object.count, most_attracting_points))
        return;
    const Vec2 step = (object.to - object.from) * (object.spacing / length(object.to - object.from));
    for (int n = 0; n < object.count; ++n) {
        const Vec2 middle = (object.from + object.to) / 2 + step * (n - (object.count - 1) / 2.0);
        if (clamped(middle, tank) == middle) targets.push_back(tidy(middle, tank));
    }
}

}  // namespace

double tidy(double value) {
    return with_digits(value, 12);
}

Vec2 tidy(Vec2 point, const Tank& tank) {
    const double step = std::pow(10, std::floor(std::log10(tank.cell())) - 6);
    return {on_grid(point.x, step), on_grid(point.y, step)};
}

double round_number(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value)));
    for (const double step : {1.0, 2.0, 5.0}) {
        if (value < 1.5 * step * decade) return tidy(step * decade);
    }
    return tidy(10 * decade);
}

Vec2 clamped(Vec2 point, const Tank& tank) {
    const Vec2 size = tank.true_size();
    return {std::clamp(point.x, 0.0, size.x), std::clamp(point.y, 0.0, size.y)};
}

Snap::Snap(const Scene& scene, const Selection& moving, double reach, bool on, Fallback fallback)
    : scene_(&scene),
      tank_(scene.tank),
      reach_(reach),
      step_(round_number(on && fallback == Fallback::grid ? 1.2 * reach : reach / 20)),
      on_(on && fallback == Fallback::grid),
      to_surfaces_(on && fallback == Fallback::surfaces) {
    Selection others = all_ids(scene);
    if (!on || others.size() > most_attracting_items) return;
    std::erase_if(others, [&](const ItemId& id) { return std::ranges::count(moving, id) > 0; });
    for (const Item& item : find_items(scene, others)) {
        const std::vector<Vec2> anchors = anchors_of(item);
        if (anchors.size() <= most_attracting_points) targets_.insert(targets_.end(), anchors.begin(), anchors.end());
        if (const Object* object = std::get_if<Object>(&item)) add_slit_middles(*object, tank_, targets_);
        const Source* source = std::get_if<Source>(&item);
        for (int n = 0; source != nullptr && source->is_row() && n < source->count; ++n)
            targets_.push_back(tidy(place_in_row(*source, n), tank_));
    }
}

double Snap::along(double place, double side) const {
    for (const double line : {0.0, side, side / 2}) {
        if (on_ && std::abs(place - line) <= (line == side / 2 ? 0.5 : 1) * reach_) return tidy(line);
    }
    return on_grid(place, step_);
}

Vec2 Snap::point(Vec2 point) const {
    const auto nearest = std::ranges::min_element(targets_, {}, [&](Vec2 target) { return length(target - point); });
    if (nearest != targets_.end() && length(*nearest - point) <= reach_) return *nearest;
    if (const auto surface = to_surfaces_ ? nearest_surface(*scene_, point, reach_) : std::nullopt)
        return tidy(surface->place, tank_);
    return {along(point.x, tank_.size.x), along(point.y, tank_.true_size().y)};
}

double Snap::size(double metres) const {
    return std::max(on_grid(metres, step_ / 2), step_ / 2);
}

double Snap::angle(double degrees, bool coarse) const {
    if (coarse) return on_grid(degrees, 15);
    return on_grid(degrees, on_ ? 5 : 0.1);
}

Vec2 Snap::aligned(Vec2 origin, Vec2 point) const {
    const Vec2 offset = point - origin;
    const Vec2 unit = direction(radians(angle(std::atan2(offset.y, offset.x) / radians(1), true)));
    return tidy(origin + unit * size(dot(offset, unit)), tank_);
}

}  // namespace wavetank
