#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "modes/search.hpp"
#include "sim/solver.hpp"

namespace wavetank {

struct FrequencyBand {
    double low = 0;
    double high = 0;

    [[nodiscard]] double width() const { return high - low; }
    [[nodiscard]] double middle() const { return (low + high) / 2; }
};

/// Strikes a region at random places with a pulse that holds only one band of frequencies, and records how it rings.
/// One strike excites a single blend of modes that share a frequency, so there are several, each in a tank of its own.
class Ringing {
public:
    /// A few hundred random sums over the region's cells, at one step and a little later. They stand for its state.
    using Sketch = std::vector<double>;
    using FieldVisitor = std::function<void(std::size_t strike, std::size_t moment, std::span<const float> field)>;

    /// `poll` is called often, and may throw.
    Ringing(const ModeSearch& search, FrequencyBand band, std::function<void()> poll);

    /// Goes on until there are that many strikes, each recorded at that many moments or until it has died away.
    void record(std::size_t strikes, std::size_t moments);

    [[nodiscard]] std::size_t strikes() const { return strikes_.size(); }
    [[nodiscard]] const std::vector<Sketch>& sketches(std::size_t strike) const { return strikes_[strike].sketches; }
    /// Visits u on the region's cells at each recorded moment.
    void visit_fields(const FieldVisitor& visit);

    /// Seconds from one moment to the next. That may be many periods, since the band is known.
    [[nodiscard]] double interval() const { return interval_ * search_->problem.dt; }
    /// The wave in the band that is multiplied by `ratio`, or by its conjugate, in that time.
    [[nodiscard]] Oscillation unfolded(std::complex<double> ratio) const;
    /// How long a sketch of rounding errors alone may be.
    [[nodiscard]] double noise() const;

private:
    struct Strike {
        std::unique_ptr<Solver> solver;
        std::vector<Sketch> sketches;
        std::vector<std::vector<float>> fields;
        bool silent = false;
    };

    /// A tank whose pulse is over, and has had time to leave.
    [[nodiscard]] std::unique_ptr<Solver> struck(std::size_t strike);
    void pass(Solver& solver, int steps) const;
    [[nodiscard]] std::vector<float> field_of(Solver& solver) const;
    void record_moment(Strike& strike);

    const ModeSearch* search_;
    std::function<void()> poll_;
    double carrier_;   ///< in cycles a step
    double duration_;  ///< σ of the pulse's envelope, in steps
    int wait_ = 0;
    int interval_ = 1;
    int lag_ = 1;
    std::vector<std::uint16_t> terms_;  ///< for each cell, twice the number of its sum, plus 1 if it is subtracted
    std::vector<Strike> strikes_;
    double loudest_ = 0;
    std::size_t kept_values_ = 0;
};

}  // namespace wavetank
