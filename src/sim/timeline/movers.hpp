#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "scene/scene.hpp"
#include "sim/grid/problem.hpp"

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

private:
    Pose pose_;
    int stride_ = 0;  ///< steps between moves
};

}  // namespace wavetank
