#pragma once

#include <cstdint>

#include "scene/scene.hpp"
#include "sim/grid/grid.hpp"

namespace wavetank {

/// A measurement that reads a Simulation at steps of its own choosing. It never changes the wave.
class Observer {
public:
    Observer() = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    virtual ~Observer() = default;

    /// The step at which to call observe(), after that step's pokes and changes.
    [[nodiscard]] virtual std::int64_t next_step() const = 0;
    virtual void observe() = 0;
    /// May throw, to refuse an edit before anything has changed.
    virtual void approve(const Scene& scene, const Grid& grid) const = 0;
    /// Called after an edit. Unless it is `continuous`, earlier samples belong to another grid or another time.
    virtual void follow(bool continuous) = 0;
    /// Called when the same wave has gone over to another solver.
    virtual void follow_solver() = 0;
};

}  // namespace wavetank
