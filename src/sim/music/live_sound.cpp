#include "sim/music/live_sound.hpp"

#include <algorithm>
#include <map>

#include "sim/music/groove.hpp"

namespace wavetank {
namespace {

/// Loudness is judged against the loudest moments of these.
constexpr std::size_t live_spectra_kept = 600;

class HeardMoment final : public Audible {
public:
    struct Band {
        double loudness = 0;
        double beat = 0;
    };

    HeardMoment(std::map<Thirds, Band> bands, double time) : bands_(std::move(bands)), time_(time) {}

    [[nodiscard]] double loudness(Vec2 band, double /*time*/) const override { return find(band).loudness; }
    [[nodiscard]] double beat(Vec2 band, double from, double to) const override {
        return from <= time_ && time_ < to ? find(band).beat : 0;
    }

private:
    [[nodiscard]] Band find(Vec2 band) const {
        const auto found = bands_.find(Thirds::covering(band));
        return found == bands_.end() ? Band{} : found->second;
    }

    std::map<Thirds, Band> bands_;
    double time_;
};

}  // namespace

void LiveSound::add(std::span<const float> samples) {
    spectrograph_.add(samples, spectra_);
    if (spectra_.size() <= live_spectra_kept) return;
    const std::size_t old = spectra_.size() - live_spectra_kept;
    spectra_.erase(spectra_.begin(), spectra_.begin() + static_cast<std::ptrdiff_t>(old));
    judged_ -= std::min(judged_, old);
}

std::shared_ptr<const Audible> LiveSound::take(std::span<const Vec2> bands, double time) {
    // After a pause, the beats that were missed are not made up for.
    constexpr std::size_t oldest_beat = 30;
    if (spectra_.size() > oldest_beat) judged_ = std::max(judged_, spectra_.size() - oldest_beat);
    std::map<Thirds, HeardMoment::Band> heard;
    for (const Vec2 band : bands) {
        const auto [entry, fresh] = heard.try_emplace(Thirds::covering(band));
        if (!fresh || spectra_.empty()) continue;
        const Groove groove = Groove::of(spectra_, entry->first, Groove::Hearing::live);
        entry->second.loudness = groove.loudness.back();
        if (!groove.beats.empty() && groove.beats.back().spectrum >= judged_)
            entry->second.beat = groove.beats.back().strength;
    }
    if (!spectra_.empty()) judged_ = spectra_.size() - 1;  // only the next one shows whether the last is a peak
    return std::make_shared<HeardMoment>(std::move(heard), time);
}

}  // namespace wavetank
