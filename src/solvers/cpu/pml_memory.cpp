#include "solvers/cpu/pml_memory.hpp"

#include <algorithm>

namespace wavetank {
namespace {

std::vector<int> numbered(const std::vector<std::optional<Stretch>>& stretches) {
    std::vector<int> numbers;
    numbers.reserve(stretches.size());
    int count = 0;
    for (const auto& stretch : stretches) numbers.push_back(stretch ? count++ : -1);
    return numbers;
}

}  // namespace

PmlMemory::PmlMemory(const Problem& problem)
    : sets_(problem.pml_sets()),
      slots_(problem.pml_tiles),
      column_numbers_(numbered(problem.stretch_x)),
      row_numbers_(numbered(problem.stretch_y)),
      x_((std::ranges::max(column_numbers_) + 1) * row_numbers_.size() * tile_side * sets_),
      y_((std::ranges::max(row_numbers_) + 1) * column_numbers_.size() * tile_side * sets_) {}

PmlMemory::Rows PmlMemory::along_x(int column, int row) {
    if (column_numbers_[column] < 0) return {};
    return {&x_[(column_numbers_[column] * row_numbers_.size() + row) * tile_side * sets_], sets_};
}

PmlMemory::Rows PmlMemory::along_y(int column, int row) {
    if (row_numbers_[row] < 0) return {};
    const std::ptrdiff_t columns = std::ssize(column_numbers_);
    return {&y_[(row_numbers_[row] * columns * tile_side + column) * sets_], columns * sets_};
}

template <class State, class Visit>
void PmlMemory::pair_with(State& state, Visit visit) {
    const Rect tiles{0, 0, static_cast<int>(column_numbers_.size()), static_cast<int>(row_numbers_.size())};
    std::size_t slot = 0;  // they are numbered row by row
    for_each_cell(tiles, [&](int column, int row) {
        if (column_numbers_[column] < 0 && row_numbers_[row] < 0) return;
        const Rows x = along_x(column, row);
        const Rows y = along_y(column, row);
        for_each_cell({0, 0, sets_, tile_side}, [&](int set, int in_tile) {
            auto& theirs = state[static_cast<std::size_t>(set) * slots_ + slot][in_tile];
            if (x.first != nullptr) visit(theirs.x, x.at(in_tile, set));
            if (y.first != nullptr) visit(theirs.y, y.at(in_tile, set));
        });
        ++slot;
    });
}

PmlState PmlMemory::state() {
    PmlState result(static_cast<std::size_t>(sets_) * slots_);
    pair_with(result, [](Psi& theirs, const Psi& ours) { theirs = ours; });
    return result;
}

void PmlMemory::set(const PmlState& state) {
    pair_with(state, [](const Psi& theirs, Psi& ours) { ours = theirs; });
}

void PmlMemory::scale(float factor) {
    for (std::vector<Psi>* axis : {&x_, &y_}) {
        for (Psi& psi : *axis) {
            for (Lanes& lanes : psi)
                std::ranges::transform(lanes, lanes.begin(), [=](float value) { return value * factor; });
        }
    }
}

}  // namespace wavetank
