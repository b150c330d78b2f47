#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <optional>
#include <utility>
#include <vector>

#include "scene/geometry/painting.hpp"
#include "scene/geometry/picture.hpp"
#include "scene/import/falstad_draft.hpp"
#include "wavetank/error.hpp"

namespace wavetank::falstad {
namespace {

/// Falstad's clock gains 1 in this many steps.
constexpr double steps_per_tick = 4;

enum class Waveform { sine, pulse, packet, triangle };

/// In radians and steps.
struct Wave {
    Waveform form = Waveform::sine;
    double rate = 0;
    double phase = 0;
    double on = 0;
    double off = 0;
    double amplitude = 1;
    double delay = 0;
};

Wave read_wave(Record& record, int flags) {
    Wave wave;
    wave.form = static_cast<Waveform>(record.whole("waveform", 0, 3));
    wave.rate = record.number("frequency") / steps_per_tick;
    wave.phase = record.number("phase");
    wave.on = record.number("time on") * steps_per_tick;
    wave.off = record.number("time off") * steps_per_tick;
    if ((flags & 2) != 0) {
        wave.amplitude = record.number("amplitude");
        wave.delay = record.number("delay") * steps_per_tick;
    }
    return wave;
}

/// An imposed source that sends the wave, and has no place yet.
Source source_of(const Wave& wave, Draft& draft) {
    constexpr std::array signals{Signal::sine, Signal::pulse, Signal::packet, Signal::triangle};
    Source source{.imposed = true, .signal = signals.at(static_cast<std::size_t>(wave.form))};
    source.amplitude = with_digits(wave.amplitude, 6);
    source.start = draft.seconds(std::max(wave.delay, 0.0));
    if (wave.rate == 0 && wave.form != Waveform::pulse) throw InputError("its frequency is 0");
    if (wave.rate != 0) source.frequency = with_digits(1 / draft.seconds(2 * pi / std::abs(wave.rate)), 6);
    // His waves are cosines. A packet's runs from time 0, and the others' from the delay.
    const double lead = wave.form == Waveform::packet ? wave.rate * std::max(wave.delay, 0.0)
                                                      : wave.phase - wave.rate * std::min(wave.delay, 0.0);
    source.phase = tidy_angle(pi / 2 + (wave.rate < 0 ? -lead : lead));
    if (source.is_steady()) return source;
    if (wave.on <= 0) throw InputError("it is never on");
    source.repeat = draft.seconds(wave.on + std::max(wave.off, 0.0));
    source.duration = draft.seconds(wave.on);
    source.envelope = Envelope::sine;
    source.cycles = with_digits(wave.on * std::abs(wave.rate) / (2 * pi), 5);
    if (wave.form == Waveform::packet && source.cycles < 0.5) {
        source.cycles = 0.5;
        draft.warn("the packet was lengthened to half a period");
    }
    return source;
}

/// Falstad's moving sources drag a small disc of water with them. This makes one that pushes instead, and sends the
/// same waves.
void push_like_a_disc(Source& source, const Wave& wave, const Header& header) {
    const double reach = 0.005 * (header.side + 2 * header.border);
    const double disc = std::max(reach - 1.2 * std::sqrt(reach), 0.2);
    source.imposed = false;
    if (wave.form == Waveform::pulse) {
        source.amplitude =
            with_digits(source.amplitude * pi / (2 * std::log(2 + 2 * cells_per_step * wave.on / disc)), 3);
        return;
    }
    const auto wave_at = [&](double cells) {
        const double turn = std::abs(wave.rate) / cells_per_step * std::max(cells, disc);
        return -std::complex<double>(::y0(turn), ::j0(turn));
    };
    std::complex<double> on_rim = wave_at(disc);
    for (int pole = 1; pole < source.poles; ++pole) {
        const double apart = 2 * source.radius / header.cell * std::sin(pi * pole / source.poles);
        if (apart > 2 * disc) on_rim += wave_at(apart) * (pole % 2 == 0 ? 1.0 : -1.0);
    }
    source.amplitude = with_digits(source.amplitude / std::abs(on_rim), 3);
    source.phase = std::round(tidy_angle(radians(source.phase) - std::arg(on_rim))) + 0.0;
}

/// The fractions of a line between which it is in the tank.
std::optional<std::array<double, 2>> part_inside(Vec2 from, Vec2 to, double last) {
    std::array<double, 2> part{0, 1};
    for (const auto [start, way] : {std::array{from.x, to.x - from.x}, std::array{from.y, to.y - from.y}}) {
        if (way == 0 && (start < 0 || start > last)) return std::nullopt;
        if (way == 0) continue;
        const double first = -start / way;
        const double second = (last - start) / way;
        part = {std::max(part[0], std::min(first, second)), std::min(part[1], std::max(first, second))};
    }
    return part[0] < part[1] ? std::optional(part) : std::nullopt;
}

void add_line(Source source, Vec2 from, Vec2 to, Draft& draft) {
    const bool phased = source.phase_ramp != 0;
    const auto part = part_inside(from, to, draft.header.side - 1);
    const auto [first, last] = part.value_or(std::array{0.0, 1.0});
    source.from = draft.place_inside(from + (to - from) * first, "source");
    source.to = draft.place(draft.clamped(from + (to - from) * last));
    source.position = source.from;
    source.shape = source.from == source.to ? SourceShape::point : SourceShape::line;
    source.phase = tidy_angle(radians(source.phase + source.phase_ramp * first));
    source.phase_ramp = with_digits(source.phase_ramp * (last - first), 6);
    if (source.profile == LineProfile::gaussian && last - first < 0.9) {
        draft.warn("the tapered source reaches into the hidden border, so its beam is narrower here");
    }
    draft.add(phased ? "array" : "source", std::move(source));
}

void read_phased_line(Record& record, Vec2 from, Vec2 to, const Wave& wave, Draft& draft) {
    const double end_phase = record.number("second phase");
    Source source = source_of({.rate = wave.rate, .phase = wave.phase - pi / 2}, draft);
    source.phase_ramp = (wave.rate < 0 ? -1 : 1) * (end_phase - wave.phase) * 180 / pi;
    add_line(std::move(source), from, to, draft);
}

void read_shuttle(Record& record, Vec2 from, Vec2 to, const Wave& wave, Draft& draft) {
    double move = record.number("time to move", 1e-3);
    double pause = record.number("pause", 0);
    Source source = source_of(wave, draft);
    source.position = draft.place_inside(from, "moving source");
    if (const auto part = part_inside(from, to, draft.header.side - 1); part && from != to) {
        // It waits out the time that it would have spent before it came in, and falls silent where it leaves.
        const double late = (*part)[0];
        source.position = draft.place(draft.clamped(from + (to - from) * late));
        source.motion = Motion::shuttle;
        source.travel = draft.offset((to - from) * (1 - late));
        pause += late * move;
        move -= late * move;
        source.period = draft.seconds(2 * (move + pause));
        source.pause = draft.seconds(pause);
    }
    push_like_a_disc(source, wave, draft.header);
    draft.add("source", std::move(source));
}

void read_multipole(Record& record, Vec2 center, Vec2 first, const Wave& wave, Draft& draft) {
    const bool spins = record.type() == "204";
    const int poles = record.whole("number of poles", 1, 256);
    const double rate = spins ? record.number("rate of turning") : 0;
    Source source = source_of(wave, draft);
    if (poles == 1 || first == center) {
        source.position = draft.place_inside(first, "source");
        if (rate != 0 && first != center) {
            source.motion = Motion::orbit;
            source.center = draft.place(center);
            source.period = draft.seconds(2 * pi / std::abs(rate));
            source.clockwise = rate > 0;
        }
    } else {
        source.position = draft.place_inside(center, "multipole");
        source.poles = poles;
        source.radius = draft.metres(length(first - center));
        // His poles go clockwise. Of an odd number, the last has the first one's sign, and so can lead the other way.
        source.angle = tidy_angle(std::atan2(center.y - first.y, first.x - center.x) + poles % 2 * 2 * pi / poles);
        source.spin = with_digits(-rate * 180 / pi / draft.seconds(1), 6);
    }
    if (spins) push_like_a_disc(source, wave, draft.header);
    const std::string_view kind = source.is_multipole() ? "multipole" : "source";
    draft.add(kind, std::move(source));
}

/// Where a still source has its points, or a line its cells.
std::vector<Vec2> places_of(const Source& source, double cell) {
    std::vector<Vec2> places;
    if (source.shape == SourceShape::line) {
        const int count = static_cast<int>(std::ceil(length(source.to - source.from) / cell));
        for (int n = 0; n <= count; ++n) places.push_back(source.from + (source.to - source.from) * n / count);
        return places;
    }
    for (int pole = 0; pole < source.poles; ++pole) {
        const Vec2 arm = direction(radians(source.angle) + 2 * pi * pole / source.poles) * source.radius;
        places.push_back(source.is_multipole() ? source.position + arm : source.position);
    }
    return places;
}

}  // namespace

bool read_source(Record& record, int flags, Draft& draft) {
    const std::string_view type = record.type();
    if (type != "s" && type != "S" && type != "d" && type != "200" && type != "201" && type != "204") return false;
    const Vec2 first = record.point();
    const Vec2 second = type == "s" ? first : record.point();
    const Wave wave = read_wave(record, flags);
    if (type == "s" || type == "S") {
        Source source = source_of(wave, draft);
        if (type == "S" && (flags & 1) != 0) source.profile = LineProfile::gaussian;
        add_line(std::move(source), first, second, draft);
    } else if (type == "201") {
        read_phased_line(record, first, second, wave, draft);
    } else if (type == "d") {
        read_shuttle(record, first, second, wave, draft);
    } else {
        read_multipole(record, first, second, wave, draft);
    }
    return true;
}

void clear_walls_under_sources(Draft& draft) {
    const double cell = draft.scene.tank.cell();
    const int side = draft.header.side;
    const std::vector<Object> objects = traced_objects(draft.scene);
    const std::vector<Runs> rows = Painting(objects, cell).scan({Lines::Kind::rows, cell / 2, cell, side});
    const auto cell_of = [&](Vec2 point) { return Vec2{std::floor(point.x / cell), std::floor(point.y / cell)}; };
    const auto in_wall = [&](Vec2 point) {
        const auto [column, row] = cell_of(point);
        if (row < 0 || row >= side) return false;
        const Runs& runs = rows[static_cast<std::size_t>(row)];
        const double x = (column + 0.5) * cell;
        const auto run = std::ranges::lower_bound(runs, x, {}, &Run::to);
        return run != runs.end() && run->from <= x && objects[run->object].is_wall();
    };
    const auto clear = [&](Object gap) {
        gap.material = Material::medium;
        if (draft.scene.objects.size() < most_objects) draft.add("clearing", std::move(gap));
    };
    for (const Source& source : draft.scene.sources) {
        if (!source.imposes()) continue;
        std::vector<Vec2> buried = places_of(source, cell);
        std::erase_if(buried, [&](Vec2 point) { return !in_wall(point); });
        if (source.shape == SourceShape::line && !buried.empty()) {
            clear({.shape = Shape::line, .points = {source.from, source.to}, .thickness = draft.metres(1.02)});
            continue;
        }
        for (const Vec2 point : buried) {
            const auto [column, row] = cell_of(point);
            clear({.center = draft.place({column, side - 1 - row}), .radius = draft.metres(0.6)});
        }
    }
}

}  // namespace wavetank::falstad
