#include "sim/sources/reversal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/traces.hpp"
#include "scene/schema/schema.hpp"
#include "scene/spelling.hpp"
#include "sim/sources/signal.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

struct Reversal::Reversed {
    double start = 0;
    double frequency = 1;  ///< about the middle of its band
    std::vector<std::shared_ptr<const SampledSignal>> points;
};

namespace {

/// Evenly spaced in time, with a row for each point.
struct ReversedTraces {
    double interval = 1;
    std::vector<std::vector<float>> rows;
};

/// The tape's rows from `first` up to `end`, last first. An edit may have changed the time step on the way.
ReversedTraces turned_round(const Tape& tape, std::size_t first, std::size_t end) {
    constexpr std::size_t fewest_rows = 4;
    if (end < first + fewest_rows) return {};
    const std::size_t count = end - first;
    ReversedTraces traces{(tape.time(end - 1) - tape.time(first)) / static_cast<double>(count - 1),
                          {tape.columns(), std::vector<float>(count)}};
    std::size_t row = end - 2;
    for (std::size_t n = 0; n < count; ++n) {
        const double time = tape.time(end - 1) - static_cast<double>(n) * traces.interval;
        while (row > first && tape.time(row) > time) --row;
        const auto share =
            static_cast<float>(std::clamp((time - tape.time(row)) / (tape.time(row + 1) - tape.time(row)), 0.0, 1.0));
        for (std::size_t point = 0; point < tape.columns(); ++point)
            traces.rows[point][n] = std::lerp(tape.value(row, point), tape.value(row + 1, point), share);
    }
    return traces;
}

/// In cycles a sample. It goes by the slopes, since a raised level is no wave.
double typical_frequency(const ReversedTraces& traces) {
    double slopes = 0;
    double bends = 0;
    for (const std::vector<float>& row : traces.rows) {
        for (std::size_t n = 2; n < row.size(); ++n) {
            const double slope = static_cast<double>(row[n]) - row[n - 1];
            const double bend = slope - (static_cast<double>(row[n - 1]) - row[n - 2]);
            slopes += slope * slope;
            bends += bend * bend;
        }
    }
    return slopes > 0 && bends > 0 ? std::asin(std::min(std::sqrt(bends / slopes) / 2, 1.0)) / pi : 0.1;
}

double peak_of(const ReversedTraces& traces) {
    float peak = 0;
    for (const std::vector<float>& row : traces.rows) {
        for (const float value : row) peak = std::max(peak, std::abs(value));
    }
    return peak;
}

/// A recording that is cut off in mid-wave would send a click, so each end fades over a period.
std::vector<float> with_soft_ends(std::vector<float> trace, double period, double scale) {
    const auto last = static_cast<double>(trace.size() - 1);
    for (std::size_t n = 0; n < trace.size(); ++n) {
        const double inset = std::min(static_cast<double>(n), last - static_cast<double>(n));
        trace[n] *= static_cast<float>(scale * eased(inset / std::min(period, last / 4)));
    }
    return trace;
}

std::size_t rows_on_tape(const Scene& scene) {
    std::size_t width = 0;
    for (const Probe& probe : scene.probes)
        width += probe.is_array() ? probe.point_count() + 2 : 0;  // a time takes two
    return Reversal::most_values / std::max<std::size_t>(width, 1);
}

Tape read_tape(const Probe& array, const std::filesystem::path& file) {
    Tape tape(array.point_count());
    read_traces(file, array.name, array.point_count(), [&](double time, std::span<const float> values) {
        const auto loud =
            std::ranges::find_if(values, [](float value) { return std::abs(value) > any_amplitude.high; });
        if (loud != values.end()) {
            throw InputError(fmt::format("{} holds {:g}, but a recording must be from {:g} to {:g}", file.string(),
                                         *loud, any_amplitude.low, any_amplitude.high));
        }
        tape.add(time, values, std::numeric_limits<std::size_t>::max());
    });
    return tape;
}

std::shared_ptr<const Tape> tape_from_file(const Probe& array, const Folder& folder) {
    if (array.file.empty()) return nullptr;
    try {
        return folder.hold(array.file, fmt::format("traces {} {}", array.count, array.name),
                           [&] { return read_tape(array, folder / array.file); });
    } catch (const InputError& error) {
        throw InputError(fmt::format("probe \"{}\": {}", shortened(array.name), error.what()));
    }
}

}  // namespace

