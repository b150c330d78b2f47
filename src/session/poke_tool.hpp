#pragma once

#include <optional>
#include <vector>

#include "scene/scene.hpp"
#include "scene/schema/param.hpp"

namespace wavetank {

struct Finger {
    double radius = 0;    ///< σ, in metres
    double strength = 0;  ///< the depth of one click's drop, in the unit of u

    bool operator==(const Finger&) const = default;
    /// One that suits the scene's size and waves.
    static Finger suiting(const Scene& scene);
};

const Schema<Finger>& finger_schema();

/// Turns the pointer's presses and moves into pokes, none of which changes the water's level.
class PokeTool {
public:
    /// A point is nothing while the pointer is off the tank.
    void press(std::optional<Vec2> point);
    void drag(std::optional<Vec2> point);
    void release();
    [[nodiscard]] bool pressed() const { return pressed_; }

    /// The pokes for what the pointer did in one frame, spread over its simulated time. They lie evenly along the
    /// pointer's path, however few points that has.
    [[nodiscard]] std::vector<Poke> take(Finger finger, const Tank& tank, double from, double to);

private:
    struct Mark {
        Vec2 point;
        bool joined;  ///< the pointer was dragged here from the previous mark
        bool pressed;
    };

    std::vector<Mark> marks_;
    bool pressed_ = false;
    bool on_tank_ = false;
    Vec2 last_;
    double since_drop_ = 0;  ///< metres of path
    double still_since_ = 0;
    int bobs_ = 0;
};

}  // namespace wavetank
