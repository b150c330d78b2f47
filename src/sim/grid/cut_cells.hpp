#pragma once

#include <array>
#include <vector>

#include "sim/grid/wall_map.hpp"
#include "sim/grid/water_map.hpp"

namespace wavetank {

/// The links and masses that free walls give the cells of one tile. A link weighs the open share of its face, and a
/// cell's mass is its open area, but for what small cells borrow to stay stable. docs/method.md has the reasons.
class CutCells {
public:
    /// How far beyond a tile its cells depend on the water in others.
    static constexpr int reach = 4;

    /// `around` and `map` answer for `reach` beyond the tile. `courant` is the greatest that any cell has.
    CutCells(const WaterMap& map, const Surroundings& around, const Grid& grid, Rect tile, double courant);

    [[nodiscard]] bool has_water(int i, int j) const;
    /// Whether a free wall's surface passes through the cell, or along a face of it.
    [[nodiscard]] bool is_cut(int i, int j) const { return at(i, j).cut; }
    [[nodiscard]] float link(int i, int j, std::size_t side) const { return at(i, j).links[side]; }
    [[nodiscard]] double area(int i, int j) const { return at(i, j).area; }
    /// In cells of open water. Not for a cell whose centre sees a fixed or an absorbing wall.
    [[nodiscard]] double mass(int i, int j) const;

private:
    /// Places in `waters_`.
    static constexpr int no_water = 0;
    static constexpr int open_water = 1;

    struct Entry {
        int water = no_water;
        bool cut = false;
        bool plain = true;    ///< no wall touches it, or its eight neighbours
        bool beyond = false;  ///< past the end of the grid
        std::array<float, 4> links{};
        double area = 0;
        double spare = 0;  ///< mass, over what the cell needs; negative if it lacks some
    };

    [[nodiscard]] std::size_t offset(int i, int j) const { return (j - rect_.y0) * rect_.width() + i - rect_.x0; }
    [[nodiscard]] const Entry& at(int i, int j) const { return entries_[offset(i, j)]; }
    [[nodiscard]] const Entry& next(int i, int j, std::size_t side) const;

    void find_water(const WaterMap& map, const Grid& grid);
    [[nodiscard]] bool sees_other_wall(int i, int j, std::size_t side) const;
    [[nodiscard]] bool own_beyond(int i, int j, std::size_t side, int opening) const;
    [[nodiscard]] bool joins(int i, int j, std::size_t side, int opening) const;
    [[nodiscard]] float weigh_link(int i, int j, std::size_t side) const;
    [[nodiscard]] float stray_opening(int i, int j, std::size_t side, bool high_end) const;
    [[nodiscard]] double stray_area(int i, int j, std::size_t side) const;
    void weigh(int i, int j, double need_per_link);

    const Surroundings& around_;
    Rect rect_;
    std::vector<Entry> entries_;
    std::vector<Water> waters_;
};

}  // namespace wavetank
