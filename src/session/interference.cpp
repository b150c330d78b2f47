#include "session/interference.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "scene/row.hpp"
#include "scene/wave_kind.hpp"
#include "session/readings.hpp"
#include "session/snap.hpp"

namespace wavetank {
namespace {

/// More would hide the waves.
constexpr double most_nodal_orders = 60;
constexpr int most_listed_slits = 1000;

struct Emitter {
    Vec2 position;
    double frequency = 0;  ///< 0 if its signal has no phase
    double lead = 0;       ///< its phase, in turns
};

/// Evenly spaced, in order.
struct Lineup {
    std::vector<Emitter> emitters;
    std::optional<Vec2> forward;  ///< for slits, the way that their waves leave
};

double tone_of(const Source& source) {
    return source.has_carrier() || source.is_steady() ? source.frequency : 0;
}

Emitter emitter_of(const Source& point) {
    return {point.position, tone_of(point), point.phase / 360 + (point.amplitude < 0 ? 0.5 : 0)};
}

bool is_still_point(const Source& source) {
    return source.shape == SourceShape::point && !source.is_multipole() && !source.moves();
}

/// The phase with which a source's wave reaches a point, in turns, apart from a constant.
double lead_on_arrival(const Source& source, Vec2 point, double wavelength) {
    if (source.shape != SourceShape::line) return -length(point - source.position) / wavelength;
    const double span = length(source.to - source.from);
    const Vec2 along = (source.to - source.from) / span;
    const double sine =
        std::clamp(std::sin(radians(source.steer)) - source.phase_ramp / 360 * wavelength / span, -1.0, 1.0);
    const Vec2 offset = point - source.from;
    return -(sine * dot(offset, along) + std::sqrt(1 - sine * sine) * std::abs(cross(along, offset))) / wavelength;
}

/// The slits' mouths, on the side away from the first source that lights them.
std::optional<Lineup> lit_slits(const Object& slits, const Scene& scene) {
    const bool barrier = slits.shape == Shape::slits && slits.is_wall() && !slits.invert && !slits.moves();
    if (!barrier || slits.count < 2 || slits.count > most_listed_slits || slits.from == slits.to) return std::nullopt;
    const Vec2 middle = (slits.from + slits.to) / 2;
    const Vec2 along = (slits.to - slits.from) / length(slits.to - slits.from);
    const auto side_of = [&](const Source& source) { return cross(along, source.middle() - middle); };
    const auto source = std::ranges::find_if(scene.sources, [&](const Source& one) {
        return one.has_signal() && std::abs(side_of(one)) > slits.thickness / 2;
    });
    if (source == scene.sources.end()) return std::nullopt;
    const Vec2 forward = Vec2{along.y, -along.x} * std::copysign(1.0, side_of(*source));
    const double wavelength = WaveKind(scene).wavelength(source->frequency);
    Lineup lineup{.forward = forward};
    for (int n = 0; n < slits.count; ++n) {
        const Vec2 slit = middle + along * (slits.spacing * (n - (slits.count - 1) / 2.0));
        lineup.emitters.push_back({slit + forward * (slits.thickness / 2), tone_of(*source),
                                   lead_on_arrival(*source, slit - forward * (slits.thickness / 2), wavelength)});
    }
    return lineup;
}

std::vector<Lineup> all_lit_slits(const Scene& scene) {
    std::vector<Lineup> all;
    for (const Object& object : scene.objects) {
        if (auto lineup = lit_slits(object, scene)) all.push_back(std::move(*lineup));
    }
    return all;
}

std::vector<Emitter> still_points(std::span<const Source> sources) {
    std::vector<Emitter> emitters;
    for (const Source& source : sources) {
        if (is_still_point(source)) emitters.push_back(emitter_of(source));
    }
    return emitters;
}

/// Half of a hyperbola, (a·cosh t, b·sinh t) along `axis` and `side` from the middle of its foci.
struct HalfHyperbola {
    Vec2 middle;
    Vec2 axis;
    Vec2 side;
    double a;
    double b;

    [[nodiscard]] Vec2 at(double t) const { return middle + axis * (a * std::cosh(t)) + side * (b * std::sinh(t)); }

