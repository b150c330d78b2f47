#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "sim/sources/sound_band.hpp"

namespace wavetank {

/// A signal from a file or a tape, to be read at any time and with any bandwidth.
class SampledSignal {
public:
    /// How far a sample makes itself felt, in units of the grain.
    static constexpr int reach = 12;

    /// Sources that play one file share its samples. Throws an InputError if the file is unusable.
    SampledSignal(const Source& source, const Folder& folder);
    SampledSignal(std::vector<float> values, double rate)
        : rate_(rate), values_(std::make_shared<const std::vector<float>>(std::move(values))) {}

    [[nodiscard]] double interval() const { return 1 / rate_; }
    [[nodiscard]] double duration() const { return static_cast<double>(values_->size()) / rate_; }

    /// The signal at `time`, without the frequencies above 1/(2·grain). `grain` is at least interval().
    [[nodiscard]] double at(double time, double grain) const;

    /// In Hz, at a playback of 1. The folder keeps it, so this is cheap to repeat.
    [[nodiscard]] static SoundBand band(const Source& source, const Folder& folder);
    /// A doubt about how the file was read, or nothing.
    [[nodiscard]] static std::string warning(const Source& source, const Folder& folder);

private:
    double rate_;
    std::shared_ptr<const std::vector<float>> values_;
};

}  // namespace wavetank
