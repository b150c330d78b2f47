#pragma once

#include <vector>

#include "session/items.hpp"

// Items as figures in the plane: to outline, to hit and to move.
namespace wavetank {

using Path = std::vector<Vec2>;

struct Figure {
    std::vector<Path> paths;  ///< a closed one ends where it starts; a marker is one point
    double thickness = 0;
    bool filled = false;
    bool inverted = false;

    /// From the nearest path, less half of the thickness.
    [[nodiscard]] double distance(Vec2 point) const;
    [[nodiscard]] bool covers(Vec2 point) const;
    [[nodiscard]] Box box() const;
};

Figure figure_of(const Item& item, const Tank& tank);
Box box_of(std::span<const Item> items, const Tank& tank);

/// A quick test that spares working out most outlines: false only if the object has no part in the box.
bool may_touch(const Object& object, Box box);

/// The points that place an item: its centre, its ends or its corners.
std::vector<Vec2> anchors_of(Item item);

/// The topmost item within `reach` of a point. Markers come before objects, and a moving source is hit where it is
/// at `time` too.
std::optional<ItemId> item_at(const Scene& scene, Vec2 point, double reach, double time);
Selection items_within(const Scene& scene, Box box);

/// Scaled and turned about `pivot`, and then moved.
struct Placement {
    Vec2 offset;
    Vec2 pivot;
    double degrees = 0;
    double scale = 1;
};

Item placed(Item item, const Placement& placement, const Tank& tank);

/// From a point to the nearest edge of the tank.
double room_round(Vec2 point, const Tank& tank);

/// As much of `offset` as keeps inside the tank those of the items that must stay there.
Vec2 confined_offset(std::span<const Item> items, Vec2 offset, const Tank& tank);

}  // namespace wavetank
