#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gui/panels/measuring/chart.hpp"
#include "io/image.hpp"
#include "render/pixels.hpp"

// A plot on paper, for a worksheet or a report.
namespace wavetank {

struct Graph {
    std::string title;
    std::string remark;  ///< which instrument, and when
    Chart chart;
    Range x;
    Range y;
    std::vector<Caption> legend;
    std::optional<Image> tank;  ///< goes above the plot, and is of the size that printed_tank_size() gives
    bool in_decibels = false;   ///< y is
};

/// They keep crests and troughs apart in black and white too.
ColorRamp printed_wave_colors();
/// The scene's view in the paper look, and in those colours.
View printed_view(const Scene& scene);
PixelSize printed_tank_size(const Scene& scene);

/// Writes an SVG if the name ends in .svg, and else a PNG. It needs an OpenGL context.
void save_graph(const std::filesystem::path& path, Graph graph);

}  // namespace wavetank
