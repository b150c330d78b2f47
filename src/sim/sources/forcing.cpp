#include "sim/sources/forcing.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "scene/row.hpp"
#include "sim/sources/hull.hpp"
#include "sim/sources/outline_layout.hpp"

namespace wavetank {
namespace {

double tapped(const Tap& tap, std::complex<double> value) {
    return tap.weight.real() * value.imag() + tap.weight.imag() * value.real();
}

/// Hands on the voices from before an edit. The points of a row share a name, and take its voices in order.
class EarlierVoices {
public:
    explicit EarlierVoices(std::span<const Voice> voices) : voices_(voices) {
        for (const Voice& voice : voices) left_.emplace(voice.source().name, &voice);
    }

    /// A point that `joins` a row keeps in step with the row's first.
    Voice take(const Source& source, bool joins) {
        const auto own = left_.lower_bound(source.name);
        if (own != left_.end() && own->first == source.name) return *left_.extract(own).mapped();
        const auto named = [&](const Voice& voice) { return voice.source().name == source.name; };
        const auto first = joins ? std::ranges::find_if(voices_, named) : voices_.end();
        return first != voices_.end() ? Voice(first->signal()) : Voice(source);
    }

private:
    std::span<const Voice> voices_;
    std::multimap<std::string_view, const Voice*> left_;
};

}  // namespace

Forcing Forcing::updated(const Scene& scene, std::span<const Playback> playbacks,
                         std::shared_ptr<const Problem> problem, const Clock& clock, double time_before) const {
    EarlierVoices earlier(voices_);
    const std::vector<Source> sources = with_rows_as_points(scene.sources);
    const double pace = problem_ ? problem->fastest_step_ratio(*problem_) : 1;
    const Voice::EditTiming timing{time_before, clock.fine_time(), pace,
                                   problem_ ? problem->step_length_ratio(*problem_) / pace : 1};
    const WaveKind kind(scene);
    Forcing next;
    next.lines_.resize(sources.size());
    next.outlines_.resize(sources.size());
    for (const Source& given : sources) {
        Source source = clock.retimed(given);
        if (problem->sea) source.imposed = false;  // nothing pins the surface of water
        const auto number = static_cast<std::uint32_t>(next.voices_.size());
        if (source.has_outline()) {
            next.outlines_[number] = OutlineLayout::of(problem, source, scene.folder, outlines_);
            source = next.outlines_[number]->as_line(source);
            next.outlines_[number]->add_taps(next.still_, source, number);
        } else if (source.imposes()) {
            add_held_taps(next.held_, *problem, scene.tank, source, number);
        } else if (!source.moves() && source.shape == SourceShape::line) {
            const bool kept =
                problem == problem_ && number < lines_.size() && lines_[number] && lines_[number]->fits(source);
            next.lines_[number] = kept ? lines_[number] : std::make_shared<LineLayout>(*problem, scene.tank, source, 0);
            next.lines_[number]->add_taps(next.still_, *problem, source, number);
        } else if (!source.moves() && !source.is_hull()) {
            add_taps(next.still_, *problem, scene.tank, source, number, 0);
        }
        next.voices_.push_back(earlier.take(source, number >= scene.sources.size()));
        next.voices_.back().retune(source, scene, kind, *problem, timing);
    }
    for (const auto& [line, samples] : playbacks) {
        add_gathered_taps(next.still_, *problem, line, static_cast<std::uint32_t>(next.voices_.size()));
        next.voices_.push_back(earlier.take(line, false));
        next.voices_.back().retune(line, scene, kind, *problem, timing);
        next.voices_.back().play(samples);
    }
    if (!std::ranges::is_sorted(next.still_, {}, &Tap::cell)) std::ranges::stable_sort(next.still_, {}, &Tap::cell);
    std::ranges::stable_sort(next.held_, {}, &Tap::cell);
    next.values_.resize(next.voices_.size());
    next.problem_ = std::move(problem);
    next.tank_ = scene.tank;
    next.time_ = next.now_ = timing.after;
    next.edited_ = true;
    return next;
}

void Forcing::hear(const Accompaniment& music, double time) {
    for (Voice& voice : voices_) {
        const Source& source = voice.source();
        if (source.follows()) voice.hear(music.hear(source.follow, source.band, time, problem_->dt));
    }
}

void Forcing::prepare_step(const Clock& clock) {
    // A formula may throw, and must do so before any voice has counted the step.
    for (std::size_t number = 1; number < voices_.size(); ++number) voices_[number].rehearse(clock.fine_time());
    let_go_ = false;
    time_ = clock.fine_time();
    now_ = time_ + problem_->dt;
    for (std::uint32_t number = 0; number < voices_.size(); ++number) {
        Voice& voice = voices_[number];
        const bool held = voice.holding();
        const std::complex<double> last_change = voice.last_change();
        values_[number] = voice.send(time_);
        supply_ += voice.power();
        let_go_ = let_go_ || (held && !voice.holding());
        const bool bursts = voice.source().imposes() && voice.lets_go();
        if (bursts && voice.holding() && (!held || edited_)) slip_cells_of(number, last_change);
    }
    edited_ = false;
}

void Forcing::slip_cells_of(std::uint32_t source, std::complex<double> last_change) {
    for (const Tap& tap : held_) {
        if (tap.source == source) slips_.push_back({tap.cell, static_cast<float>(tapped(tap, last_change))});
    }
    std::ranges::stable_sort(slips_, {}, &Slip::cell);
    slips_.erase(std::ranges::unique(slips_, {}, &Slip::cell).begin(), slips_.end());
}

void Forcing::add_step(Solver& solver, Drive& drive) {
    moving_.clear();
    bool silent = true;
    for (std::uint32_t number = 0; number < voices_.size(); ++number) {
        const Source& source = voices_[number].source();
        if (source.imposes() || values_[number] == 0.0) continue;
        silent = false;
        if (const auto& helm = voices_[number].helm()) {
            add_hull_taps(moving_, *problem_, helm->last_pose(), number);
        } else if (source.moves()) {
            add_taps(moving_, *problem_, tank_, source, number, time_);
        }
    }
    if (!moving_.empty()) {
        if (!std::ranges::is_sorted(moving_, {}, &Tap::cell)) std::ranges::stable_sort(moving_, {}, &Tap::cell);
        merged_.clear();
        if (!still_.empty())
            std::ranges::merge(still_, moving_, std::back_inserter(merged_), {}, &Tap::cell, &Tap::cell);
        add_kicks(still_.empty() ? moving_ : merged_, drive);
    } else if (!silent) {
        add_kicks(still_, drive);
    }
    add_holds(drive);
    if (needs_field()) ease_holds(solver, *problem_, std::span(drive.holds).subspan(drive.hold_starts.back()), slips_);
    drive.end_step();
}

double Forcing::take_supply() {
    return std::exchange(supply_, 0);
}

std::vector<HullPose> Forcing::hulls() const {
    std::vector<HullPose> poses;
    for (const Voice& voice : voices_) {
        if (const auto& helm = voice.helm()) poses.push_back(helm->pose());
    }
    return poses;
}

std::vector<Forcing::Push> Forcing::pushes() const {
    std::vector<Tap> taps = still_;
    for (std::uint32_t number = 0; number < voices_.size(); ++number) {
        const Source& source = voices_[number].source();
        if (source.moves() && !source.is_hull()) add_taps(taps, *problem_, tank_, source, number, now_);
    }
    std::vector<std::complex<double>> sums;
    sums.reserve(voices_.size());
    for (const Voice& voice : voices_) sums.push_back(voice.sum(now_));
    std::vector<Push> result;
    for (const Tap& tap : taps) {
        const Place place = problem_->grid.place_of(tap.cell);
        const double share = mobility(problem_->level(place[0], place[1], 0));
        const Voice& voice = voices_[tap.source];
        if (tap.weight == 0.0) continue;
        result.push_back({place, tapped(tap, sums[tap.source]) / share, std::abs(tap.weight) * voice.swing() / share});
    }
    return result;
}

std::vector<Place> Forcing::held_places() const {
    std::vector<Place> places;
    for (const Tap& tap : held_) {
        const Voice& voice = voices_[tap.source];
        if (!voice.lets_go() && now_ < voice.source().stop) places.push_back(problem_->grid.place_of(tap.cell));
    }
    return places;
}

std::vector<Forcing::Grip> Forcing::grips() const {
    std::vector<Grip> result;
    for (const Tap& tap : held_) {
        const Voice& voice = voices_[tap.source];
        if (!voice.lets_go()) continue;
        result.push_back({problem_->grid.place_of(tap.cell), std::abs(voice.source().amplitude), voice.holding()});
    }
    return result;
}

std::vector<HeldCell> Forcing::held_values() const {
    std::vector<std::optional<std::array<std::complex<double>, 2>>> values(voices_.size());
    for (std::size_t number = 0; number < voices_.size(); ++number) {
        const Voice& voice = voices_[number];
        if (!voice.source().imposes() || voice.lets_go() || now_ >= voice.source().stop) continue;
        if (voice.source().follows()) continue;
        values[number] = {voice.signal().at(now_), voice.signal().at(now_ - problem_->dt)};
    }
    std::vector<HeldCell> cells;
    for (const Tap& tap : held_) {
        const auto& value = values[tap.source];
        if (!value) continue;
        const Place place = problem_->grid.place_of(tap.cell);
        if (!cells.empty() && cells.back().place == place) cells.pop_back();
        cells.push_back({place, static_cast<float>(tapped(tap, (*value)[0])),
                         static_cast<float>(tapped(tap, (*value)[1])),
                         static_cast<float>(std::abs(tap.weight * (*value)[0]))});
    }
    return cells;
}

void Forcing::add_holds(Drive& drive) const {
    for (const Tap& tap : held_) {
        const Voice& voice = voices_[tap.source];
        if (!voice.holding()) continue;
        // Of two sources on one cell, the later has it.
        if (drive.holds.size() > drive.hold_starts.back() && drive.holds.back().cell == tap.cell)
            drive.holds.pop_back();
        drive.holds.push_back(
            {tap.cell, voice.lets_go() ? 1.0F : 0.0F, static_cast<float>(tapped(tap, values_[tap.source]))});
    }
}

void Forcing::add_kicks(const std::vector<Tap>& taps, Drive& drive) const {
    if (taps.empty()) return;
    // A line has a thousand taps at every step, and no other thread can work meanwhile.
    const std::size_t first = drive.kicks.size();
    drive.kicks.resize(first + taps.size());
    Kick* last = &drive.kicks[first];
    std::uint32_t cell = taps.front().cell;
    double sum = 0;
    for (const Tap& tap : taps) {
        const double push = tapped(tap, values_[tap.source]);
        if (tap.cell == cell) {
            sum += push;
        } else {
            *last++ = {std::exchange(cell, tap.cell), static_cast<float>(std::exchange(sum, push))};
        }
    }
    *last++ = {cell, static_cast<float>(sum)};
    drive.kicks.resize(last - drive.kicks.data());
}

}  // namespace wavetank
