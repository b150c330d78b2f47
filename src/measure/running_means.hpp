#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "measure/rhythm.hpp"
#include "sim/mean_store.hpp"
#include "sim/simulation.hpp"

namespace wavetank {

/// Means over the last few periods, which follow edits: of u², and of u against a source's carrier.
/// They are filtered from about six samples of the field in each period, on the device if the solver has one.
class RunningMeans {
public:
    /// Where the simulation is at a sample.
    struct Moment {
        std::int64_t step = 0;
        double time = 0;
        double dt = 0;
        double surplus = 1;  ///< step_surplus()
        Rhythm rhythm;
        double frequency = 0;          ///< of the reference source; 0 without one
        std::complex<double> carrier;  ///< the source sends its imaginary part; 0 while it has no phase
    };

    /// The means on the host, for the cells of rect(). They hold until the next sample.
    struct Values {
        const Patch* squares = nullptr;
        const Patch* in_phase = nullptr;  ///< null without a reference
        const Patch* quadrature = nullptr;

        [[nodiscard]] float intensity(int i, int j) const { return std::max(squares->at(i, j), 0.0F); }
        /// A·exp(iφ), where u = A·sin(θ + φ) and the source sends sin θ. It is 0 without a reference.
        [[nodiscard]] std::complex<float> phasor(int i, int j) const {
            if (in_phase == nullptr) return {};
            return {in_phase->at(i, j), quadrature->at(i, j)};
        }
    };

    RunningMeans(Simulation& simulation, Rect rect);
    /// A copy that goes on with the solver of `simulation`.
    RunningMeans(Simulation& simulation, const RunningMeans& other);

    /// A copy to keep, which depends on no solver.
    [[nodiscard]] RunningMeans on_host() const;
    [[nodiscard]] std::size_t bytes() const;

    [[nodiscard]] Rect rect() const { return rect_; }
    [[nodiscard]] std::int64_t next_step() const { return next_step_; }
    /// Changes whenever the values do, and is the same for two objects only if one is a copy.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    /// Restarts the amplitude and phase, measured against this source; an empty name drops them. Returns whether they
    /// now wait for a sample.
    bool refer_to(const std::string& source);
    void sample(Simulation& simulation, const Moment& moment);

    /// These four wait for a device, and copy all its means.
    [[nodiscard]] Values values() const;
    [[nodiscard]] float intensity(int i, int j) const { return values().intensity(i, j); }
    [[nodiscard]] std::complex<float> phasor(int i, int j) const { return values().phasor(i, j); }
    /// 0 beyond rect().
    [[nodiscard]] Patch intensity(Rect rect) const;

    /// The intensity of some cells, 0 beyond rect().
    [[nodiscard]] Later<std::vector<float>> intensities(std::span<const Place> cells) const;
    /// The amplitude, or else √(2·intensity), on an even spread of some thousands of cells.
    [[nodiscard]] Later<std::vector<float>> survey(bool amplitude) const;
    /// See MeanStore::draw(). If it returns false, the picture is to be made from values().
    [[nodiscard]] bool draw(Display display, float floor, const FieldPicture& picture) const;

private:
    struct Filter;
    /// The two sections' states for an input of 1, which normalise the start-up.
    struct Weights {
        double first = 0;
        double second = 0;
    };

    RunningMeans(std::unique_ptr<MeanStore> store, const RunningMeans& other);

    [[nodiscard]] std::optional<Weights>& weights(MeanChannel channel) {
        return weights_.at(static_cast<std::size_t>(channel));
    }
    [[nodiscard]] bool has_phasor() const { return weights_.back().has_value(); }
    void copy_into(MeanStore& store) const;
    void open(MeanChannel channel);
    [[nodiscard]] MeanSeed seed_for(MeanChannel channel, const Moment& moment, const Filter& filter) const;
    [[nodiscard]] MeanSample sample_for(MeanChannel channel, const Filter& filter);

    Rect rect_;
    std::unique_ptr<MeanStore> store_;
    std::string reference_;
    std::array<std::optional<Weights>, 3> weights_;  ///< for each channel that the store has
    std::vector<MeanSample> samples_;
    double angle_ = 0;  ///< θ, the phase of the reference source
    double time_ = 0;
    std::int64_t next_step_ = 0;
    std::uint64_t version_ = 0;
};

}  // namespace wavetank
