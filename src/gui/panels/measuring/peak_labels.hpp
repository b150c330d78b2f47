#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gui/panels/measuring/plotter.hpp"

namespace wavetank {

/// Writes a label over each peak of a plot, clear of the curves and of the other labels. Where there is no room for
/// all, the lowest peaks go without.
class PeakLabels {
public:
    PeakLabels(Plotter& plotter, Area area);

    void keep_above(std::span<const ImVec2> curve);
    /// Those that come `first` get their places before any others.
    void add(ImVec2 peak, std::string text, ImU32 color, bool first);
    void paint();

private:
    struct Label {
        ImVec2 peak;
        std::string text;
        ImU32 color;
        bool first;
    };
    struct Placed {
        ImVec2 peak;
        Area area;
    };

    /// The lowest free place for a label whose left edge is at `left`, if there is one.
    [[nodiscard]] std::optional<Area> lowest_place(const Label& label, float left, ImVec2 size) const;
    [[nodiscard]] std::optional<Area> best_place(const Label& label) const;

    Plotter* plotter_;
    Area area_;
    std::vector<float> skyline_;  ///< the top of the curves, for each unit across
    std::vector<Label> labels_;
    std::vector<Placed> taken_;
};

}  // namespace wavetank
