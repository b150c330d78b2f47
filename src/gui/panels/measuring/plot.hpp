#pragma once

#include <optional>

#include "gui/panels/measuring/chart_paint.hpp"
#include "gui/widgets/gui.hpp"

namespace wavetank {

/// Draws a Chart, and remembers how the user has zoomed it. Its items are "plot.<key>", and that with ".fit",
/// ".export" and ".export_with_tank".
class Plot {
public:
    enum class Export { alone, with_tank };

    /// Returns which export button was clicked.
    std::optional<Export> draw(Gui& gui, Area area, const Chart& chart);

    /// Relative to the chart's origin.
    [[nodiscard]] std::optional<Range> zoom() const { return zoom_; }
    [[nodiscard]] Range shown(const Chart& chart) const;
    /// The values from the bottom to the top, as it was last drawn.
    [[nodiscard]] Range heights(const Chart& chart) const;

private:
    void take_input(Area frame, const Chart& chart);
    void move_to(Range wanted, const Chart& chart);
    void fit_height(const Chart& chart);
    std::optional<Export> draw_buttons(Gui& gui, const std::string& name, ImVec2 corner);

    std::optional<Range> zoom_;
    double top_ = 0;
    double stretch_ = 1;  ///< the user's vertical zoom, as a factor
};

}  // namespace wavetank
