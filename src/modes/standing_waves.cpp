#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "modes/algebra.hpp"
#include "modes/search.hpp"
#include "sim/memory.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// The constant mode's eigenvalue is 0, but for rounding.
constexpr double least_eigenvalue = 1e-14;

/// How the step moves an eigenvector of −stiffness·L. With the eigenvalue λ, it multiplies it by a root of
/// (1 + g)·z² − (2 − λ)·z + (1 − g).
class StepRoots {
public:
    explicit StepRoots(const ModeSearch& search) : problem_(&search.problem) {
        const auto [i, j] = search.region.cells.front();
        const double loss = problem_->level(i, j, 0).loss;
        g_ = loss / (2 - loss);
        if (problem_->sea) depth_ = std::min<double>(problem_->sea->depth(i, j), deepest_cells);
    }

    /// Without a shape. Its frequency is 0 if it does not swing.
    [[nodiscard]] Oscillation of(double eigenvalue) const {
        if (eigenvalue < least_eigenvalue) return {};
        double g = g_;
        if (const std::optional<Sea>& sea = problem_->sea) {
            // The levels are fitted to the dispersion relation for waves at 22.5° to the grid.
            const double laplacian = eigenvalue / (problem_->courant * problem_->courant);
            const double k = std::sqrt(laplacian * (1 + laplacian / 16));
            const WaterColumns::Design& design = sea->columns->design();
            if (sea->drag > 0) g += sea->drag * eigenvalue / 2 * sea->columns->mode(depth_, k).surface_share;
            const double angle = Dispersion{1, design.tension, depth_}.angular_frequency(k) * design.dt;
            eigenvalue = std::pow(2 * std::sin(angle / 2), 2);
        }
        // The sine of the angle of z, squared and times 4·(1 − g²).
        const double swing = eigenvalue * (4 - eigenvalue) - 4 * g * g;
        if (swing <= 0) return {};
        return {std::atan2(std::sqrt(swing), 2 - eigenvalue) / (2 * pi * problem_->dt), std::atanh(g) / problem_->dt};
    }

    /// The least eigenvalue whose frequency is above that, or 4, which is above them all.
    [[nodiscard]] double eigenvalue_at(double frequency) const {
        double high = least_eigenvalue;
        while (high < 4 && of(high).frequency <= frequency) high = std::min(1.25 * high, 4.0);
        double low = high / 1.25;
        for (int halving = 0; halving < 40; ++halving) {
            const double middle = (low + high) / 2;
            (of(middle).frequency > frequency ? high : low) = middle;
        }
        return high;
    }

private:
    const Problem* problem_;
    double g_ = 0;
    double depth_ = 0;  ///< in cells
};

/// −√stiffness·L·√stiffness, which is symmetric and has the eigenvalues of −stiffness·L.
std::vector<MatrixEntry> symmetric_operator(const Problem& problem, const Region& region) {
    const auto number_of = [&](int i, int j) {
        const auto by_rows = [](Place place) { return std::pair(place[1], place[0]); };
        return static_cast<int>(std::ranges::lower_bound(region.cells, std::pair(j, i), {}, by_rows) -
                                region.cells.begin());
    };
    std::vector<MatrixEntry> entries;
    for (int row = 0; const auto& [i, j] : region.cells) {
        const Cell cell = problem.cell(i, j);
        double diagonal = cell.pin;
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            const Axis::Image x = problem.grid.x.image(i + neighbors[side][0]);
            const Axis::Image y = problem.grid.y.image(j + neighbors[side][1]);
            const double link = cell.links[side];
            const Cell other = problem.cell(x.cell, y.cell);
            diagonal += link;
            if (link == 0 || other.is_wall()) continue;
            const int column = number_of(x.cell, y.cell);
            const double stiffness = std::sqrt(static_cast<double>(cell.stiffness) * other.stiffness);
            if (column <= row) entries.push_back({row, column, -link * x.sign * y.sign * stiffness});
        }
        entries.push_back({row, row, diagonal * cell.stiffness});
        ++row;
    }
    return entries;
}

void require_room_to_factorize(const ModeSearch& search) {
    const Grid& grid = search.problem.grid;
    const std::size_t cells = search.region.cells.size();
    if (cells > most_standing_cells) {
        throw InputError(
            fmt::format("modes are found for shapes of up to {} cells, and this has {}; lower tank.resolution",
                        most_standing_cells, cells));
    }
    const double floats_per_cell = 400 + 14 * search.request.count;
    require_memory(grid, static_cast<int>(floats_per_cell * static_cast<double>(cells) / grid.storage()));
}

/// Beside the target, since a shift on an eigenvalue would drown the others.
double shift_for(const ModeSearch& search, const StepRoots& roots) {
    const Rect bounds = search.region.bounds;
    const double courant = search.problem.courant / search.problem.greatest_index;
    const double about_the_least = std::pow(courant * pi / (bounds.width() + bounds.height()), 2);
    return roots.eigenvalue_at(search.request.target) - about_the_least;
}

/// How many more eigenvalues must be looked for, before those that were asked for are sure to be among the known.
int eigenvalues_lacking(const ModeSearch& search, const StepRoots& roots, Eigensolver& solver) {
    if (solver.pairs().size() == search.region.cells.size()) return 0;
    std::vector<double> frequencies;
    for (const Eigenpair& pair : solver.pairs()) {
        if (const double frequency = roots.of(pair.value).frequency; frequency > 0) frequencies.push_back(frequency);
    }
    const double reach = wanted_reach(search, frequencies);
    if (reach == infinity) return search.request.count - static_cast<int>(frequencies.size());
    const double high = roots.eigenvalue_at(search.request.target + reach);
    const double low = roots.eigenvalue_at(std::max(search.request.target - reach, 0.0));
    const bool from_zero = low < 100 * least_eigenvalue;
    const auto known = std::ranges::count_if(
        solver.pairs(), [&](const Eigenpair& pair) { return (from_zero || pair.value >= low) && pair.value < high; });
    return solver.count_below(high) - (from_zero ? 0 : solver.count_below(low)) - static_cast<int>(known);
}

}  // namespace

std::vector<Oscillation> standing_waves(const ModeSearch& search) {
    const Problem& problem = search.problem;
    const std::vector<Place>& cells = search.region.cells;
    const int count = search.request.count;
    const StepRoots roots(search);
    if (roots.eigenvalue_at(0) >= 4) return {};
    require_room_to_factorize(search);
    double solves = 0;
    Eigensolver solver(static_cast<int>(cells.size()), symmetric_operator(problem, search.region),
                       shift_for(search, roots), [&] { search.progress(-std::expm1(-++solves / (2 * count + 10))); });
    for (int lacking = count, round = 0; lacking > 0; lacking = eigenvalues_lacking(search, roots, solver)) {
        if (++round > 20) throw Error("the search for modes did not converge");
        solver.find_more(std::min(lacking, count + 8) + 3);
    }

    std::vector<Oscillation> waves;
    for (const Eigenpair& pair : solver.pairs()) {
        Oscillation wave = roots.of(pair.value);
        if (wave.frequency == 0) continue;
        wave.shape.reserve(cells.size());
        for (std::size_t n = 0; n < cells.size(); ++n) {
            const float stiffness = problem.cell(cells[n][0], cells[n][1]).stiffness;
            wave.shape.emplace_back(static_cast<float>(pair.vector[n] * std::sqrt(stiffness)));
        }
        waves.push_back(std::move(wave));
    }
    return waves;
}

}  // namespace wavetank
