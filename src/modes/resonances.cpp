#include <algorithm>
#include <cmath>
#include <utility>

#include "modes/algebra.hpp"
#include "modes/ringing.hpp"

namespace wavetank {
namespace {

/// Below this a wave hardly swings, and an empty tank's absorbing layers have such modes of their own.
constexpr double least_q = 3;
/// Above this the decay is lost in rounding.
constexpr double greatest_q = 1e6;
constexpr double shortest_rung_wave = 6;
constexpr std::size_t first_moments = 40;
constexpr std::size_t most_readings = 480;
constexpr std::size_t most_strikes = 8;
constexpr int most_bands = 40;
constexpr int most_modes_in_band = 20;

/// What a fit makes of one pole.
struct Candidate {
    Oscillation wave;
    FittedPole pole;
};

std::vector<Candidate> fit_ringing(const Ringing& ringing, std::size_t first_moment, double noise) {
    std::vector<ReadingPair> readings;
    for (std::size_t strike = 0; strike < ringing.strikes(); ++strike) {
        const std::vector<Ringing::Sketch>& sketches = ringing.sketches(strike);
        for (std::size_t n = first_moment; n + 1 < sketches.size(); ++n)
            readings.push_back({sketches[n], sketches[n + 1]});
    }
    std::vector<Candidate> candidates;
    for (FittedPole& pole : fit_poles(readings, noise))
        candidates.push_back({ringing.unfolded(pole.ratio), std::move(pole)});
    return candidates;
}

struct BandFit {
    std::vector<Candidate> resonances;
    bool resolved = true;  ///< nothing else in the band rings on
};

/// A true resonance stays where it is in a second fit to later and louder readings, and an artefact does not.
BandFit judge_band(const Ringing& ringing, FrequencyBand band, std::size_t moments) {
    const std::vector<Candidate> second = fit_ringing(ringing, 2, 3 * ringing.noise());
    BandFit fit;
    for (Candidate& candidate : fit_ringing(ringing, 0, ringing.noise())) {
        const Oscillation& wave = candidate.wave;
        if (wave.frequency < band.low || wave.frequency > band.high) continue;
        if (pi * wave.frequency < least_q * wave.decay) continue;
        double shift = infinity;
        for (const Candidate& other : second) shift = std::min(shift, std::abs(other.wave.rate() - wave.rate()));
        const double fading = wave.decay * ringing.interval();
        const bool steady = shift * ringing.interval() < 0.04 * fading + 1e-4;
        if (steady && candidate.pole.residual < 0.03) {
            if (wave.decay < 2 * shift) candidate.wave.decay = 0;  // too slow to measure
            fit.resonances.push_back(std::move(candidate));
        } else if (fading * static_cast<double>(moments) < 8 && candidate.pole.strength > 100 * ringing.noise()) {
            fit.resolved = false;
        }
    }
    return fit;
}

/// The most resonances that are too close together for one strike to tell apart.
std::size_t largest_cluster(const std::vector<Candidate>& resonances) {
    std::ptrdiff_t most = 0;
    for (const Candidate& one : resonances) {
        const auto beside = [&](const Candidate& other) { return std::abs(other.pole.ratio - one.pole.ratio) < 1e-3; };
        most = std::max(most, std::ranges::count_if(resonances, beside));
    }
    return static_cast<std::size_t>(most);
}

/// Listens for longer until the band is resolved, and strikes again while there may be more degenerate partners.
BandFit listen_to_band(Ringing& ringing, FrequencyBand band) {
    std::size_t strikes = 3;
    std::size_t moments = first_moments;
    while (true) {
        ringing.record(strikes, moments);
        BandFit fit = judge_band(ringing, band, moments);
        if (strikes < most_strikes && largest_cluster(fit.resonances) >= strikes) {
            strikes += 2;
        } else if (!fit.resolved && 2 * strikes * moments <= most_readings) {
            moments *= 2;
        } else {
            return fit;
        }
    }
}

/// Each shape is the sum of the recorded fields with the weights that give its pattern in the sketches.
void add_rung_shapes(Ringing& ringing, std::vector<Candidate>& resonances) {
    if (resonances.empty()) return;
    std::size_t reading = 0;
    ringing.visit_fields([&](std::size_t strike, std::size_t moment, std::span<const float> field) {
        if (moment + 1 == ringing.sketches(strike).size()) return;
        for (auto& [wave, pole] : resonances) {
            const std::complex<float> weight(pole.weights[reading]);
            wave.shape.resize(field.size());
            for (std::size_t n = 0; n < field.size(); ++n) wave.shape[n] += weight * field[n];
        }
        ++reading;
    });
}

/// Searches band by band, outwards from the target.
class BandSearch {
public:
    explicit BandSearch(const ModeSearch& search)
        : search_(&search),
          target_(search.request.target),
          highest_(std::max(frequency_of_wave(search.problem, search.kind, shortest_rung_wave), 1.2 * target_)),
          covered_{target_, target_} {
        for (const auto& [i, j] : search.region.cells) {
            const double index = search.problem.courant / search.problem.cell(i, j).courant;
            area_ += std::pow(index * search.problem.grid.cell, 2);
        }
        width_ = first_width();
    }

