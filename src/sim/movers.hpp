#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "scene/scene.hpp"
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
    };

    /// An edited scene, posed as of the last move so that an edit of anything else moves nothing.
    [[nodiscard]] Pose pose(const Scene& scene, double now) const;
    void adopt(Pose pose, double dt);
    [[nodiscard]] const Scene& posed(const Scene& home) const { return pose_.or_else(home); }

    [[nodiscard]] bool due(std::int64_t step) const { return stride_ > 0 && step % stride_ == 0; }
    /// The problem with the objects of `home` where they are at `time`.
    [[nodiscard]] std::shared_ptr<const Problem> move(const Scene& home, const std::shared_ptr<const Problem>& problem,
                                                      double time);
    /// Loads that problem. The move may do work on the wave, but only up to a limit.
    void carry(Solver& solver, const Problem& before, const std::shared_ptr<const Problem>& after);

private:
    Pose pose_;
    int stride_ = 0;       ///< steps between moves
    double energy_ = 0;    ///< after the last move
    double supplied_ = 0;  ///< the energy that the tank would have but for the moves
    double most_supplied_ = 0;
};

}  // namespace wavetank
