#pragma once

#include <optional>
#include <span>

#include "gui/panels/measuring/chart.hpp"
#include "gui/widgets/gui.hpp"

namespace wavetank {

inline constexpr std::size_t curve_colors = 6;
ImU32 curve_color(std::size_t number, bool predicted = false);
void paint_dashes(ImDrawList& list, std::span<const ImVec2> points, ImU32 color, float thickness);

/// Draws a Chart, and remembers how the user has zoomed it. Its items are "plot.<key>", and that with ".fit" and
/// ".export".
class Plot {
public:
    /// Returns whether its export button was clicked.
    bool draw(Gui& gui, Area area, const Chart& chart);

    /// Relative to the chart's origin.
    [[nodiscard]] std::optional<Range> zoom() const { return zoom_; }
    [[nodiscard]] Range shown(const Chart& chart) const;

private:
    void take_input(Area frame, const Chart& chart);
    void move_to(Range wanted, const Chart& chart);
    void fit_height(const Chart& chart);

    std::optional<Range> zoom_;
    double top_ = 0;
    double stretch_ = 1;  ///< the user's vertical zoom, as a factor
};

}  // namespace wavetank