    Resonances run() && {
        for (int bands = 0; const std::optional<FrequencyBand> band = next_band(); ++bands) {
            if (bands == most_bands) return {std::move(result_.found), false};
            ring(*band);
        }
        return std::move(result_);
    }

private:
    /// Weyl's law: below a wavelength λ there are about π·area/λ² modes.
    [[nodiscard]] double modes_below(double frequency) const {
        return frequency > 0 ? pi * area_ / std::pow(search_->kind.wavelength(frequency), 2) : 0;
    }
    [[nodiscard]] double frequency_of_mode(double number) const {
        return number > 0 ? search_->kind.frequency(std::sqrt(pi * area_ / number)) : 0;
    }

    /// Most of an open region's modes leave at once, so a band may be wide, and its pulse short.
    [[nodiscard]] double first_width() const {
        const double count = std::min(search_->request.count + 6, most_modes_in_band);
        const double first = std::max(modes_below(target_) - count / 2, 0.0);
        const double width = frequency_of_mode(first + count) - frequency_of_mode(first);
        return search_->region.open ? std::max(width, target_ / 2) : width;
    }

    [[nodiscard]] std::optional<FrequencyBand> next_band() const {
        if (covered_.width() == 0) {
            const double low = std::max(target_ - width_ / 2, 0.0);
            return FrequencyBand{low, std::min(low + width_, highest_)};
        }
        std::vector<double> frequencies(result_.found.size());
        std::ranges::transform(result_.found, frequencies.begin(), &Oscillation::frequency);
        const double below = covered_.low > 0 ? target_ - covered_.low : infinity;
        const double above = covered_.high < highest_ ? covered_.high - target_ : infinity;
        if (std::min(below, above) >= wanted_reach(*search_, frequencies)) return std::nullopt;
        if (below < above) return FrequencyBand{std::max(covered_.low - width_, 0.0), covered_.low};
        return FrequencyBand{covered_.high, covered_.high + std::min(width_, covered_.high)};
    }

    /// The band with its new ends moved outwards, off any resonance, which the next band would find again or lose.
    [[nodiscard]] FrequencyBand clear_of(const std::vector<Candidate>& resonances, FrequencyBand band) const {
        const double margin = band.width() / 200;
        const auto cleared = [&](double end, double stride) {
            const auto on_end = [&](const Candidate& one) { return std::abs(one.wave.frequency - end) < margin; };
            for (int moves = 0; moves < 8 && std::ranges::any_of(resonances, on_end); ++moves) end += stride;
            return end;
        };
        return {band.low < covered_.low ? std::max(cleared(band.low, -margin), 0.0) : band.low,
                band.high > covered_.high ? cleared(band.high, margin) : band.high};
    }

    void ring(FrequencyBand band) {
        Ringing ringing(*search_, band, [this] { search_->progress(-std::expm1(-++polls_ / 1000)); });
        const double rim = band.width() / 20;
        BandFit fit = listen_to_band(ringing, {band.low - rim, band.high + rim});
        const bool can_narrow = narrowings_ < 2 || modes_below(band.high) - modes_below(band.low) > most_modes_in_band;
        if (!fit.resolved && can_narrow) {
            width_ = band.width() / 2;
            ++narrowings_;
            return;
        }
        result_.sure = result_.sure && fit.resolved;
        band = clear_of(fit.resonances, band);
        std::erase_if(fit.resonances, [&](const Candidate& one) {
            return one.wave.frequency < band.low || one.wave.frequency >= band.high;
        });
        add_rung_shapes(ringing, fit.resonances);
        for (Candidate& one : fit.resonances) {
            if (search_->region.lossless || pi * one.wave.frequency > greatest_q * one.wave.decay) one.wave.decay = 0;
            result_.found.push_back(std::move(one.wave));
        }
        covered_ = {std::min(covered_.low, band.low), std::max(covered_.high, band.high)};
        const double roominess = most_modes_in_band / (static_cast<double>(fit.resonances.size()) + 10);
        width_ = band.width() * std::max(roominess, 0.5);
    }

    const ModeSearch* search_;
    double target_;
    double highest_;
    FrequencyBand covered_;
    double area_ = 0;  ///< with each cell weighed by the square of its index
    double width_ = 0;
    int narrowings_ = 0;
    double polls_ = 0;
    Resonances result_;
};

}  // namespace

Resonances find_resonances(const ModeSearch& search) {
    return BandSearch(search).run();
}

}  // namespace wavetank
