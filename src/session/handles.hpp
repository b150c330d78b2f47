#pragma once

#include <functional>
#include <vector>

#include "session/items.hpp"
#include "session/snap.hpp"

namespace wavetank {

/// Where a handle has been dragged to.
struct Grip {
    Vec2 point;
    const Snap& snap;
    bool shift = false;  ///< keeps proportions, and angles at multiples of 15°
};

struct Handle {
    enum class Kind { point, size, turn };

    Kind kind = Kind::point;
    Vec2 at;
    /// The items as they were when the handle was made, with the handle dragged.
    std::function<std::vector<Item>(const Grip&)> drag;
};

/// The handles of one item, or those that scale and turn several as a group.
std::vector<Handle> handles_of(const std::vector<Item>& items, const Tank& tank, double reach);

/// Those of a hull, which lie on it where it is `seen`.
std::vector<Handle> handles_of(const Source& hull, const Source& seen, const Tank& tank, double reach);

}  // namespace wavetank
