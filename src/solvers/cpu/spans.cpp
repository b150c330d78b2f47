#include "solvers/cpu/spans.hpp"

#include <algorithm>
#include <cmath>

namespace wavetank {
namespace {

Recurrence recurrence_of(const Filter& filter) {
    Recurrence result{};
    for (int lane = 0; lane < tile_side; ++lane) {
        result.direct[lane] = filter.scale[lane] * (1 - filter.gain[lane]);
        result.delayed[lane] = filter.scale[lane] * filter.keep[lane];
        result.decay[lane] = 2 * filter.keep[lane] - 1;
        result.feed[lane] = -2 * filter.gain[lane];
    }
    return result;
}

Span::Kind kind_of(const Tile& tile) {
    if (!tile.medium) return tile.loss == 0 ? Span::Kind::calm : Span::Kind::damped;
    if (tile.links) return Span::Kind::walls;
    const bool lossless = std::ranges::all_of(*tile.medium, [](const MediumRow& row) { return row.loss == Lanes{}; });
    return lossless ? Span::Kind::graded : Span::Kind::medium;
}

Span span_of(const Problem& problem, PmlMemory& pml, int column, int row) {
    const Tile& tile = problem.tile(column, row);
    Span span{.x0 = column * tile_side,
              .x1 = (column + 1) * tile_side,
              .kind = kind_of(tile),
              .push = std::fma(-tile.loss / 2, tile.stiffness, tile.stiffness),
              .loss = tile.loss,
              .tiles = &tile,
              .psi_x = pml.along_x(column, row),
              .psi_y = pml.along_y(column, row)};
    if (!problem.sea) return span;
    const SeaTile& sea = problem.sea->tile(column, row);
    span.bed = sea.row(0);
    span.kind = span.bed->loss[0][0] == 0 ? Span::Kind::calm : Span::Kind::damped;
    if (sea.bed) span.kind = Span::Kind::medium;
    return span;
}

bool joins(const Span& left, const Span& right) {
    if (left.x1 != right.x0 || left.kind != right.kind || left.push != right.push || left.loss != right.loss)
        return false;
    if (left.stretch_x != nullptr || right.stretch_x != nullptr) return false;
    if (left.bed == nullptr) return true;
    const BedRow& a = *left.bed;
    const BedRow& b = *right.bed;
    return left.kind != Span::Kind::medium &&
           (&a == &b || (a.push == b.push && a.links == b.links && a.coupling == b.coupling));
}

}  // namespace

Spans::Spans(const Problem& problem, PmlMemory& pml) : rows_(problem.grid.y.tiles()) {
    const auto count = [](const auto& axis) {
        return axis.size() - std::ranges::count(axis, false, &std::optional<Stretch>::has_value);
    };
    stretches_.reserve(count(problem.stretch_x) + count(problem.stretch_y));  // so that they stay in place
    const auto converted = [&](const std::optional<Stretch>& from) -> const Recurrences* {
        if (!from) return nullptr;
        stretches_.push_back({recurrence_of(from->low), recurrence_of(from->high), recurrence_of(from->node)});
        return &stretches_.back();
    };
    std::vector<const Recurrences*> along_x(problem.stretch_x.size());
    std::ranges::transform(problem.stretch_x, along_x.begin(), converted);
    for (int row = 0; row < problem.grid.y.tiles(); ++row) {
        const Recurrences* along_y = converted(problem.stretch_y[row]);
        for (int column = 0; column < problem.grid.x.tiles(); ++column) {
            if (problem.tile(column, row).solid()) continue;
            Span span = span_of(problem, pml, column, row);
            span.stretch_x = along_x[column];
            span.stretch_y = along_y;
            if (!rows_[row].empty() && joins(rows_[row].back(), span)) {
                rows_[row].back().x1 = span.x1;
            } else {
                rows_[row].push_back(span);
            }
        }
    }
}

}  // namespace wavetank