    /// From the parameter `first` to the tank's edge.
    [[nodiscard]] std::vector<Vec2> traced(double first, const Tank& tank) const {
        const auto inside = [&](Vec2 point) { return length(clamped(point, tank) - point) < 1e-6 * tank.cell(); };
        if (!inside(at(first))) return {};
        std::vector<Vec2> points{at(first)};
        double t = first;
        // The stride halves as the edge comes near.
        for (double stride = 0.1; stride > 1e-4;) {
            if (inside(at(t + stride))) {
                t += stride;
                points.push_back(at(t));
            } else {
                stride /= 2;
            }
        }
        return points;
    }
};

/// N waves cancel where each lags its neighbour by a whole number of Nths of a turn, other than a whole turn.
void add_nodal_lines(const Lineup& lineup, const Scene& scene, std::vector<std::vector<Vec2>>& lines) {
    const Emitter& first = lineup.emitters.front();
    const Emitter& last = lineup.emitters.back();
    const double span = length(last.position - first.position);
    if (span < 1e-6 * scene.tank.cell()) return;
    const double wavelength = WaveKind(scene).wavelength(first.frequency);
    const auto count = static_cast<int>(lineup.emitters.size());
    const double stride = wavelength * (count - 1) / count;
    const double shift = wavelength * (count - 1) * std::remainder((first.lead - last.lead) / (count - 1), 1);
    if (2 * span / stride > most_nodal_orders) return;
    const Vec2 axis = (last.position - first.position) / span;
    for (auto order = static_cast<int>(std::ceil((-span - shift) / stride)); order * stride + shift < span; ++order) {
        if (order % count == 0) continue;
        const double a = (order * stride + shift) / 2;
        const double b = std::sqrt(std::max(span * span / 4 - a * a, 0.0));
        const double start = count == 2 ? 0 : std::asinh(2 * std::sqrt(span * span - a * a) / span);
        for (const Vec2 side : {Vec2{-axis.y, axis.x}, Vec2{axis.y, -axis.x}}) {
            if (lineup.forward && dot(side, *lineup.forward) < 0) continue;
            const HalfHyperbola half{(first.position + last.position) / 2, axis, side, a, b};
            if (auto line = half.traced(start, scene.tank); line.size() > 1) lines.push_back(std::move(line));
        }
    }
}

/// The nearest barrier's slits, of those that the point lies beyond, or else the point sources.
std::vector<Emitter> emitters_seen_from(const Scene& scene, Vec2 point) {
    std::vector<Emitter> seen;
    double least = infinity;
    for (Lineup& slits : all_lit_slits(scene)) {
        const double ahead = dot(point - slits.emitters.front().position, slits.forward.value_or(Vec2{}));
        if (ahead < 0 || ahead >= least) continue;
        least = ahead;
        seen = std::move(slits.emitters);
    }
    return seen.empty() ? still_points(with_rows_as_points(scene.sources)) : seen;
}

/// Those whose emitters share a frequency.
std::vector<Lineup> coherent_lineups(const Scene& scene) {
    std::vector<Lineup> lineups = all_lit_slits(scene);
    for (const Source& source : scene.sources) {
        if (source.is_row() && source.count > 1 && !source.moves())
            lineups.push_back({still_points(with_rows_as_points({&source, 1}))});
    }
    if (auto points = still_points(scene.sources); points.size() == 2) lineups.push_back({std::move(points)});
    std::erase_if(lineups, [](const Lineup& lineup) {
        const double frequency = lineup.emitters.front().frequency;
        return frequency == 0 || frequency != lineup.emitters.back().frequency;
    });
    return lineups;
}

}  // namespace

std::vector<std::vector<Vec2>> nodal_lines(const Scene& scene) {
    std::vector<std::vector<Vec2>> lines;
    for (const Lineup& lineup : coherent_lineups(scene)) add_nodal_lines(lineup, scene, lines);
    return lines;
}

bool has_nodal_lines(const Scene& scene) {
    return !coherent_lineups(scene).empty();
}

std::optional<Paths> paths_to(const Scene& scene, Vec2 point) {
    std::vector<Emitter> seen = emitters_seen_from(scene, point);
    if (seen.size() < 2) return std::nullopt;
    std::ranges::partial_sort(seen, seen.begin() + 2, {},
                              [&](const Emitter& emitter) { return length(emitter.position - point); });
    Paths paths{{seen[0].position, seen[1].position},
                {length(point - seen[0].position), length(point - seen[1].position)}};
    if (seen[0].frequency == 0 || seen[0].frequency != seen[1].frequency) return paths;
    const auto nearer = wavelengths_between(scene, seen[0].position, point, seen[0].frequency);
    const auto farther = wavelengths_between(scene, seen[1].position, point, seen[0].frequency);
    if (nearer && farther) paths.wavelengths = {*nearer, *farther};
    return paths;
}

}  // namespace wavetank
