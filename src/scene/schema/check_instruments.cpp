#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "io/text.hpp"
#include "scene/schema/check.hpp"
#include "scene/theory.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::size_t most_predicted_values = 100;

std::optional<Fault> check_theory(std::string_view key, const std::string& text, Theory::Over over) {
    try {
        if (!trim(text).empty()) Theory::check(text, over);
    } catch (const InputError& error) {
        return Fault{key, fmt::format("{} is no valid formula: {}", key, error.what())};
    }
    return std::nullopt;
}

std::optional<Fault> check_theories(std::string_view key, std::span<const std::string> texts) {
    if (texts.size() > most_predicted_values) {
        return Fault{key,
                     fmt::format("{} has {} formulas, and the limit is {}", key, texts.size(), most_predicted_values)};
    }
    for (const std::string& text : texts) {
        if (auto fault = check_theory(key, text, Theory::Over::nothing)) return fault;
    }
    return std::nullopt;
}

std::optional<Fault> check_array(const Probe& array, const Tank& tank) {
    const std::string what = kind_and_name("probe", array.name);
    if (array.shape == ProbeShape::line) {
        if (array.from == array.to) return Fault{"to", "from and to are the same point, so the line has no length"};
        if (auto fault = check_inside(what, "from", array.from, tank)) return fault;
        return check_inside(what, "to", array.to, tank);
    }
    if (auto fault = check_inside(what, "center", array.center, tank)) return fault;
    for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        const Vec2 point = array.center + side * array.radius;
        if (!check_inside(what, "radius", point, tank)) continue;
        return Fault{"radius",
                     fmt::format("{} does not fit in the tank: a radius of {:g} m reaches to [{:.4g}, {:.4g}]", what,
                                 array.radius, point.x, point.y)};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Fault> check_columns(const std::vector<Probe>& probes) {
    std::size_t points = 0;
    for (const Probe& probe : probes) points += probe.point_count();
    if (points > most_probe_points) {
        return Fault{"count",
                     fmt::format("the probes have {} points in all, and the limit is {}", points, most_probe_points)};
    }
    if (std::ranges::none_of(probes, &Probe::is_array)) return std::nullopt;
    std::set<std::string> names;
    for (const Probe& point : as_point_probes(probes)) {
        if (names.insert(point.name).second) continue;
        return Fault{"name", fmt::format("{} has the name of a point of an array, so rename one of them",
                                         kind_and_name("probe", point.name))};
    }
    return std::nullopt;
}

std::optional<Fault> check(const Probe& probe, const Tank& tank) {
    if (probe.is_array()) return check_array(probe, tank);
    if (auto fault = check_theory("predicted_displacement", probe.predicted_displacement, Theory::Over::time))
        return fault;
    if (auto fault = check_theories("predicted_frequencies", probe.predicted_frequencies)) return fault;
    return check_inside(kind_and_name("probe", probe.name), "position", probe.position, tank);
}

std::optional<Fault> check(const Screen& screen, const Tank& tank) {
    if (screen.from == screen.to) return Fault{"to", "from and to are the same point, so the screen has no length"};
    if (auto fault = check_theory("predicted_displacement", screen.predicted_displacement, Theory::Over::line_and_time))
        return fault;
    if (auto fault = check_theory("predicted_intensity", screen.predicted_intensity, Theory::Over::line)) return fault;
    if (auto fault = check_theories("predicted_peaks", screen.predicted_peaks)) return fault;
    const std::string what = kind_and_name("screen", screen.name);
    if (auto fault = check_inside(what, "from", screen.from, tank)) return fault;
    return check_inside(what, "to", screen.to, tank);
}

}  // namespace wavetank
