#include "gui/panels/measuring/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "gui/panels/measuring/chart_paint.hpp"
#include "gui/panels/measuring/svg_plotter.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/picture_gui.hpp"

namespace wavetank {
namespace {

// A page is as wide as the text of an A4 sheet. Its PNG then has 305 dots an inch, and its small print is 9 points.
constexpr double page_millimetres = 160;
constexpr int page_pixels = 1920;
constexpr float page_unit = 3;  ///< pixels for each of the theme's units
constexpr float legend_row = 19 * page_unit;
constexpr ImU32 page_ink = IM_COL32_BLACK;

struct LegendEntry {
    Stroke stroke;
    std::string text;
};

/// Where the parts of a graph lie, in the pixels of its PNG.
struct GraphPage {
    explicit GraphPage(const Graph& graph);

    std::vector<LegendEntry> legend;
    Area tank;
    Area plot;
    float legend_top;
    ImVec2 size;
};

/// The first curve is the solid one, whichever colour it has in the window.
void number_curves_in_order(Graph& graph) {
    std::vector<std::size_t> order;
    const auto renumber = [&](auto& item) {
        if (item.predicted || item.finer) return;
        if (std::ranges::count(order, item.color) == 0) order.push_back(item.color);
        item.color = static_cast<std::size_t>(std::ranges::find(order, item.color) - order.begin());
    };
    std::ranges::for_each(graph.chart.curves, renumber);
    std::ranges::for_each(graph.legend, renumber);
}

std::string legend_text(const Caption& caption) {
    std::string text = caption.name.substr(0, caption.name.find('\n'));
    std::string_view joint = ": ";
    for (const std::string& part : {caption.warning, caption.reading, caption.level, caption.comparison}) {
        if (!part.empty()) text += fmt::format("{}{}", std::exchange(joint, ", "), part);
    }
    return caption.difference.empty() ? text : fmt::format("{} ({})", text, caption.difference);
}

GraphPage::GraphPage(const Graph& graph) {
    for (const Caption& caption : graph.legend)
        legend.push_back({curve_stroke(Ground::paper, pen_of(caption), page_unit), legend_text(caption)});
    if (graph.chart.earlier) legend.push_back({earlier_stroke(Ground::paper, page_unit), graph.chart.earlier->title});
    float y = 36 * page_unit;
    if (graph.tank) {
        tank = {{0, y}, {page_pixels, y + static_cast<float>(graph.tank->height)}};
        y = tank.high.y + 16 * page_unit;
    }
    if (!graph.chart.fringes.empty()) y += room_for_fringes * page_unit;
    plot = {{76 * page_unit, y}, {page_pixels - 18 * page_unit, y + (graph.tank ? 200.0F : 280.0F) * page_unit}};
    if (graph.chart.gather) plot.high.x -= room_for_color_bar * page_unit;
    if (graph.chart.polar) {
        plot.low.y += room_above_polar * page_unit;
        plot.high.y += 80 * page_unit;
    }
    legend_top = plot.high.y + (room_below_chart + 8) * page_unit;
    size = {page_pixels, legend_top + legend_row * static_cast<float>(legend.size()) + 8 * page_unit};
}

/// All but the tank's picture.
void paint_page(Plotter& plotter, const GraphPage& page, const Graph& graph) {
    const ImFont* small = plotter.gui().font(Font::small);
    const Area plot = page.plot;
    plotter.box({{}, page.size}, IM_COL32_WHITE);
    const std::string remark = fitted(small, graph.remark, 0.45F * plot.width());
    const float heading = 18 * page_unit;
    const float room = plot.width() - text_size(small, remark).x - 12 * page_unit;
    plotter.text(Font::strong, {plot.low.x, heading}, {0, 0.5}, page_ink,
                 fitted(plotter.gui().font(Font::strong), graph.title, room));
    plotter.text(Font::small, {plot.high.x, heading}, {1, 0.5}, page_ink, remark);

    const Chart& chart = graph.chart;
    const PlotFrame frame{plot, graph.x, graph.y, graph.in_decibels ? chart.decibels : std::nullopt, chart.polar};
    paint_chart(plotter, frame, chart, Ground::paper);
    const std::string title = axis_title(chart.y_title, graph.y, frame.unit_of(chart));
    const auto upwards = [&](float x, std::string_view text) {
        plotter.text_upwards(Font::small, {x, plot.center().y}, page_ink, text);
    };
    if (chart.polar) {
        plotter.text(Font::small, {plot.center().x, plot.high.y + 25 * page_unit}, {0.5, 0}, page_ink, title);
    } else if (chart.gather) {
        upwards(14 * page_unit, axis_title(chart.gather->title, chart.gather->places, chart.gather->unit));
        upwards(page_pixels - 12 * page_unit, title);
    } else {
        upwards(14 * page_unit, title);
    }

    ImVec2 at{plot.low.x, page.legend_top + legend_row / 2};
    for (const LegendEntry& entry : page.legend) {
        plotter.line(std::array{at, at + ImVec2(34 * page_unit, 0)}, entry.stroke);
        plotter.text(Font::small, at + ImVec2(42 * page_unit, 0), {0, 0.5}, page_ink,
                     fitted(small, entry.text, plot.width() - 42 * page_unit));
        at.y += legend_row;
    }
}

PixelSize pixels_of(const GraphPage& page) {
    return {page_pixels, static_cast<int>(page.size.y)};
}

void write_png_page(OutputFile& file, const GraphPage& page, const Graph& graph) {
    gl::Texture texture("graph");
    Image image = PictureGui(page_unit).picture(pixels_of(page), [&](const Gui& gui) {
        ListPlotter plotter(gui, *ImGui::GetBackgroundDrawList(), &texture);
        paint_page(plotter, page, graph);
    });
    const auto rows_above = static_cast<std::ptrdiff_t>(page.tank.low.y);
    if (graph.tank) std::ranges::copy(graph.tank->rgba, image.rgba.begin() + rows_above * 4 * page_pixels);
    write_png(file, image);
}

void write_svg_page(OutputFile& file, const GraphPage& page, const Graph& graph) {
    std::string text;
    // Only the fonts' measures are wanted of it, so it draws nothing.
    PictureGui(page_unit).draw(pixels_of(page), [&](const Gui& gui) {
        SvgPlotter plotter(gui, file);
        paint_page(plotter, page, graph);
        if (graph.tank) plotter.picture(page.tank, *graph.tank);
        text = plotter.document(page.size, page_millimetres);
    });
    file.write(text);
}

}  // namespace

// Lightness rises from trough to crest, calm water takes little ink, and nothing is as dark as a wall.
ColorRamp printed_wave_colors() {
    return ColorRamp(
        std::vector<Color>{{0.20, 0.35, 0.58}, {0.42, 0.58, 0.77}, {0.76, 0.84, 0.92}, {0.93, 0.96, 0.98}, {1, 1, 1}});
}

View printed_view(const Scene& scene) {
    View view = scene.view;
    view.look = Look::paper;
    apply_look(view);
    view.scenery = Scenery::none;
    view.panorama = {};
    view.fit = Fit::whole;
    view.bloom = view.blur = 0;
    if (view.display == Display::displacement) view.colormap = printed_wave_colors();
    return view;
}

PixelSize printed_tank_size(const Scene& scene) {
    // Seen from above, the tank leaves room on each side for a legend.
    const Vec2 tank = scene.tank.true_size();
    const double height = scene.view.mode == ViewMode::flat ? std::clamp(0.76 * tank.y / tank.x, 0.27, 0.56) : 0.56;
    return {page_pixels, static_cast<int>(height * page_pixels)};
}

void save_graph(const std::filesystem::path& path, Graph graph) {
    OutputFile file(path);
    number_curves_in_order(graph);
    const GraphPage page(graph);
    if (lower_extension(path) == ".svg") {
        write_svg_page(file, page, graph);
    } else {
        write_png_page(file, page, graph);
    }
    file.commit();
}

}  // namespace wavetank
