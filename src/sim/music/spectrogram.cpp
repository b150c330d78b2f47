#include "sim/music/spectrogram.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <kissfft.hh>

#include "scene/music.hpp"

namespace wavetank {
namespace {

/// Long enough to tell a kick drum's pitch from a bass's, and short enough to tell when it came.
constexpr double shortest_spectrum_seconds = 0.032;

double edge_of_third(int number) {
    return audible_band.x * std::exp2(number / 3.0);
}

double thirds_up_to(double frequency) {
    return 3 * std::log2(std::max(frequency, audible_band.x) / audible_band.x);
}

}  // namespace

Thirds Thirds::covering(Vec2 band) {
    const int first = std::min(static_cast<int>(thirds_up_to(band.x) + 1e-9), thirds_of_octaves - 1);
    return {first, std::clamp(static_cast<int>(std::ceil(thirds_up_to(band.y) - 1e-9)), first + 1, thirds_of_octaves)};
}

float Thirds::amplitude(const ThirdsSpectrum& spectrum) const {
    float power = 0;
    for (int third = first; third < end; ++third) power += spectrum[third] * spectrum[third];
    return std::sqrt(power);
}

class Spectrograph::Transform {
public:
    explicit Transform(int rate)
        : window_(std::bit_ceil(static_cast<std::size_t>(rate * shortest_spectrum_seconds))),
          windowed_(size()),
          bins_(size() / 2),
          fft_(size() / 2, false),
          bin_width_(rate / static_cast<double>(size())) {
        // A Hann window, scaled so that the bins' powers add up to the mean square.
        const auto count = static_cast<double>(size());
        for (std::size_t n = 0; n < size(); ++n)
            window_[n] = static_cast<float>((1 - std::cos(2 * pi * static_cast<double>(n) / count)) * 2 / count /
                                            std::sqrt(3.0));
        for (int edge = 0; edge <= thirds_of_octaves; ++edge)
            edges_[edge] = std::min(edge_of_third(edge) / bin_width_ + 0.5, count / 2);
    }

    [[nodiscard]] std::size_t size() const { return window_.size(); }

    ThirdsSpectrum of(std::span<const float> samples) {
        for (std::size_t n = 0; n < size(); ++n) windowed_[n] = window_[n] * samples[n];
        fft_.transform_real(windowed_.data(), bins_.data());
        bins_[1] += bins_[0].real() / 2;  // a constant offset leaks into this bin, and is no sound
        bins_[0] = 0;
        ThirdsSpectrum spectrum{};
        for (int third = 0; third < thirds_of_octaves; ++third)
            spectrum[third] = std::sqrt(power_between(edges_[third], edges_[third + 1]));
        return spectrum;
    }

private:
    [[nodiscard]] float power_of(int bin) const {
        return bins_[bin].real() * bins_[bin].real() + bins_[bin].imag() * bins_[bin].imag();
    }

    /// Bin n reaches from n to n + 1.
    [[nodiscard]] float power_between(double low, double high) const {
        if (high <= low) return 0;
        const auto first = static_cast<int>(low);
        const auto last = static_cast<int>(std::ceil(high)) - 1;
        if (first == last) return power_of(first) * static_cast<float>(high - low);
        float power =
            power_of(first) * static_cast<float>(first + 1 - low) + power_of(last) * static_cast<float>(high - last);
        for (int bin = first + 1; bin < last; ++bin) power += power_of(bin);
        return power;
    }

    std::vector<float> window_;
    std::vector<float> windowed_;
    std::vector<std::complex<float>> bins_;
    kissfft<float> fft_;
    double bin_width_;
    std::array<double, thirds_of_octaves + 1> edges_{};
};

Spectrograph::Spectrograph(int rate)
    : rate_(rate), transform_(std::make_unique<Transform>(rate)), waiting_(transform_->size() / 2) {}

Spectrograph::~Spectrograph() = default;

void Spectrograph::add(std::span<const float> samples, std::vector<ThirdsSpectrum>& spectra) {
    waiting_.insert(waiting_.end(), samples.begin(), samples.end());
    const auto start = [&] { return std::llround(static_cast<double>(count_) * rate_ / spectra_a_second) - dropped_; };
    for (; start() + transform_->size() <= waiting_.size(); ++count_)
        spectra.push_back(transform_->of(std::span(waiting_).subspan(start())));
    const std::int64_t spent = start();
    waiting_.erase(waiting_.begin(), waiting_.begin() + spent);
    dropped_ += spent;
}

void Spectrograph::finish(std::vector<ThirdsSpectrum>& spectra) {
    add(std::vector<float>(transform_->size() / 2), spectra);
}

}  // namespace wavetank
