#pragma once

#include <complex>
#include <vector>

#include "sim/solver.hpp"
#include "sim/sources/accompaniment.hpp"
#include "sim/sources/footprint.hpp"
#include "sim/sources/holds.hpp"
#include "sim/sources/line_layout.hpp"
#include "sim/sources/reversal.hpp"
#include "sim/sources/voice.hpp"
#include "sim/timeline/clock.hpp"

namespace wavetank {

class OutlineLayout;

/// Turns a scene's sources into kicks and holds. Signals are computed here, in double, so both solvers get the same
/// ones.
class Forcing {
public:
    /// The forcing by the scene's sources and the playbacks from now on. One that keeps its name keeps its phase.
    [[nodiscard]] Forcing updated(const Scene& scene, std::span<const Playback> playbacks,
                                  std::shared_ptr<const Problem> problem, const Clock& clock, double time_before) const;

    /// Tells the sources that follow the music what it does in the step that starts at `time`.
    void hear(const Accompaniment& music, double time);
    /// Works out the signals for the step that starts at the clock's time.
    void prepare_step(const Clock& clock);
    /// Whether add_step() will look at the field, which must then have caught up.
    [[nodiscard]] bool needs_field() const { return !slips_.empty(); }
    void add_step(Solver& solver, Drive& drive);

    /// The energy that the sources would have sent into open water since the last call.
    [[nodiscard]] double take_supply();

    /// The signal of the scene's source of that number.
    [[nodiscard]] const SignalGenerator& signal(std::size_t number) const { return voices_[number].signal(); }

    [[nodiscard]] std::vector<HullPose> hulls() const;
    /// About how much memory a copy takes.
    [[nodiscard]] std::size_t bytes() const {
        return (still_.size() + held_.size() + moving_.size() + merged_.size()) * sizeof(Tap) +
               slips_.size() * sizeof(Slip) + voices_.size() * sizeof(Voice);
    }

    /// What a source would have given to one cell, had it always been where it now is.
    struct Push {
        Place place;
        double momentum;
        double swing;  ///< how far that moves the volume to and fro
    };
    [[nodiscard]] std::vector<Push> pushes() const;
    /// The cells that are held from the start until their source stops.
    [[nodiscard]] std::vector<Place> held_places() const;
    /// A cell that is held only during bursts.
    struct Grip {
        Place place;
        double amplitude;
        bool holding;
    };
    [[nodiscard]] std::vector<Grip> grips() const;
    /// Whether an imposed source has let go in the last step.
    [[nodiscard]] bool let_go() const { return let_go_; }
    /// The cells of held_places(), with the u and p that their signal prescribes.
    [[nodiscard]] std::vector<HeldCell> held_values() const;

private:
    void slip_cells_of(std::uint32_t source, std::complex<double> last_change);
    void add_holds(Drive& drive) const;
    void add_kicks(const std::vector<Tap>& taps, Drive& drive) const;

    std::shared_ptr<const Problem> problem_;
    Tank tank_;
    double time_ = 0;  ///< at the start of the step that was prepared last
    double now_ = 0;   ///< at its end
    double supply_ = 0;
    bool let_go_ = false;
    bool edited_ = false;  ///< since the last step, so a burst may have new cells
    std::vector<Voice> voices_;
    std::vector<std::complex<double>> values_;
    std::vector<std::shared_ptr<const LineLayout>>
        lines_;                ///< for each source that is a line and pushes from one place
    std::vector<Tap> still_;   ///< in order of cell
    std::vector<Tap> held_;    ///< likewise
    std::vector<Slip> slips_;  ///< likewise
    std::vector<std::shared_ptr<const OutlineLayout>> outlines_;  ///< for each source that sends from an outline
    std::vector<Tap> moving_;
    std::vector<Tap> merged_;
};

}  // namespace wavetank
