#pragma once

#include <complex>
#include <vector>

#include "sim/footprint.hpp"
#include "sim/signal.hpp"
#include "sim/solver.hpp"

namespace wavetank {

/// Turns a scene's sources into kicks and holds. Signals are computed here, in double, so both solvers get the same
/// ones.
class Forcing {
public:
    /// The forcing by the scene's sources from `time` on. One that keeps its name keeps its phase.
    [[nodiscard]] Forcing updated(const Scene& scene, std::shared_ptr<const Problem> problem, double time) const;

    /// Adds the step that starts at `time`.
    void add_step(double time, Drive& drive);

    /// The signal of the scene's source of that number.
    [[nodiscard]] const SignalGenerator& signal(std::size_t number) const { return voices_[number].signal; }

private:
    struct Voice {
        SignalGenerator signal;
        /// A line's last two values. Differencing what was really sent leaves no offset after a live change.
        std::array<std::complex<double>, 2> sent{};
        std::complex<double> held{};  ///< an imposed burst's last value
        bool holding = false;
    };

    [[nodiscard]] static std::complex<double> impose(Voice& voice, double time);
    void add_holds(Drive& drive) const;
    void add_kicks(const std::vector<Tap>& taps, Drive& drive) const;

    std::shared_ptr<const Problem> problem_;
    Tank tank_;
    std::vector<Voice> voices_;
    std::vector<std::complex<double>> values_;
    std::vector<Tap> still_;  ///< in order of cell
    std::vector<Tap> held_;   ///< likewise
    std::vector<Tap> moving_;
    std::vector<Tap> merged_;
};

}  // namespace wavetank
