#include "measure/chord.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/vec2.hpp"
#include "measure/spectrum.hpp"

namespace wavetank {
namespace {

constexpr std::size_t most_notes_heard = 12;
constexpr std::size_t most_voices = 64;
constexpr double home_pitch = 260;
constexpr double highest_pitch = 8000;
constexpr double glide_seconds = 0.03;

/// The spread about their mean of the values in the last `seconds`.
double recent_swing(std::span<const double> times, std::span<const float> values, double seconds) {
    const auto first =
        static_cast<std::size_t>(std::ranges::lower_bound(times, times.back() - seconds) - times.begin());
    double sum = 0;
    double squares = 0;
    for (const double value : values.subspan(first)) {
        if (!std::isfinite(value)) continue;
        sum += value;
        squares += value * value;
    }
    const auto count = static_cast<double>(values.size() - first);
    return std::sqrt(std::max(squares / count - std::pow(sum / count, 2), 0.0));
}

}  // namespace

std::vector<Peak> Ear::notes(std::span<const double> times, std::span<const float> values) {
    std::vector<Peak> peaks = spectrum_of(times, values).peaks;
    if (peaks.empty()) return {};
    std::ranges::sort(peaks, std::greater(), &Peak::height);
    peaks.resize(std::min(peaks.size(), most_notes_heard));
    double lowest = infinity;
    double total = 0;
    for (const Peak& peak : peaks) {
        if (peak.height >= peaks[0].height / 4) lowest = std::min(lowest, peak.place);
        total += peak.height;
    }
    const double wanted = std::log2(home_pitch / lowest);
    if (!tuned_ || std::abs(wanted - octaves_) > 1.6) octaves_ = static_cast<int>(std::lround(wanted));
    tuned_ = true;
    const double swing = recent_swing(times, values, 2 / lowest);
    loudest_ = std::max(loudest_, swing);
    if (loudest_ == 0) return {};
    for (Peak& peak : peaks) peak = {std::ldexp(peak.place, octaves_), peak.height / total * swing / loudest_};
    std::erase_if(peaks, [](const Peak& peak) { return peak.place > highest_pitch; });
    return peaks;
}

void Chord::play(std::span<const Peak> notes) {
    std::erase_if(voices_, [](const Voice& voice) { return voice.wanted.height == 0 && voice.now.height < 1e-4; });
    for (Voice& voice : voices_) voice.wanted.height = 0;
    for (const Peak& note : notes) {
        const auto distance = [&](const Voice& voice) {
            return voice.wanted.height > 0 ? infinity : std::abs(std::log(voice.now.place / note.place));
        };
        const auto nearest = std::ranges::min_element(voices_, {}, distance);
        if (nearest != voices_.end() && distance(*nearest) < 0.1) {
            nearest->wanted = note;
        } else if (voices_.size() < most_voices) {
            voices_.push_back({{note.place, 0}, note});
        }
    }
}

void Chord::fill(std::span<float> samples) {
    constexpr double glide = 1 / (glide_seconds * rate);
    std::ranges::fill(samples, 0.0F);
    for (Voice& voice : voices_) {
        for (float& sample : samples) {
            voice.now.place += glide * (voice.wanted.place - voice.now.place);
            voice.now.height += glide * (voice.wanted.height - voice.now.height);
            voice.angle += 2 * pi * voice.now.place / rate;
            sample += static_cast<float>(voice.now.height * std::sin(voice.angle));
        }
        voice.angle = std::fmod(voice.angle, 2 * pi);
    }
}

}  // namespace wavetank
