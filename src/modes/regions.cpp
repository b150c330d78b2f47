#include "modes/regions.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wavetank {
namespace {

/// Gives each cell of the grid the number of its region.
class RegionLabels {
public:
    static constexpr int none = -1;

    explicit RegionLabels(const Problem& problem) : problem_(&problem), labels_(problem.grid.all().area(), none) {}

    int& at(int i, int j) { return labels_[static_cast<std::size_t>(j) * problem_->grid.x.total() + i]; }

    /// Labels all that is linked to a cell.
    Region flood(Place first, int label, const std::function<void()>& poll) {
        constexpr std::size_t cells_between_polls = 1U << 16U;
        Region region;
        std::vector<Place> front{first};
        at(first[0], first[1]) = label;
        for (std::size_t count = 1; !front.empty(); ++count) {
            if (count % cells_between_polls == 0) poll();
            const auto [i, j] = front.back();
            front.pop_back();
            region.open = region.open || !problem_->grid.tank().contains(i, j);
            region.outside = spread(i, j, front) || region.outside || region.open;
        }
        return region;
    }

private:
    /// Returns whether the cell is linked to an edge.
    bool spread(int i, int j, std::vector<Place>& front) {
        const Grid& grid = problem_->grid;
        const Cell cell = problem_->cell(i, j);
        bool at_edge = false;
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            if (cell.links[side] == 0) continue;
            at_edge = at_edge || !grid.all().contains(i + neighbors[side][0], j + neighbors[side][1]);
            const int x = grid.x.image(i + neighbors[side][0]).cell;
            const int y = grid.y.image(j + neighbors[side][1]).cell;
            if (at(x, y) != none || problem_->cell(x, y).is_wall()) continue;
            at(x, y) = at(i, j);
            front.push_back({x, y});
        }
        return at_edge;
    }

    const Problem* problem_;
    std::vector<int> labels_;
};

void add_region_cell(Region& region, const Problem& problem, int i, int j) {
    region.cells.push_back({i, j});
    region.bounds = region.bounds.joined({i, j, i + 1, j + 1});
    const auto [x, y] = region.cells.front();
    const float loss = problem.level(i, j, 0).loss;
    const bool viscous = problem.sea && problem.sea->drag > 0;
    region.lossless = region.lossless && loss == 0 && !region.open && !viscous;
    const bool flat = !problem.sea || std::abs(problem.sea->depth(i, j) / problem.sea->depth(x, y) - 1) < 1e-5;
    region.even = region.even && flat && loss == problem.level(x, y, 0).loss;
}

}  // namespace

std::vector<Region> find_regions(const Problem& problem, const std::function<void()>& poll) {
    std::vector<Region> regions;
    RegionLabels labels(problem);
    for_each_cell(problem.grid.tank(), [&](int i, int j) {
        if (i == problem.grid.x.before) poll();
        if (problem.cell(i, j).is_wall()) return;
        if (labels.at(i, j) == RegionLabels::none)
            regions.push_back(labels.flood({i, j}, static_cast<int>(regions.size()), poll));
        add_region_cell(regions[labels.at(i, j)], problem, i, j);
    });
    return regions;
}

bool keep_shapes(std::vector<Region>& regions, const Grid& grid) {
    const std::size_t least_cells = std::max<std::size_t>(25, grid.tank().area() / 200);
    const auto exposure = [](const Region& region) { return (region.outside ? 1 : 0) + (region.open ? 1 : 0); };
    int least = 2;
    for (const Region& region : regions) {
        if (region.cells.size() >= least_cells) least = std::min(least, exposure(region));
    }
    return std::erase_if(regions, [&](const Region& region) { return exposure(region) > least; }) > 0;
}

}  // namespace wavetank
