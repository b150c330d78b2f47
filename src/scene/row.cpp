#include "scene/row.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/theory.hpp"

namespace wavetank {
namespace {

Source point_of_row(const Source& row, int number) {
    Source point = row;
    point.shape = SourceShape::point;
    point.poles = 1;
    point.position = place_in_row(row, number);
    point.phase += number * row.phase_step;
    return point;
}

std::string row_formula(const Source& row) {
    const auto of = [&](std::string_view key) { return formula_name("source", row.name, key); };
    return fmt::format(
        "wavelength = wavelength({});\n"
        "dx = x - {}; dy = y - {}; turn = {}*pi/180;\n"
        "across = dx*cos(turn) + dy*sin(turn); ahead = dy*cos(turn) - dx*sin(turn);\n"
        "{}^2 * row({}, {}, {}, wavelength, across, ahead)",
        of("frequency"), of("position.x"), of("position.y"), of("angle"), of("amplitude"), of("count"), of("spacing"),
        of("phase_step"));
}

/// Each sends a ring whose amplitude falls as the root of the distance.
std::string two_points_formula(const Source& first, const Source& second) {
    const auto a = [&](std::string_view key) { return formula_name("source", first.name, key); };
    const auto b = [&](std::string_view key) { return formula_name("source", second.name, key); };
    return fmt::format(
        "k = 2*pi / wavelength({});\n"
        "a = hypot(x - {}, y - {});\nb = hypot(x - {}, y - {});\n"
        "p = {} / sqrt(pi*k*a); q = {} / sqrt(pi*k*b);\n"
        "p^2 + q^2 + 2*p*q*cos(k*(a - b) + ({} - {})*pi/180)",
        a("frequency"), a("position.x"), a("position.y"), b("position.x"), b("position.y"), a("amplitude"),
        b("amplitude"), b("phase"), a("phase"));
}

}  // namespace

Vec2 place_in_row(const Source& row, int number) {
    return row.position + direction(radians(row.angle)) * (row.spacing * (number - (row.count - 1) / 2.0));
}

std::vector<Source> with_rows_as_points(std::span<const Source> sources) {
    std::vector<Source> all;
    all.reserve(sources.size());
    for (const Source& source : sources) all.push_back(source.is_row() ? point_of_row(source, 0) : source);
    for (const Source& source : sources) {
        for (int number = 1; source.is_row() && number < source.count; ++number)
            all.push_back(point_of_row(source, number));
    }
    return all;
}

std::optional<std::string> sources_prediction(const Scene& scene) {
    std::vector<const Source*> steady;
    for (const Source& source : scene.sources) {
        if (!source.is_steady()) continue;
        if (source.signal != Signal::sine || source.moves() || source.is_multipole()) return std::nullopt;
        steady.push_back(&source);
    }
    if (steady.size() == 1 && steady[0]->is_row()) return row_formula(*steady[0]);
    const auto alike = [&](const Source* source) {
        return source->shape == SourceShape::point && source->frequency == steady[0]->frequency;
    };
    if (steady.size() != 2 || !std::ranges::all_of(steady, alike)) return std::nullopt;
    return two_points_formula(*steady[0], *steady[1]);
}

}  // namespace wavetank
