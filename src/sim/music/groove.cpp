// A beat is a sudden rise of the spectrum that dies away again, and that is among the strongest near it.
#include "sim/music/groove.hpp"

#include <algorithm>
#include <cmath>

namespace wavetank {
namespace {

// Times, in spectra.
constexpr int attack_spectra = 3;
/// A rise counts from the greatest value in this long before it, so the throb of a chord is none.
constexpr int throb_spectra = 7;
constexpr int drum_spectra = 10;
constexpr int decay_spectra = 35;
constexpr int least_beat_gap = 10;
/// A beat is compared with those this near, so a quiet passage has beats of its own.
constexpr int beat_rivals = 120;

/// Of what outlasts a drum.
constexpr float weight_of_notes = 0.25F;
constexpr float share_of_rivals = 0.45F;
/// Of the sound that is there. Noise and vibrato rise by less.
constexpr float least_beat_rise = 0.1F;
constexpr float least_beat_swell = 1.05F;
/// A band this far below the whole sound holds only what has leaked into it, which must not count as loud.
constexpr float faintest_band = 0.02F;
constexpr float faintest_recording = 1e-3F;
constexpr float faintest_live_sound = 0.03F;

/// The part of `values` from `first` to `last`, both included.
std::span<const float> stretch_of(const std::vector<float>& values, std::ptrdiff_t first, std::ptrdiff_t last) {
    const std::ptrdiff_t begin = std::clamp<std::ptrdiff_t>(first, 0, std::ssize(values));
    return {values.begin() + begin, values.begin() + std::clamp(last + 1, begin, std::ssize(values))};
}

float greatest_of(std::span<const float> values) {
    return values.empty() ? 0 : std::ranges::max(values);
}

float least_of(std::span<const float> values) {
    return values.empty() ? 0 : std::ranges::min(values);
}

/// The value that `share` of them are under, silence aside.
float high_value(std::vector<float> values, double share) {
    const float silence = 0.01F * greatest_of(values);
    std::erase_if(values, [&](float value) { return value <= silence; });
    if (values.empty()) return 0;
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, place);
    return *place;
}

std::vector<float> amplitudes_in(std::span<const ThirdsSpectrum> spectra, Thirds band) {
    std::vector<float> amplitudes(spectra.size());
    std::ranges::transform(spectra, amplitudes.begin(), [&](const ThirdsSpectrum& s) { return band.amplitude(s); });
    return amplitudes;
}

/// How far each spectrum stands above those before it and, unless it is live, those after. A drum is broad and brief,
/// so it scores more than a note of the same loudness.
std::vector<float> rises_in(std::span<const ThirdsSpectrum> spectra, Thirds band, bool live) {
    std::vector<float> rises(spectra.size());
    std::vector<float> line(spectra.size());
    for (int third = band.first; third < band.end; ++third) {
        std::ranges::transform(spectra, line.begin(), [&](const ThirdsSpectrum& s) { return s[third]; });
        for (std::ptrdiff_t n = 0; n < std::ssize(line); ++n) {
            const float before = greatest_of(stretch_of(line, n - attack_spectra - throb_spectra, n - attack_spectra));
            if (line[n] <= before) continue;
            const auto lost_in = [&](int later) {
                return line[n] - std::max(before, live ? 0 : least_of(stretch_of(line, n, n + later)));
            };
            rises[n] += std::lerp(lost_in(drum_spectra), lost_in(decay_spectra), weight_of_notes);
        }
    }
    return rises;
}

class BeatFinder {
public:
    BeatFinder(std::span<const ThirdsSpectrum> spectra, Thirds band, const std::vector<float>& amplitudes, bool live)
        : spectra_(spectra), band_(band), amplitudes_(amplitudes), rises_(rises_in(spectra, band, live)), live_(live) {}

    /// With their rises as strengths.
    [[nodiscard]] std::vector<Groove::Beat> beats(float quietest) const {
        std::vector<Groove::Beat> found;
        for (std::size_t n = 0; n + 1 < rises_.size(); ++n) {
            if (!found.empty() && n < found.back().spectrum + least_beat_gap) continue;
            const auto at = static_cast<std::ptrdiff_t>(n);
            if (amplitudes_[n] > quietest && stands_out(at) && swells(at)) found.push_back({n, rises_[n]});
        }
        return found;
    }

private:
    [[nodiscard]] bool stands_out(std::ptrdiff_t n) const {
        const float rise = rises_[n];
        if (rise == 0 || rise < greatest_of(stretch_of(rises_, n - least_beat_gap, n + (live_ ? 1 : least_beat_gap))))
            return false;
        float present = 0;
        for (int third = band_.first; third < band_.end; ++third) present += spectra_[n][third];
        const float earlier = greatest_of(stretch_of(rises_, n - beat_rivals, n));
        const float later = live_ ? earlier : greatest_of(stretch_of(rises_, n, n + beat_rivals));
        // At either end of the music there are rivals on one side only.
        const bool at_end = n < beat_rivals / 2 || n + beat_rivals / 2 > std::ssize(rises_);
        const float rival = at_end ? std::max(earlier, later) : std::min(earlier, later);
        return rise >= least_beat_rise * present && rise >= share_of_rivals * rival;
    }

    /// A tone that starts, stops or changes its pitch splashes into other thirds, but does not both swell and fade.
    [[nodiscard]] bool swells(std::ptrdiff_t n) const {
        const std::ptrdiff_t top = n + (live_ ? 1 : attack_spectra);
        const float peak = greatest_of(stretch_of(amplitudes_, n, top));
        const float before =
            least_of(stretch_of(amplitudes_, n - 2 * std::ptrdiff_t{attack_spectra}, n - attack_spectra));
        float after = live_ ? 0 : peak;
        for (std::ptrdiff_t later = top; later < n + decay_spectra; ++later)
            after = std::min(after, greatest_of(stretch_of(amplitudes_, later, later + throb_spectra)));
        return peak > least_beat_swell * std::max(before, after) &&
               peak > faintest_band / 4 * Thirds{}.amplitude(spectra_[n]);
    }

    std::span<const ThirdsSpectrum> spectra_;
    Thirds band_;
    const std::vector<float>& amplitudes_;
    std::vector<float> rises_;
    bool live_;
};

}  // namespace

Groove Groove::of(std::span<const ThirdsSpectrum> spectra, Thirds band, Hearing hearing) {
    const bool live = hearing == Hearing::live;
    Groove groove{.loudness = amplitudes_in(spectra, band)};
    const float own = high_value(groove.loudness, 0.99);
    const float full = std::max({own, faintest_band * high_value(amplitudes_in(spectra, {}), 0.99),
                                 live ? faintest_live_sound : faintest_recording});
    groove.beats = BeatFinder(spectra, band, groove.loudness, live).beats((live ? 0.25F : 0.02F) * full);

    std::vector<float> rises;
    rises.reserve(groove.beats.size());
    for (const Beat& beat : groove.beats) rises.push_back(static_cast<float>(beat.strength));
    const double strong = high_value(std::move(rises), 0.8);
    // The root keeps the beats of a quiet passage in sight.
    for (Beat& beat : groove.beats) beat.strength = std::sqrt(std::min(beat.strength / strong, 1.0)) * own / full;
    for (float& value : groove.loudness) value = std::min(value / full, 1.0F);
    return groove;
}

}  // namespace wavetank
