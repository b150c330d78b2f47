#include "sim/grid/media_map.hpp"

#include <algorithm>

namespace wavetank {
namespace {

constexpr int slices_per_row = 8;
/// The middle of a smaller sliver can lie outside the true shape, where its formula need not make sense.
constexpr double least_graded_share = 0.02;

}  // namespace

MediaMap::MediaMap(const Painting& painting, const Scene& scene, const Grid& grid, Rect window)
    : scene_(scene), grid_(grid), first_row_(grid.y.in_tank(window.y0)), fields_(scene.objects.size()) {
    if (std::ranges::all_of(scene.objects, &Object::is_wall)) return;
    const int rows = grid.y.in_tank(window.y1 - 1) - first_row_ + 1;
    const double step = grid.cell / slices_per_row;
    slices_ = painting.scan({Lines::Kind::rows, first_row_ * grid.cell + step / 2, step, rows * slices_per_row});
}

std::optional<MediaMap::Fill> MediaMap::uniform(Rect tile) const {
    if (slices_.empty()) return Fill{};
    const double from = grid_.x.in_tank(tile.x0) * grid_.cell;
    const double to = (grid_.x.in_tank(tile.x1 - 1) + 1) * grid_.cell;
    const int first = (grid_.y.in_tank(tile.y0) - first_row_) * slices_per_row;
    const int end = (grid_.y.in_tank(tile.y1 - 1) + 1 - first_row_) * slices_per_row;
    int found = no_object;
    for (int slice = first; slice < end; ++slice) {
        const Runs& runs = slices_[slice];
        const auto run = std::ranges::upper_bound(runs, from, {}, &Run::to);
        const bool meets = run != runs.end() && run->from < to;
        if (meets && (run->from > from || run->to < to)) return std::nullopt;
        const int object = meets ? run->object : no_object;
        if (slice > first && object != found) return std::nullopt;
        found = object;
    }
    if (found == no_object || scene_.objects[found].is_wall()) return Fill{};
    const Object& medium = scene_.objects[found];
    if (medium.is_graded()) return std::nullopt;
    return Fill{medium.index.constant * medium.index.constant, medium.damping};
}

std::vector<MediaMap::Share> MediaMap::shares(int first_column, int end_column, int tank_row) const {
    std::vector<Share> result;
    for (int slice = 0; slice < slices_per_row; ++slice) {
        const Runs& runs = slices_[(tank_row - first_row_) * slices_per_row + slice];
        const double y = tank_row + (slice + 0.5) / slices_per_row;
        for (auto run = std::ranges::upper_bound(runs, first_column * grid_.cell, {}, &Run::to);
             run != runs.end() && run->from < end_column * grid_.cell; ++run) {
            const auto known = std::ranges::find(result, run->object, &Share::object);
            Share& share = known != result.end() ? *known : result.emplace_back(Share{run->object});
            const double from = std::max<double>(run->from / grid_.cell, first_column);
            const double to = std::min<double>(run->to / grid_.cell, end_column);
            for (int column = static_cast<int>(from); column < to; ++column) {
                const double left = std::max<double>(from, column);
                const double right = std::min<double>(to, column + 1);
                const double area = (right - left) / slices_per_row;
                share.area[column - first_column] += area;
                Vec2& moment = share.moment[column - first_column];
                moment = moment + Vec2{(left + right) / 2, y} * area;
            }
        }
    }
    return result;
}

MediaMap::Fill MediaMap::fill_at(int object, Vec2 point) {
    const Object& medium = scene_.objects[object];
    if (!medium.is_graded()) return {medium.index.constant * medium.index.constant, medium.damping};
    if (!fields_[object]) fields_[object] = std::make_unique<IndexField>(medium, scene_.tank, scene_.folder);
    const double index = fields_[object]->at(point);
    return {index * index, medium.damping, fields_[object]->attenuation_at(point)};
}

MediaMap::Row MediaMap::row(Rect tile, int j) {
    const int first_column = grid_.x.in_tank(tile.x0);
    const int end_column = grid_.x.in_tank(tile.x1 - 1) + 1;
    const std::vector<Share> found = shares(first_column, end_column, grid_.y.in_tank(j));
    Row result;
    for (int i = tile.x0; i < tile.x1; ++i) {
        const int lane = grid_.x.in_tank(i) - first_column;
        double water = 1;
        double counted = 0;
        Fill sum{0, 0};
        for (const Share& share : found) {
            const Object& object = scene_.objects[share.object];
            const double area = share.area[lane];
            water -= area;
            if (object.is_wall() || area <= (object.is_graded() ? least_graded_share : 0)) continue;
            const Fill fill = fill_at(share.object, share.moment[lane] * (grid_.cell / area));
            counted += area;
            sum.index_squared += area * fill.index_squared;
            sum.damping += area * fill.index_squared * fill.damping;
            sum.attenuation += area * fill.index_squared * fill.attenuation;
        }
        if (counted == 0) continue;
        water = std::max(water, 0.0);
        result[i - tile.x0] = {(sum.index_squared + water) / (counted + water),
                               sum.damping / (sum.index_squared + water),
                               sum.attenuation / (sum.index_squared + water)};
    }
    return result;
}

}  // namespace wavetank
