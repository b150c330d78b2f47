#include "solvers/gl/touch_list.hpp"

namespace wavetank {

void TouchList::load(const Drive& drive, const Grid& grid, std::span<const std::uint32_t> watched) {
    touches_.clear();
    lists_.clear();
    for (const std::uint32_t cell : watched) touches_.push_back({cell});
    for (int step = 0; step < drive.steps(); ++step) add_step(drive.of_step(step), drive.holds_of_step(step), grid);
    make_room(buffer_, std::span(touches_).size_bytes(), GL_DYNAMIC_DRAW);
    overwrite(buffer_, std::as_bytes(std::span(touches_)));
}

void TouchList::add_step(std::span<const Kick> kicks, std::span<const Hold> holds, const Grid& grid) {
    const Rect inside = grid.all().grown(-1);
    const auto level_stride = static_cast<std::uint32_t>(grid.level_stride());
    const auto add = [&](const Touch& touch) {
        const auto [i, j] = grid.place_of(touch.cell % level_stride);
        (inside.contains(i, j) ? touches_ : rim_).push_back(touch);
    };
    const auto first = static_cast<int>(touches_.size());
    rim_.clear();
    auto kick = kicks.begin();
    for (const Hold& hold : holds) {
        for (; kick != kicks.end() && kick->cell <= hold.cell; ++kick) {
            if (kick->cell != hold.cell) add({.cell = kick->cell, .value = kick->value});
        }
        add({hold.cell, 1, hold.carry, hold.value});
    }
    for (; kick != kicks.end(); ++kick) add({.cell = kick->cell, .value = kick->value});
    const auto end = static_cast<int>(touches_.size());
    lists_.emplace_back(first, end - first, end, static_cast<int>(rim_.size()));
    touches_.insert(touches_.end(), rim_.begin(), rim_.end());
}

}  // namespace wavetank
