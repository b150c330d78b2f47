#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "gui/widgets/overlays/pen.hpp"
#include "gui/widgets/overlays/projection.hpp"

namespace wavetank {

/// One of the shapes that a legend can take. Sizes are in ImGui's units.
struct LegendForm {
    ImVec2 size;
    ImVec2 inset;  ///< from the picture's corner
    std::function<void(Area)> paint;
};

/// Puts legends in the margins beside the tank where there is room, and else in its emptiest corners.
class LegendPlaces {
public:
    LegendPlaces(OverlayPen& pen, const Projection& projection, const Scene& scene);

    /// Paints the form that covers least, in the corner where it does. It prefers the first, at the bottom, on the side
    /// that `right` says.
    void place(std::span<const LegendForm> forms, bool right);

private:
    [[nodiscard]] float share_over_tank(Area area) const;
    [[nodiscard]] int objects_in(Area area);
    [[nodiscard]] float cost_of(Area area);

    OverlayPen* pen_;
    const Projection* projection_;
    const Scene* scene_;
    std::optional<std::vector<std::vector<ImVec2>>> outlines_;  ///< found when they are first needed
};

}  // namespace wavetank
