#include "response/pulse_response.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "wavetank/error.hpp"

namespace wavetank {
namespace {

using Powers = std::vector<std::vector<Gate::Power>>;

constexpr double most_transform_bytes = 4e9;

/// The Fourier transforms of what the gates read. Cutting a signal off would smear whatever still rings over all
/// frequencies, so beside the plain sums it keeps some in which the latest stretch fades out.
class RunningTransform {
public:
    RunningTransform(const Simulation& simulation, std::span<const double> frequencies) : frequencies_(frequencies) {
        const Scene& scene = simulation.scene();
        for (const Screen& screen : scene.screens)
            width_ += gates_.emplace_back(scene, simulation.problem(), screen).size();
        const std::size_t size = width_ * frequencies.size();
        if (const double bytes = 16 * static_cast<double>(size); bytes > most_transform_bytes) {
            throw InputError(fmt::format("{} frequencies on screens this long would need {:.0f} GB; ask for fewer",
                                         frequencies.size(), bytes / 1e9));
        }
        plain_.resize(size);
        bounds_.resize(width_);
    }

    void start_stretch() { faded_ = plain_; }

    void add(Simulation& simulation, double interval, double fade) {
        std::vector<float> values;
        for (const Gate& gate : gates_) std::ranges::copy(gate.read(simulation), std::back_inserter(values));
        // In cycles, so that the sums stay within a float's range on any scale of time.
        const double cycles = interval * frequencies_.back();
        for (std::size_t n = 0; n < width_; ++n) bounds_[n] += std::abs(values[n]) * static_cast<float>(cycles);
        for (std::size_t f = 0; f < frequencies_.size(); ++f) {
            const std::complex<float> turn(std::polar(cycles, -2 * pi * frequencies_[f] * simulation.time()));
            const std::complex<float> fading = turn * static_cast<float>(fade);
            std::complex<float>* plain = plain_.data() + f * width_;
            std::complex<float>* faded = faded_.data() + f * width_;
            for (std::size_t n = 0; n < width_; ++n) {
                plain[n] += values[n] * turn;
                faded[n] += values[n] * fading;
            }
        }
    }

    /// With `clean`, a power that is lost in the rounding of the whole signal has no net part.
    [[nodiscard]] Powers powers(bool clean) const {
        Powers result;
        std::size_t first = 0;
        for (const Gate& gate : gates_) {
            std::vector<Gate::Power>& powers = result.emplace_back();
            const double bound = gate.power(std::span(bounds_).subspan(first, gate.size()), frequencies_.back()).gross;
            for (std::size_t f = 0; f < frequencies_.size(); ++f) {
                powers.push_back(
                    gate.power(std::span(faded_).subspan(f * width_ + first, gate.size()), frequencies_[f]));
                if (clean && powers.back().gross < 1e-8 * bound) powers.back().net = 0;
            }
            first += gate.size();
        }
        return result;
    }

private:
    std::span<const double> frequencies_;
    std::vector<Gate> gates_;
    std::size_t width_ = 0;
    std::vector<std::complex<float>> plain_;  ///< frequency by frequency
    std::vector<std::complex<float>> faded_;
    std::vector<std::complex<float>> bounds_;  ///< what no transform can pass
};

double change_of_power(const Powers& before, const Powers& after, const PulseResponse* reference) {
    if (before.empty()) return infinity;
    double greatest = 0;
    for (std::size_t s = 0; s < after.size(); ++s) {
        for (std::size_t f = 0; f < after[s].size(); ++f) {
            const Gate::Power& power = after[s][f];
            const Gate::Power& unit = reference != nullptr ? reference->screens[s][f] : power;
            if (!passes(unit)) continue;
            greatest = std::max(
                greatest, std::abs(power.net - before[s][f].net) / std::max(std::abs(power.net), std::abs(unit.net)));
        }
    }
    return greatest;
}

/// Below a guide's cutoff, all that a reference holds is the smear of what rings at the cutoff.
void drop_unsettled(Powers& powers, const Powers& before) {
    for (std::size_t s = 0; s < powers.size(); ++s) {
        for (std::size_t f = 0; f < powers[s].size(); ++f) {
            double& net = powers[s][f].net;
            if (std::abs(net - before[s][f].net) > 0.02 * std::abs(net)) net = 0;
        }
    }
}

/// Whether a wave whose share of the energy fell like that will still be there at the limit.
bool will_outlast(const PulseResponse& before, const PulseResponse& after, const Patience& patience) {
    const double rate = std::log(before.energy_left / after.energy_left) / (after.time - before.time);
    return after.energy_left * std::exp(-rate * (patience.limit - after.time)) > 0.1;
}

}  // namespace

PulseResponse follow_pulse(Simulation& simulation, const PulseRun& run, const Runner& runner) {
    const double middle = (run.frequencies.front() + run.frequencies.back()) / 2;
    Patience patience = Patience::of(simulation.scene(), simulation.problem(), middle);
    patience.crossing += run.length / 4;
    patience.limit += run.length;
    const double dt = simulation.problem().dt;
    const double stride = std::max(1.0, std::floor(1 / ((run.highest + run.frequencies.back()) * dt)));
    RunningTransform transform(simulation, run.frequencies);
    PulseResponse now;
    double most_energy = 0;

    const auto follow_for = [&](double span) {
        const auto samples = static_cast<std::int64_t>(std::max(1.0, std::ceil(span / (stride * dt))));
        transform.start_stretch();
        for (std::int64_t n = 0; n < samples; ++n) {
            advance_reporting(simulation, static_cast<std::int64_t>(stride), patience, runner);
            const double fade = 1 - eased((static_cast<double>(n) + 0.5) / static_cast<double>(samples));
            transform.add(simulation, stride * dt, fade);
        }
        const double energy = simulation.read().energy;
        most_energy = std::max(most_energy, energy);
        return std::exchange(now, {transform.powers(run.reference == nullptr), simulation.time(),
                                   energy > 0 ? energy / most_energy : 0});
    };

    // The energy is read after each stretch, and peaks while the sources send.
    const double last_tenth = run.time > 0 ? 0.9 * run.time : infinity;
    while (now.time < std::min(run.length, last_tenth)) follow_for(std::min(run.length / 8, last_tenth - now.time));
    if (most_energy == 0 && now.time >= run.length / 2) refuse_silence();
    if (run.time > 0) {
        if (now.time < last_tenth) follow_for(last_tenth - now.time);
        follow_for(run.time - now.time);
        now.settled = now.energy_left < 1e-4;
        return now;
    }
    PulseResponse before = now;
    for (int quiet = 0; now.time < patience.limit;) {
        before = follow_for(std::max(now.time, patience.crossing) / 4);
        const double change = change_of_power(before.screens, now.screens, run.reference);
        quiet = change < 1e-3 ? quiet + 1 : 0;
        // What stays so long without telling on the screens is shut away from them, or outside the band.
        const bool waited = now.time > 20 * patience.crossing;
        const bool gone = now.energy_left < 1e-4 || (waited && change < 1e-4 && now.energy_left < 1e-2);
        const bool arrived = now.time > run.length + patience.crossing;
        now.settled = arrived && ((quiet >= 2 && gone) || before.energy_left < 1e-8);
        if (now.settled || (waited && will_outlast(before, now, patience))) break;
    }
    if (run.reference == nullptr && !now.settled) drop_unsettled(now.screens, before.screens);
    return now;
}

}  // namespace wavetank
