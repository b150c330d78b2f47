#pragma once

#include <optional>

#include "gl/objects.hpp"
#include "gui/panels/measuring/chart_paint.hpp"
#include "gui/panels/measuring/graph.hpp"
#include "gui/widgets/gui.hpp"

namespace wavetank {

/// Draws a Chart, and remembers how the user has zoomed it. Its items are "plot.<key>", and that with ".fit",
/// ".decibels", ".export" and ".export_with_tank".
class Plot {
public:
    enum class Export { alone, with_tank };

    /// Returns which export button was clicked.
    std::optional<Export> draw(Gui& gui, Area area, const Chart& chart);
    void undo_zoom();

    /// Relative to the chart's origin.
    [[nodiscard]] std::optional<Range> zoom() const { return zoom_; }
    [[nodiscard]] Range shown(const Chart& chart) const;
    /// The chart with its axes as they were last drawn, and as yet without words.
    [[nodiscard]] Graph graph(const Chart& chart) const;

private:
    [[nodiscard]] Range heights(const Chart& chart) const;
    [[nodiscard]] bool in_decibels(const Chart& chart) const { return decibels_ && chart.decibels; }
    void take_input(Area frame, const Chart& chart);
    void move_to(Range wanted, const Chart& chart);
    void fit_height(const Chart& chart);
    void fit_levels(const Chart& chart, const Decibels& scale);
    std::optional<Export> draw_buttons(Gui& gui, const Chart& chart, ImVec2 corner);

    std::optional<Range> zoom_;
    double top_ = 0;
    Range levels_{0, 0};  ///< takes the place of top_ in decibels
    double stretch_ = 1;  ///< the user's vertical zoom, as a factor
    bool decibels_ = false;
    std::optional<gl::Texture> texture_;  ///< of a gather
};

}  // namespace wavetank
