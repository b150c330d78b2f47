#include "scene/import/falstad_draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/schema/check.hpp"
#include "scene/schema/schema.hpp"
#include "wavetank/error.hpp"

namespace wavetank::falstad {
namespace {

constexpr double speed_of_sound = 343.2;
constexpr double speed_of_light = 299'792'458;
constexpr double steps_per_second = 121;
constexpr std::size_t most_warnings = 100;

/// Each setting goes through its descriptor, as it would on coming from a file.
template <class T>
void check_ranges(const T& item) {
    T copy;
    for (const Param<T>& param : schema<T>().params) {
        if (param.applies(item) && param.get(item) != param.get(copy)) param.set(copy, param.get(item));
    }
}

}  // namespace

double tidy_angle(double radians) {
    const double degrees = std::round(std::remainder(radians * 180 / pi, 360) * 1000) / 1000;
    return degrees == -180 ? 180 : degrees + 0.0;
}

Draft::Draft(const Header& settings, const std::string& source)
    : header(settings), where{std::make_shared<const std::string>(source)} {
    const double side = with_digits(header.side * header.cell, 12);
    scene.tank = {.size = {side, side},
                  .resolution = header.side,
                  .speed = header.sound ? speed_of_sound : speed_of_light,
                  .edges = {Edge::absorbing, Edge::absorbing, Edge::absorbing, Edge::absorbing},
                  .courant = with_digits(cells_per_step, 5),
                  .staircase = header.sound};
    scene.tank.damping = with_digits(1e-4 * header.damping / seconds(1), 4);
    scene.rain.radius = with_digits(side / 100, 3);
    scene.view.mode = ViewMode::flat;
    scene.view.range = with_digits(header.range, 3);
    scene.view.time_scale = with_digits(seconds(steps_per_second), 3);
    scene.view.poster_time = with_digits(seconds(1.25 * header.side / cells_per_step), 2);
    scene.description = "Imported from Falstad's Ripple Tank.";
}

double Draft::metres(double cells) const {
    // To a few thousandths of a cell.
    const double unit = std::pow(10.0, std::floor(std::log10(header.cell / 200)));
    return with_digits(std::round(cells * header.cell / unit) * unit, 12);
}

double Draft::seconds(double steps) const {
    return with_digits(steps * cells_per_step * header.cell / scene.tank.speed, 6);
}

Vec2 Draft::place(Vec2 cells) const {
    return {metres(cells.x + 0.5), metres(header.side - 0.5 - cells.y)};
}

Vec2 Draft::clamped(Vec2 cells) const {
    return {std::clamp(cells.x, 0.0, header.side - 1.0), std::clamp(cells.y, 0.0, header.side - 1.0)};
}

Vec2 Draft::place_inside(Vec2 cells, std::string_view what) {
    if (length(clamped(cells) - cells) > 1.5) {
        warn(fmt::format("the {} is in the hidden border, and was moved to the tank's edge", what));
    }
    return place(clamped(cells));
}

template <class T>
void Draft::append(std::vector<T>& list, std::size_t limit, std::string_view kind, T item) {
    if (list.size() >= limit) throw InputError(fmt::format("a scene has at most {} {}s", limit, schema<T>().name));
    check_ranges(item);
    if constexpr (requires { check(item, scene.tank); }) {
        if (const auto fault = check(item, scene.tank)) throw InputError(fault->message);
    }
    item.name = fmt::format("{}{}", kind, ++counts_[std::string(kind)]);
    list.push_back(normalized(std::move(item)));
}

void Draft::add(std::string_view kind, Object object) {
    append(scene.objects, most_objects, kind, std::move(object));
}

void Draft::add(std::string_view kind, Source source) {
    append(scene.sources, most_sources, kind, std::move(source));
}

void Draft::add(std::string_view kind, Probe probe) {
    append(scene.probes, most_probes, kind, std::move(probe));
}

void Draft::add(std::string_view kind, Note note) {
    append(scene.notes, most_notes, kind, std::move(note));
}

void Draft::warn(std::string_view message) {
    if (warnings_.size() < most_warnings) {
        warnings_.push_back(where.describe(message));
    } else {
        ++unlisted_;
    }
}

Imported Draft::finish() && {
    where.line = 0;
    if (unlisted_ > 0) warnings_.push_back(where.describe(fmt::format("and {} more warnings", unlisted_)));
    return {std::move(scene), std::move(warnings_)};
}

}  // namespace wavetank::falstad
