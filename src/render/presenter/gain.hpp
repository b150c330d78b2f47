#pragma once

#include "measure/shown_simulation.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// The level and the range at which a wave is shown.
class Gain {
public:
    /// Moves towards what suits a reading, over `seconds` of viewing. Infinity goes straight there.
    void follow(const ShownReading& reading, double seconds);

    [[nodiscard]] double level() const { return level_; }
    /// The view's own range, or else the one that suits the waves. Always above 0.
    [[nodiscard]] double range(const View& view) const;

private:
    struct Follower {
        double range = 0;
        double highest = 0;

        void follow(double suited, double seconds);
    };

    double level_ = 0;
    Follower wave_;
    Follower mean_;
    Display display_ = Display::displacement;  ///< the display that mean_ is the range of
};

}  // namespace wavetank
