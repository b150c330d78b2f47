#include "sim/forcing.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>

namespace wavetank {

Forcing Forcing::updated(const Scene& scene, std::shared_ptr<const Problem> problem, double time) const {
    std::unordered_map<std::string_view, const Voice*> known;
    for (const Voice& voice : voices_) known.emplace(voice.signal.source().name, &voice);
    Forcing next;
    std::vector<Voice>& voices = next.voices_;
    for (const Source& source : scene.sources) {
        if (!source.moves())
            add_taps(next.still_, *problem, scene.tank, source, static_cast<std::uint32_t>(voices.size()), 0);
        if (const auto old = known.find(source.name); old != known.end()) {
            voices.push_back(*old->second);
            if (source != voices.back().signal.source()) voices.back().signal.retune(source, time);
            known.erase(old);
        } else {
            voices.push_back({SignalGenerator(source)});
        }
    }
    std::ranges::stable_sort(next.still_, {}, &Tap::cell);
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
    drive.end_step();
}

void Forcing::add_kicks(const std::vector<Tap>& taps, Drive& drive) const {
    double sum = 0;
    for (std::size_t n = 0; n < taps.size(); ++n) {
        const std::complex<double> value = values_[taps[n].source];
        sum += taps[n].weight.real() * value.imag() + taps[n].weight.imag() * value.real();
        if (n + 1 < taps.size() && taps[n + 1].cell == taps[n].cell) continue;
        drive.kicks.push_back({taps[n].cell, static_cast<float>(sum)});
        sum = 0;
    }
}

}  // namespace wavetank
