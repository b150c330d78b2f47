#include "sim/grid/cut_cells.hpp"

#include <algorithm>

#include "sim/grid/problem.hpp"

namespace wavetank {
namespace {

/// For a speck of water that no link reaches.
constexpr double least_mass = 1e-3;

bool is_past_end(const Axis& axis, int cell) {
    return !axis.periodic() && (cell < 0 || cell >= axis.total());
}

Water whole_cell() {
    Water water{.own = 0, .area = 1};
    water.faces.fill({{{{0, 1, 1, 0}}}, 1});
    return water;
}

}  // namespace

CutCells::CutCells(const WaterMap& map, const Surroundings& around, const Grid& grid, Rect tile, double courant)
    : around_(around), rect_(tile.grown(reach)), entries_(rect_.area()), waters_{Water{}, whole_cell()} {
    find_water(map, grid);
    // A cell is stable with courant²/2 for each link. The margin on that must not make open water heavier.
    const double need_per_link = std::min(1.02 * courant * courant / 2, 0.25);
    for_each_cell(tile.grown(2), [&](int i, int j) { weigh(i, j, need_per_link); });
}

const CutCells::Entry& CutCells::next(int i, int j, std::size_t side) const {
    return at(i + neighbors[side][0], j + neighbors[side][1]);
}

void CutCells::find_water(const WaterMap& map, const Grid& grid) {
    const std::vector<WaterMap::Surface> surfaces = map.surfaces(rect_);
    for_each_cell(rect_, [&](int i, int j) {
        Entry& entry = entries_[offset(i, j)];
        const WaterMap::Surface surface = surfaces[offset(i, j)];
        const WallMap::Site& site = around_.site(i, j);
        entry.beyond = is_past_end(grid.x, i) || is_past_end(grid.y, j);
        entry.cut = !entry.beyond && surface == WaterMap::Surface::free;
        if (entry.beyond || surface != WaterMap::Surface::none) {
            for_each_cell(Rect{i - 1, j - 1, i + 2, j + 2}.clipped(rect_),
                          [&](int x, int y) { entries_[offset(x, y)].plain = false; });
        }
        const bool part_wet = entry.cut && site.material == Material::free;
        if (entry.beyond || (site.wall && !part_wet)) return;
        entry.water = surface == WaterMap::Surface::none ? open_water : static_cast<int>(waters_.size());
        if (entry.water != open_water) waters_.push_back(map.water(i, j));
    });
}

bool CutCells::sees_other_wall(int i, int j, std::size_t side) const {
    if (around_.site(i, j).wall) return false;
    const auto wall = around_.cut(i, j, side);
    return wall && wall->material != Material::free;
}

/// Whether an opening leads to the piece that the next cell stands for.
bool CutCells::own_beyond(int i, int j, std::size_t side, int opening) const {
    const Water& there = waters_[next(i, j, side).water];
    const Water::Face& face = there.faces[side ^ 1U];
    return opening < face.count && face.openings[opening].piece == there.own;
}

bool CutCells::joins(int i, int j, std::size_t side, int opening) const {
    const Water& here = waters_[at(i, j).water];
    return here.faces[side].openings[opening].piece == here.own &&
           (next(i, j, side).beyond || own_beyond(i, j, side, opening));
}

/// The length of the opening at one end of a face, if no link stands for it and a wall bounds its other end.
float CutCells::stray_opening(int i, int j, std::size_t side, bool high_end) const {
    const Entry& here = at(i, j);
    const Entry& there = next(i, j, side);
    const Water::Face& face = waters_[here.water].faces[side];
    if (face.count == 0 || !(here.cut || there.cut) || (there.water == no_water && !there.beyond)) return 0;
    const int n = high_end ? face.count - 1 : 0;
    const Water::Opening& opening = face.openings[n];
    const bool at_that_end = (opening.to == 1) == high_end && (opening.from == 0) != high_end;
    return at_that_end && !joins(i, j, side, n) ? opening.length() : 0;
}

float CutCells::weigh_link(int i, int j, std::size_t side) const {
    const Entry& there = next(i, j, side);
    const int x = i + neighbors[side][0];
    const int y = j + neighbors[side][1];
    if (there.water == no_water && !there.beyond) return 0;
    const bool cut = at(i, j).cut || there.cut;
    if (!cut && around_.cut(i, j, side)) return 0;
    if (cut && (sees_other_wall(i, j, side) || sees_other_wall(x, y, side ^ 1U))) return 0;

    const Water::Face& face = waters_[at(i, j).water].faces[side];
    const auto [dx, dy] = neighbors[side < 2 ? 3 : 1];
    float weight = cut ? 0 : 1;
    for (int n = 0; n < face.count; ++n) {
        if (!joins(i, j, side, n)) continue;
        const Water::Opening& opening = face.openings[n];
        if (cut) weight += opening.length();
        // The flow through a piece that no cell stands for takes the parallel link, on the same side of the wall.
        if (opening.to == 1) weight += stray_opening(i + dx, j + dy, side, false);
        if (opening.from == 0) weight += stray_opening(i - dx, j - dy, side, true);
    }
    return weight;
}

/// What the next cell on `side` gets of the pieces that this one does not stand for: a share for each opening.
double CutCells::stray_area(int i, int j, std::size_t side) const {
    if (!at(i, j).cut) return 0;
    const Water& water = waters_[at(i, j).water];
    double area = 0;
    for (int n = 0; n < water.faces[side].count; ++n) {
        const Water::Opening& opening = water.faces[side].openings[n];
        if (opening.piece == water.own || opening.length() == 0 || !own_beyond(i, j, side, n)) continue;
        double outlets = 0;
        for (std::size_t way = 0; way < neighbors.size(); ++way) {
            for (int m = 0; m < water.faces[way].count; ++m) {
                const Water::Opening& other = water.faces[way].openings[m];
                if (other.piece == opening.piece && own_beyond(i, j, way, m)) outlets += other.length();
            }
        }
        area += opening.area * opening.length() / outlets;
    }
    return area;
}

void CutCells::weigh(int i, int j, double need_per_link) {
    Entry& entry = entries_[offset(i, j)];
    if (entry.water == no_water || (entry.cut && waters_[entry.water].own < 0)) return;
    entry.area = entry.cut ? waters_[entry.water].area : 1;
    bool held = false;
    double open = 0;
    for (std::size_t side = 0; side < neighbors.size(); ++side) {
        open += entry.links[side] = entry.plain ? 1 : weigh_link(i, j, side);
        if (entry.plain) continue;
        entry.area += stray_area(i + neighbors[side][0], j + neighbors[side][1], side ^ 1U);
        held = held || sees_other_wall(i, j, side);
    }
    entry.spare = held ? 0 : entry.area - need_per_link * open;
}

bool CutCells::has_water(int i, int j) const {
    return !around_.site(i, j).wall || at(i, j).links != std::array<float, 4>{};
}

double CutCells::mass(int i, int j) const {
    const Entry& entry = at(i, j);
    if (entry.spare <= 0) return std::max(entry.area - entry.spare, least_mass);
    double lent = 0;
    for (std::size_t side = 0; side < neighbors.size(); ++side) {
        const Entry& borrower = next(i, j, side);
        if (borrower.spare >= 0 || entry.links[side] == 0) continue;
        double offers = 0;
        for (std::size_t way = 0; way < neighbors.size(); ++way) {
            offers +=
                borrower.links[way] * std::max(next(i + neighbors[side][0], j + neighbors[side][1], way).spare, 0.0);
        }
        lent -= borrower.spare * entry.links[side] * entry.spare / offers;
    }
    return std::max(entry.area - std::min(lent, entry.spare), least_mass);
}

}  // namespace wavetank
