#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "scene/scene.hpp"
#include "sim/forcing.hpp"
#include "sim/solver.hpp"

namespace wavetank {

/// An object where its travel has taken it by `time`.
Object posed_at(Object object, double time);

/// Moves the objects that travel, a small part of a cell at a time. The scene itself keeps them at home.
class Movers {
public:
    struct Pose {
        std::optional<Scene> scene;  ///< nothing if no object travels
        double time = 0;

        [[nodiscard]] const Scene& or_else(const Scene& home) const { return scene ? *scene : home; }
        const Scene& or_else(const Scene&&) const = delete;
    };

    /// An edited scene, posed as of the last move so that an edit of anything else moves nothing.
    [[nodiscard]] Pose pose(const Scene& scene, double now) const;
    void adopt(Pose pose, double dt);
    [[nodiscard]] const Scene& posed(const Scene& home) const { return pose_.or_else(home); }

    [[nodiscard]] bool due(std::int64_t step) const { return stride_ > 0 && step % stride_ == 0; }
    /// The problem with the objects of `home` where they are at `time`.
    [[nodiscard]] std::shared_ptr<const Problem> move(const Scene& home, const std::shared_ptr<const Problem>& problem,
                                                      double time);
    /// Loads that problem. The move may do work on the wave.
    void carry(Solver& solver, const Problem& before, const std::shared_ptr<const Problem>& after);
    /// After each move, scales the wave back if the moves have pumped it up.
    void restrain(Solver& solver, const Forcing& forcing);
    /// Tells restrain() that the energy of this poke is no pumping.
    void note(const Poke& poke);

private:
    /// Energies, as in Totals.
    struct Ledger {
        double last = 0;      ///< after the last move
        double supplied = 0;  ///< what the tank would hold but for the moves
        double most = 0;      ///< of that
        double given = 0;     ///< at the first move, and at most that of the pokes since
        double loudness = 0;  ///< the greatest sum of the sources' squared values
    };

    void tally(double energy);

    Pose pose_;
    int stride_ = 0;  ///< steps between moves
    std::optional<Ledger> ledger_;
    bool carried_ = false;  ///< whether the ledger has this move's energy from before it
};

}  // namespace wavetank
