#include "sim/grid/grid.hpp"

#include "sim/water/column.hpp"

namespace wavetank {
namespace {

Axis axis_between(Edge low, Edge high, int cells) {
    const auto ghost = [](Edge edge) {
        if (edge == Edge::periodic) return Ghost::wrap;
        return edge == Edge::free ? Ghost::mirror : Ghost::negate;
    };
    const auto layer = [](Edge edge) { return edge == Edge::absorbing ? pml_cells : 0; };
    return {cells, layer(low), layer(high), ghost(low), ghost(high)};
}

}  // namespace

std::vector<Rect> Rect::bands() const {
    constexpr int cells_in_band = 1 << 18;
    std::vector<Rect> result;
    if (empty()) return result;
    const int rows = std::max(tile_side, cells_in_band / width());
    for (int y = y0; y < y1; y += rows) result.push_back({x0, y, x1, std::min(y + rows, y1)});
    return result;
}

Grid Grid::of(const Tank& tank) {
    // Nothing pins the surface of water.
    const auto edge = [&](Edge given) { return tank.is_water() && given == Edge::fixed ? Edge::free : given; };
    return {axis_between(edge(tank.edges.left), edge(tank.edges.right), tank.resolution),
            axis_between(edge(tank.edges.bottom), edge(tank.edges.top), tank.rows()), tank.cell(),
            tank.is_water() ? water_levels : 1};
}

}  // namespace wavetank
