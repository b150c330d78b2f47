#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "scene/scene.hpp"
#include "sim/sources/accompaniment.hpp"
#include "sim/sources/forcing.hpp"
#include "sim/timeline/clock.hpp"
#include "sim/timeline/movers.hpp"
#include "sim/timeline/recorded_events.hpp"
#include "sim/timeline/timeline.hpp"
#include "sim/waves/allowance.hpp"
#include "sim/waves/level.hpp"

namespace wavetank {

/// What the next step depends on, besides the solver's arrays.
struct HostState {
    RecordedEvents recorded;  ///< is made first, since it takes the recorded pokes and changes out of the scene's lists
    Timeline timeline;
    Scene scene;
    std::shared_ptr<const Problem> problem;
    Clock clock;
    Forcing forcing;
    Reversal reversal;
    Accompaniment music;
    Movers movers;
    LevelKeeper level;
    Allowance edit_allowance;
    Allowance travel_allowance;
    std::optional<std::int64_t> bounded_at = 0;  ///< the step of the last check for an overflow, unless it found one
    std::int64_t rested_at = 0;                  ///< the step from which the last change of the grid counts as long ago
    double greatest_amplitude = 0;
    double stamped_until = -1;  ///< the stamps up to this time have been pressed
    double rest_level = 0;
    double last_mean = 0;

    explicit HostState(Scene start);
};

/// All that a Simulation goes on from, as a plain value. Measurements are no part of it.
struct State {
    HostState host;
    Patch u;  ///< on the whole grid
    Patch p;
    PmlState pml;
    std::vector<std::array<Patch, 2>> lower;  ///< u and p of each level under the surface of water
};

}  // namespace wavetank
