#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/vec2.hpp"

namespace wavetank {

/// From 20 Hz to 20 kHz.
inline constexpr int thirds_of_octaves = 30;
inline constexpr double spectra_a_second = 100;

/// The root-mean-square amplitude of a sound in each third of an octave, at one moment.
using ThirdsSpectrum = std::array<float, thirds_of_octaves>;

/// A run of thirds of an octave.
struct Thirds {
    int first = 0;
    int end = thirds_of_octaves;

    auto operator<=>(const Thirds&) const = default;
    /// The shortest run that covers a band in hertz.
    static Thirds covering(Vec2 band);
    /// The amplitude of them together.
    [[nodiscard]] float amplitude(const ThirdsSpectrum& spectrum) const;
};

/// Turns samples into spectra as they come. Spectrum n is centred on the time n / spectra_a_second.
class Spectrograph {
public:
    explicit Spectrograph(int rate);
    Spectrograph(const Spectrograph&) = delete;
    Spectrograph& operator=(const Spectrograph&) = delete;
    ~Spectrograph();

    /// Appends the spectra that these samples complete.
    void add(std::span<const float> samples, std::vector<ThirdsSpectrum>& spectra);
    /// Appends those up to the end of the sound.
    void finish(std::vector<ThirdsSpectrum>& spectra);

private:
    class Transform;

    int rate_;
    std::unique_ptr<Transform> transform_;
    std::vector<float> waiting_;
    std::int64_t dropped_ = 0;  ///< samples that have left waiting_
    std::int64_t count_ = 0;    ///< of spectra
};

}  // namespace wavetank
