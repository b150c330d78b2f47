#include "sim/waves/lightening.hpp"

#include <numeric>
#include <vector>

namespace wavetank {
namespace {

/// Each reaches one cell further. What is left is long and gentle, and the allowance pays for it.
constexpr int flattening_rounds = 48;

/// A cell that has become lighter.
struct Lightened {
    Place place;
    std::array<float, 4> links{};
    std::array<int, 4> next{-1, -1, -1, -1};  ///< among those cells
    double bonds = 0;                         ///< all that ties it to its neighbours, and to 0
    double pull = 0;                          ///< of the slopes that are too steep
};

std::vector<Lightened> lightened_cells(const Wave& wave, const Problem& before, const Problem& after) {
    const Rect rect = wave.rect();
    std::vector<Lightened> cells;
    std::vector<int> numbers(rect.area(), -1);
    for_each_cell(rect, [&](int i, int j) {
        const Cell was = before.cell(i, j);
        const Cell now = after.cell(i, j);
        if (was.is_wall() || now.is_wall() || now.density >= was.density) return;
        numbers[wave.velocity_dt.offset(i, j)] = static_cast<int>(cells.size());
        cells.push_back({{i, j}, now.links});
    });
    const auto excess = [](double was, double now) { return now - std::sqrt(now * std::min(was, now)); };
    for (Lightened& cell : cells) {
        const auto [i, j] = cell.place;
        const Cell was = before.cell(i, j);
        const double here = wave.u.at(i, j);
        cell.bonds = after.cell(i, j).pin;
        cell.pull = -excess(was.pin, cell.bonds) * here;
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            const Axis::Image x = after.grid.x.image(i + neighbors[side][0]);
            const Axis::Image y = after.grid.y.image(j + neighbors[side][1]);
            // A link to a ghost cell counts twice if that holds the negative, and else not at all.
            const bool ghost = x.reflected || y.reflected;
            const double weight = ghost ? 1 - x.sign * y.sign : 1;
            const double there = ghost ? 0 : wave.u.at(x.cell, y.cell);
            cell.bonds += weight * cell.links[side];
            cell.pull += weight * excess(was.links[side], cell.links[side]) * (there - here);
            if (!ghost && rect.contains(x.cell, y.cell))
                cell.next[side] = numbers[wave.velocity_dt.offset(x.cell, y.cell)];
        }
    }
    return cells;
}

double from_neighbors(const Lightened& cell, const std::vector<double>& values) {
    double sum = 0;
    for (std::size_t side = 0; side < neighbors.size(); ++side) {
        if (cell.next[side] >= 0) sum += cell.links[side] * values[cell.next[side]];
    }
    return sum;
}

}  // namespace

// The least squares of the slopes' errors, by conjugate gradients, each round of which lowers them.
void flatten_lightened(Wave& wave, const Problem& before, const Problem& after) {
    if (!before.dense && !after.dense) return;
    std::vector<Lightened> cells = lightened_cells(wave, before, after);
    const std::size_t count = cells.size();
    std::vector<double> change(count);
    std::vector<double> way(count);
    std::vector<double> response(count);
    const auto step_of = [](const Lightened& cell) { return cell.bonds > 0 ? cell.pull / cell.bonds : 0; };
    double last = infinity;
    double enough = 0;
    for (int round = 0; round < flattening_rounds; ++round) {
        double error = 0;
        for (const Lightened& cell : cells) error += cell.pull * step_of(cell);
        if (round == 0) enough = 1e-6 * error;
        if (error <= enough) break;
        for (std::size_t n = 0; n < count; ++n) way[n] = step_of(cells[n]) + way[n] * (error / last);
        for (std::size_t n = 0; n < count; ++n) response[n] = cells[n].bonds * way[n] - from_neighbors(cells[n], way);
        const double curvature = std::inner_product(way.begin(), way.end(), response.begin(), 0.0);
        if (curvature <= 0) break;
        for (std::size_t n = 0; n < count; ++n) {
            change[n] += way[n] * (error / curvature);
            cells[n].pull -= response[n] * (error / curvature);
        }
        last = error;
    }
    for (std::size_t n = 0; n < count; ++n)
        wave.u.at(cells[n].place[0], cells[n].place[1]) += static_cast<float>(change[n]);
}

}  // namespace wavetank
