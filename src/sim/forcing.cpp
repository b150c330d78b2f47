#include "sim/forcing.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <utility>

namespace wavetank {
namespace {

/// Whether an imposed source lets go between bursts. Snapping the water to a value each time it took hold again
/// could pump a wave up without limit, so such a source imposes only the change in its signal.
bool lets_go(const Source& source) {
    return !source.is_steady() && source.signal != Signal::formula && source.signal != Signal::file;
}

double tapped(const Tap& tap, std::complex<double> value) {
    return tap.weight.real() * value.imag() + tap.weight.imag() * value.real();
}

}  // namespace

Forcing Forcing::updated(const Scene& scene, std::shared_ptr<const Problem> problem, double time) const {
    std::unordered_map<std::string_view, const Voice*> known;
    for (const Voice& voice : voices_) known.emplace(voice.signal.source().name, &voice);
    Forcing next;
    std::vector<Voice>& voices = next.voices_;
    for (const Source& source : scene.sources) {
        const auto number = static_cast<std::uint32_t>(voices.size());
        if (source.imposes()) {
            add_held_taps(next.held_, *problem, scene.tank, source, number);
        } else if (!source.moves()) {
            add_taps(next.still_, *problem, scene.tank, source, number, 0);
        }
        if (const auto old = known.find(source.name); old != known.end()) {
            voices.push_back(*old->second);
            if (source != voices.back().signal.source()) voices.back().signal.retune(source, time);
            known.erase(old);
        } else {
            voices.push_back({SignalGenerator(source)});
        }
        voices.back().signal.fit(scene);
    }
    std::ranges::stable_sort(next.still_, {}, &Tap::cell);
    std::ranges::stable_sort(next.held_, {}, &Tap::cell);
    next.values_.resize(voices.size());
    next.problem_ = std::move(problem);
    next.tank_ = scene.tank;
    return next;
}

void Forcing::add_step(double time, Drive& drive) {
    moving_.clear();
    bool silent = true;
    for (std::uint32_t number = 0; number < voices_.size(); ++number) {
        Voice& voice = voices_[number];
        const Source& source = voice.signal.source();
        if (source.imposes()) {
            values_[number] = impose(voice, time + problem_->dt);
            continue;
        }
        if (source.shape == SourceShape::point) {
            values_[number] = voice.signal.at(time);
        } else {
            const std::complex<double> ahead = voice.signal.at(time + problem_->dt);
            values_[number] = ahead - voice.sent[0];
            voice.sent = {voice.sent[1], ahead};
        }
        if (values_[number] == 0.0) continue;
        silent = false;
        if (source.moves()) add_taps(moving_, *problem_, tank_, source, number, time);
    }
    if (!moving_.empty()) {
        std::ranges::stable_sort(moving_, {}, &Tap::cell);
        merged_.clear();
        std::ranges::merge(still_, moving_, std::back_inserter(merged_), {}, &Tap::cell, &Tap::cell);
        add_kicks(merged_, drive);
    } else if (!silent) {
        add_kicks(still_, drive);
    }
    add_holds(drive);
    drive.end_step();
}

std::complex<double> Forcing::impose(Voice& voice, double time) {
    const Source& source = voice.signal.source();
    std::complex<double> value = voice.signal.at(time);
    voice.sent = {};
    if (!lets_go(source)) {
        voice.holding = time < source.stop;
        return value;
    }
    if (std::abs(value) < 1e-9 * std::abs(source.amplitude)) value = 0;  // a Ricker pulse never quite ends
    voice.holding = value != 0.0 || voice.held != 0.0;
    return value - std::exchange(voice.held, value);
}

void Forcing::add_holds(Drive& drive) const {
    for (const Tap& tap : held_) {
        const Voice& voice = voices_[tap.source];
        if (!voice.holding) continue;
        // Of two sources on one cell, the later has it.
        if (drive.holds.size() > drive.hold_starts.back() && drive.holds.back().cell == tap.cell)
            drive.holds.pop_back();
        drive.holds.push_back({tap.cell, lets_go(voice.signal.source()) ? 1.0F : 0.0F,
                               static_cast<float>(tapped(tap, values_[tap.source]))});
    }
}

void Forcing::add_kicks(const std::vector<Tap>& taps, Drive& drive) const {
    double sum = 0;
    for (std::size_t n = 0; n < taps.size(); ++n) {
        sum += tapped(taps[n], values_[taps[n].source]);
        if (n + 1 < taps.size() && taps[n + 1].cell == taps[n].cell) continue;
        drive.kicks.push_back({taps[n].cell, static_cast<float>(sum)});
        sum = 0;
    }
}

}  // namespace wavetank
