#pragma once

#include <optional>

#include "measure/packed_pml.hpp"
#include "measure/running_means.hpp"
#include "sim/faintness.hpp"
#include "sim/simulation.hpp"

namespace wavetank {

/// Where running means are kept even if view.display does not need them.
enum class Means { none, screens, tank };

struct ShownReading : Reading {
    Display display = Display::displacement;
    double mean_range = 0;  ///< the amplitude for the top of the colour map, when view.display shows a mean
};

/// A Simulation that someone looks at, with the running means that its view and its plots need.
class ShownSimulation final : public Simulation, private Observer {
public:
    /// A State with the running means of that moment, all in the host's memory.
    struct Snapshot {
        State state;  ///< without its PML
        PackedPml pml;
        std::optional<RunningMeans> means;
    };

    ShownSimulation(Scene scene, SolverFactory factory);
    /// Goes on from where `other` is, means included, on a solver of its own.
    ShownSimulation(ShownSimulation& other, SolverFactory factory);

    [[nodiscard]] Snapshot snapshot();
    /// Before its PML is packed.
    [[nodiscard]] std::size_t snapshot_bytes() const { return state_bytes() + (means_ ? means_->bytes() : 0); }
    /// As restore(), but the means go on too.
    void restore_shown(const Snapshot& snapshot);

    void keep_means(Means wanted);
    /// The means over the last few periods, while the display or keep_means() asks for them, and else null.
    [[nodiscard]] const RunningMeans* means() const { return means_ ? &*means_ : nullptr; }
    [[nodiscard]] ShownReading read_shown();
    /// The same without waiting, as poll_reading() is.
    [[nodiscard]] std::optional<ShownReading> poll_shown();
    /// What a picture of the view is made from.
    [[nodiscard]] Output shown() const {
        const Display display = scene().view.display;
        return display == Display::intensity || display == Display::decibels ? Output::intensity_picture
                                                                             : Output::field;
    }

private:
    [[nodiscard]] std::int64_t next_step() const override { return means_ ? means_->next_step() : unlimited; }
    void observe() override;
    void approve(const Scene& next, const Grid& grid) const override;
    void follow(bool continuous) override;
    void follow_solver() override;

    std::optional<RunningMeans> means_;
    std::optional<Later<double>> coming_range_;  ///< for the display `coming_display_`
    Display coming_display_ = Display::displacement;
    Means wanted_ = Means::none;
    bool restoring_ = false;
};

}  // namespace wavetank
