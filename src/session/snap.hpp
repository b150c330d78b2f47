#pragma once

#include <vector>

#include "scene/units.hpp"
#include "session/items.hpp"

namespace wavetank {

/// Without the rounding noise of arithmetic, so that it reads well in a file.
double tidy(double value);
/// The same for a place, which is kept to about a millionth of the tank.
Vec2 tidy(Vec2 point, const Tank& tank);
/// The nearest of 1, 2, 5, 10 and so on.
double round_number(double value);

Vec2 clamped(Vec2 point, const Tank& tank);

/// Snaps points to other items' ends, centres and slits, to the tank's edges and middle, and else to a round grid.
class Snap {
public:
    /// What a point goes to where no item attracts it. A reading must not be rounded, so a ruler's stays where it is.
    enum class Fallback { grid, nothing, surfaces };

    /// `reach` is how near, in metres, counts as pointing at something. The `moving` items attract nothing.
    Snap(const Scene& scene, const Selection& moving, double reach, bool on, Fallback fallback = Fallback::grid);

    [[nodiscard]] Vec2 point(Vec2 point) const;
    /// A snapped length, always above 0.
    [[nodiscard]] double size(double metres) const;
    [[nodiscard]] double angle(double degrees, bool coarse) const;
    /// The point as seen from `origin`, at a multiple of 15°.
    [[nodiscard]] Vec2 aligned(Vec2 origin, Vec2 point) const;

private:
    [[nodiscard]] double along(double place, double side) const;

    const Scene* scene_;
    Tank tank_;
    std::vector<Vec2> targets_;
    double reach_;
    double step_;
    bool on_;  ///< the grid
    bool to_surfaces_;
};

}  // namespace wavetank
