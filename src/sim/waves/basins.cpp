#include "sim/waves/basins.hpp"

#include <utility>

namespace wavetank {
namespace {

/// Disjoint sets of runs. Set 0 is the water that is held.
class RunSets {
public:
    static constexpr int held = 0;

    int add() { return parents_.emplace_back(static_cast<int>(parents_.size())); }
    int root(int set) {
        while (parents_[set] != set) set = parents_[set] = parents_[parents_[set]];
        return set;
    }
    void join(int a, int b) {
        a = root(a);
        b = root(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<int> parents_{held};
};

const Basins::Run* run_at(std::span<const Basins::Run> runs, Place place) {
    const auto run = std::ranges::upper_bound(runs, std::pair(place[1], place[0]), {},
                                              [](const Basins::Run& each) { return std::pair(each.row, each.x1); });
    return run != runs.end() && run->row == place[1] && run->x0 <= place[0] ? &*run : nullptr;
}

/// The runs of one row, each with a set of its own for a basin.
std::vector<Basins::Run> runs_of_row(const Problem& problem, int row, RunSets& sets) {
    const int width = problem.grid.x.total();
    std::vector<Basins::Run> runs;
    for (int i = 0; i < width;) {
        const Tile& tile = problem.tile(i / tile_side, row / tile_side);
        const int end = tile.links ? i + 1 : std::min(i + tile_side, width);
        const Cell cell = problem.cell(i, row);
        if (!cell.is_wall()) {
            if (runs.empty() || runs.back().x1 != i || cell.links[0] == 0) runs.push_back({row, i, i, sets.add()});
            runs.back().x1 = end;
            if (cell.pin > 0) sets.join(runs.back().basin, RunSets::held);
        }
        i = end;
    }
    return runs;
}

bool linked(const Problem& problem, int row, int x0, int x1, std::size_t side) {
    for (int i = x0; i < x1; ++i) {
        if (problem.cell(i, row).links[side] > 0) return true;
    }
    return false;
}

void join_rows(const Problem& problem, std::span<const Basins::Run> lower, std::span<const Basins::Run> upper,
               RunSets& sets) {
    for (auto a = lower.begin(), b = upper.begin(); a != lower.end() && b != upper.end(); a->x1 < b->x1 ? ++a : ++b) {
        if (linked(problem, b->row, std::max(a->x0, b->x0), std::min(a->x1, b->x1), 2)) sets.join(a->basin, b->basin);
    }
}

bool held_by_edge(const Problem& problem, const Basins::Run& run) {
    const Grid& grid = problem.grid;
    const Rect cells{run.x0, run.row, run.x1, run.row + 1};
    if (cells.clipped(grid.tank()) != cells) return true;
    return (grid.x.low == Ghost::negate && run.x0 == 0 && linked(problem, run.row, 0, 1, 0)) ||
           (grid.x.high == Ghost::negate && run.x1 == grid.x.total() &&
            linked(problem, run.row, run.x1 - 1, run.x1, 1)) ||
           (grid.y.low == Ghost::negate && run.row == 0 && linked(problem, 0, run.x0, run.x1, 2)) ||
           (grid.y.high == Ghost::negate && run.row + 1 == grid.y.total() &&
            linked(problem, run.row, run.x0, run.x1, 3));
}

}  // namespace

Basins::Basins(const Problem& problem, std::span<const Place> held) {
    const Grid& grid = problem.grid;
    RunSets sets;
    std::vector<Basins::Run> first;
    std::vector<Basins::Run> below;
    for (int row = 0; row < grid.y.total(); ++row) {
        std::vector<Basins::Run> runs = runs_of_row(problem, row, sets);
        join_rows(problem, below, runs, sets);
        if (grid.x.periodic() && !runs.empty() && runs.front().x0 == 0 && linked(problem, row, 0, 1, 0)) {
            sets.join(runs.front().basin, runs.back().basin);
        }
        for (const Basins::Run& run : runs) {
            if (held_by_edge(problem, run)) sets.join(run.basin, RunSets::held);
        }
        runs_.insert(runs_.end(), runs.begin(), runs.end());
        if (row == 0) first = runs;
        below = std::move(runs);
    }
    if (grid.y.periodic()) join_rows(problem, below, first, sets);
    for (const Place place : held) {
        if (const Basins::Run* run = run_at(runs_, place)) sets.join(run->basin, RunSets::held);
    }

    std::vector<int> numbers(runs_.size() + 1, none);
    for (Basins::Run& run : runs_) {
        const int root = sets.root(run.basin);
        if (root != RunSets::held && numbers[root] == none) numbers[root] = count_++;
        run.basin = numbers[root];
    }
    std::erase_if(runs_, [](const Basins::Run& run) { return run.basin == none; });
}

int Basins::at(Place place) const {
    const Basins::Run* run = run_at(runs_, place);
    return run != nullptr ? run->basin : none;
}

}  // namespace wavetank