Reversal Reversal::updated(const Scene& scene) const {
    Reversal next;
    next.ceiling_ = ceiling_;
    next.has_played_ = has_played_;
    std::size_t column = 0;
    for (const Probe& probe : scene.probes) {
        column += probe.point_count();
        if (!probe.is_array()) continue;
        Deck& deck = next.decks_.emplace_back(
            Deck{probe, column - probe.point_count(), Tape(probe.point_count()), tape_from_file(probe, scene.folder)});
        auto old = std::ranges::find_if(decks_, [&](const Deck& other) { return other.array.name == probe.name; });
        if (old == decks_.end()) {  // it may have been renamed
            old = std::ranges::find_if(
                decks_, [&](const Deck& other) { return probe_points(other.array) == probe_points(probe); });
        }
        if (old == decks_.end() || old->array.count != probe.count) continue;
        deck.heard = old->heard;
        if (old->array.play_at == probe.play_at && old->array.listen_from == probe.listen_from &&
            old->from_file == deck.from_file)
            deck.reversed = old->reversed;
    }
    next.most_rows_ = rows_on_tape(scene);
    return next;
}

void Reversal::hear(double time, std::span<const float> values) {
    for (Deck& deck : decks_) deck.heard.add(time, values.subspan(deck.first_column, deck.heard.columns()), most_rows_);
}

void Reversal::allow(double amplitude) {
    ceiling_ = std::max(ceiling_, std::abs(amplitude));
}

double Reversal::next_cue() const {
    double next = infinity;
    for (const Deck& deck : decks_) {
        if (!deck.reversed) next = std::min(next, deck.array.play_at);
    }
    return next;
}

void Reversal::cue(const Scene& scene, const Clock& clock, double time) {
    for (const Source& source : scene.sources) allow(source.is_hull() ? source.draft : source.amplitude);
    const bool may_echo = has_played_;
    for (Deck& deck : decks_) {
        if (deck.reversed || deck.array.play_at > time) continue;
        const Source span = clock.retimed({.start = deck.array.listen_from, .stop = deck.array.play_at});
        const Tape& tape = deck.from_file ? *deck.from_file : deck.heard;
        const std::size_t end = deck.from_file ? tape.rows() : tape.rows_before(span.stop);
        ReversedTraces traces =
            turned_round(tape, tape.rows_before(deck.from_file ? deck.array.listen_from : span.start), end);
        const double peak = peak_of(traces);
        if (!may_echo || deck.from_file) allow(peak);
        Reversed reversed{.start = span.stop};
        if (peak > 0) {
            if (!deck.from_file) reversed.start += span.stop - tape.time(end - 1);
            const double frequency = typical_frequency(traces);
            reversed.frequency = std::clamp(frequency / traces.interval, positive.low, positive.high);
            for (std::vector<float>& row : traces.rows) {
                reversed.points.push_back(std::make_shared<SampledSignal>(
                    with_soft_ends(std::move(row), 1 / frequency, std::min(ceiling_ / peak, 1.0)),
                    1 / traces.interval));
            }
            has_played_ = true;
        }
        deck.reversed = std::make_shared<const Reversed>(std::move(reversed));
    }
}

std::vector<Playback> Reversal::playbacks() const {
    std::vector<Playback> all;
    for (const Deck& deck : decks_) {
        if (!deck.reversed || deck.reversed->points.empty()) continue;
        const Vec2 half{probe_spacing(deck.array) / 2, 0};
        for (std::size_t n = 0; const Vec2 point : probe_points(deck.array)) {
            // The name is one that no source has.
            all.push_back({{.name = std::string(1, '\0') + deck.array.name,
                            .shape = SourceShape::line,
                            .position = point,
                            .from = point - half,
                            .to = point + half,
                            .signal = Signal::file,
                            .frequency = deck.reversed->frequency,
                            .amplitude = deck.array.gain,
                            .start = deck.reversed->start},
                           deck.reversed->points[n++]});
        }
    }
    return all;
}

std::size_t Reversal::bytes() const {
    std::size_t bytes = 0;
    for (const Deck& deck : decks_) bytes += deck.heard.rows() * (deck.heard.columns() + 2) * sizeof(float);
    return bytes;
}

std::optional<std::string> find_lost_playback(const Scene& scene, double dt) {
    const double kept = static_cast<double>(rows_on_tape(scene)) * dt;
    for (const Probe& probe : scene.probes) {
        const std::string what = fmt::format("probe \"{}\"", shortened(probe.name));
        if (!probe.plays_back()) {
            if (!probe.is_array() || probe.file.empty() || !scene.changes.empty()) continue;
            return fmt::format("{} has a file but no play_at, so it never plays it", what);
        }
        if (const auto tape = tape_from_file(probe, scene.folder)) {
            if (const double end = tape->time(tape->rows() - 1); end <= probe.listen_from)
                return fmt::format("{} plays nothing, as its file ends at {:g} s, before its listen_from", what, end);
        } else if (probe.play_at <= probe.listen_from) {
            return fmt::format("{} plays nothing, as its play_at is not after its listen_from", what);
        } else if (probe.play_at - probe.listen_from > kept) {
            return fmt::format("{} plays back only the last {:.3g} s; fewer points or a coarser grid would keep more",
                               what, kept);
        }
    }
    return std::nullopt;
}

}  // namespace wavetank
