#pragma once

#include <complex>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "measure/rhythm.hpp"
#include "sim/simulation.hpp"

namespace wavetank {

/// Means over the last few periods, which follow edits: of u², and of u against a source's carrier.
/// They are filtered from about six samples of the field in each period.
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

    explicit RunningMeans(Rect rect) : rect_(rect) {}

    [[nodiscard]] Rect rect() const { return rect_; }
    [[nodiscard]] std::int64_t next_step() const { return next_step_; }
    /// Changes whenever the values do, and is the same for two objects only if one is a copy.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    /// Restarts the amplitude and phase, measured against this source; an empty name drops them. Returns whether they
    /// now wait for a sample.
    bool refer_to(const std::string& source);
    void sample(Simulation& simulation, const Moment& moment);

    /// These take cells of rect().
    [[nodiscard]] float intensity(int i, int j) const { return std::max(squares_.mean[offset(i, j)], 0.0F); }
    /// A·exp(iφ), where u = A·sin(θ + φ) and the source sends sin θ. It is 0 without a reference.
    [[nodiscard]] std::complex<float> phasor(int i, int j) const {
        if (in_phase_.mean.empty()) return {};
        return {in_phase_.mean[offset(i, j)], quadrature_.mean[offset(i, j)]};
    }
    /// 0 beyond rect().
    [[nodiscard]] Patch intensity(Rect rect) const;
    /// The amplitude, or else √(2·intensity), on an even spread of some thousands of cells.
    [[nodiscard]] std::vector<float> survey(bool amplitude) const;

private:
    struct Filter;
    struct Channel {
        std::vector<float> first;  ///< the states of the two low-pass filters in series
        std::vector<float> second;
        std::vector<float> mean;
        double first_weight = 0;  ///< the state for an input of 1, which normalises the start-up
        double second_weight = 0;
    };

    [[nodiscard]] std::size_t offset(int i, int j) const {
        return static_cast<std::size_t>(j - rect_.y0) * rect_.width() + (i - rect_.x0);
    }
    [[nodiscard]] std::vector<Channel*> channels();
    void seed(Simulation& simulation, const Moment& moment, const Filter& filter, Channel& channel) const;
    void add(Simulation& simulation, const Filter& filter, std::span<Channel* const> channels) const;

    Rect rect_;
    std::string reference_;
    Channel squares_;
    Channel in_phase_;
    Channel quadrature_;
    double angle_ = 0;  ///< θ, the phase of the reference source
    double time_ = 0;
    std::int64_t next_step_ = 0;
    std::uint64_t version_ = 0;
};

}  // namespace wavetank
