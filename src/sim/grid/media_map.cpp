#include "sim/grid/media_map.hpp"

#include <algorithm>

#include "sim/grid/density_map.hpp"

namespace wavetank {
namespace {

constexpr int slices_per_row = 8;
/// The middle of a smaller sliver can lie outside the true shape, where its formula need not make sense.
constexpr double least_graded_share = 0.02;

}  // namespace

bool has_own_speeds(const Scene& scene) {
    const auto has_speed = [](const Object& object) { return !object.is_wall() && !object.speed.is_zero(); };
    return !scene.tank.is_water() && std::ranges::any_of(scene.objects, has_speed);
}

MediaMap::MediaMap(const Painting& painting, const Scene& scene, const Grid& grid, Rect window, Depth depth)
    : scene_(scene), grid_(grid), first_row_(grid.y.in_tank(window.y0)), fields_(scene.objects.size()) {
    if (depth == Depth::wanted) bed_.emplace(scene.tank.depth, "depth", scene.tank, scene.folder, true);
    if (std::ranges::all_of(scene.objects, &Object::is_wall)) return;
    const int rows = grid.y.in_tank(window.y1 - 1) - first_row_ + 1;
    const double step = grid.cell / slices_per_row;
    slices_ = painting.scan({Lines::Kind::rows, first_row_ * grid.cell + step / 2, step, rows * slices_per_row});
    if (!has_own_speeds(scene) && !has_densities(scene)) return;
    // Rock drawn to the top must not get a film of air when the height is rounded up to whole cells.
    for (int slice = 1; slice < std::ssize(slices_); ++slice) {
        if (first_row_ * grid.cell + (slice + 0.5) * step > scene.tank.size.y) slices_[slice] = slices_[slice - 1];
    }
}

std::optional<MediaMap::Fill> MediaMap::uniform(Rect tile) const {
    std::optional<Fill> open = Fill{.depth = bed_ ? scene_.tank.depth.constant : 0};
    if (bed_ && scene_.tank.depth.varies()) open.reset();
    if (slices_.empty()) return open;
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
    if (found == no_object || scene_.objects[found].is_wall()) return open;
    const Object& medium = scene_.objects[found];
    if (medium.is_graded()) return std::nullopt;
    return plain_fill(medium);
}

MediaMap::Fill MediaMap::plain_fill(const Object& medium) const {
    if (scene_.tank.is_water()) return {.damping = medium.damping.constant, .depth = bed_ ? medium.depth.constant : 0};
    const double index = medium.plain_index(scene_.tank.speed);
    const bool dense = scene_.tank.is_sound() && medium.density.constant > 0;
    return {.index_squared = index * index,
            .damping = medium.damping.constant,
            .density = dense ? medium.density.constant / scene_.tank.density : 1};
}

std::vector<MediaMap::Share> MediaMap::shares(int first_column, int end_column, int tank_row) const {
    std::vector<Share> result;
    for (int slice = 0; slice < slices_per_row && !slices_.empty(); ++slice) {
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
    if (!medium.is_graded()) return plain_fill(medium);
    if (!fields_[object]) fields_[object] = std::make_unique<MediumField>(medium, scene_.tank, scene_.folder);
    const MediumField& field = *fields_[object];
    Fill fill{.damping = field.rate_at(point), .attenuation = field.attenuation_at(point)};
    if (scene_.tank.is_water()) {
        fill.depth = bed_ ? field.depth_at(point) : 0;
        return fill;
    }
    const double index = field.at(point);
    fill.index_squared = index * index;
    fill.density = field.density_at(point);
    return fill;
}

void MediaMap::add_parts(std::vector<Part>& parts, std::vector<std::size_t>& ends, int first_column, int end_column,
                         int tank_row) {
    constexpr double least_part = 1e-9;  // less is rounding
    const std::vector<Share> found = shares(first_column, end_column, tank_row);
    for (int lane = 0; lane < end_column - first_column; ++lane) {
        double rest = 1;
        for (const Share& share : found) {
            const Object& object = scene_.objects[share.object];
            const double area = share.area[lane];
            rest -= area;
            if (object.is_wall() || area <= (object.is_graded() ? least_graded_share : least_part)) continue;
            parts.push_back({share.object, area, fill_at(share.object, share.moment[lane] * (grid_.cell / area))});
        }
        if (rest > least_part) parts.push_back({.area = rest});
        ends.push_back(parts.size());
    }
}

MediaMap::Fill MediaMap::fill_of(std::span<const Share> found, int lane, Vec2 center) {
    double water = 1;
    double counted = 0;
    Fill sum{0, 0};
    std::optional<double> land;
    for (const Share& share : found) {
        const Object& object = scene_.objects[share.object];
        const double area = share.area[lane];
        water -= area;
        if (object.is_wall() || area <= (object.is_graded() ? least_graded_share : 0)) continue;
        // Land is a wall, so it has no part in the depth of the water beside it.
        if (bed_ && object.is_land()) {
            land = object.depth.constant;
            continue;
        }
        const Fill fill = fill_at(share.object, share.moment[lane] * (grid_.cell / area));
        counted += area;
        sum.index_squared += area * fill.index_squared;
        sum.damping += area * fill.index_squared * fill.damping;
        sum.attenuation += area * fill.index_squared * fill.attenuation;
        sum.depth += area * fill.depth;
    }
    water = std::max(water, 0.0);
    const bool open = water > 1e-9;
    const double bed = bed_ && (open || (counted == 0 && !land)) ? bed_->at(center) : 0;
    if (counted == 0) return {.depth = open ? bed : land.value_or(bed)};
    return {(sum.index_squared + water) / (counted + water), sum.damping / (sum.index_squared + water),
            sum.attenuation / (sum.index_squared + water), (sum.depth + water * bed) / (counted + water)};
}

MediaMap::Row MediaMap::row(Rect tile, int j) {
    const int first_column = grid_.x.in_tank(tile.x0);
    const int end_column = grid_.x.in_tank(tile.x1 - 1) + 1;
    const std::vector<Share> found = shares(first_column, end_column, grid_.y.in_tank(j));
    Row result;
    for (int i = tile.x0; i < tile.x1; ++i) {
        const Vec2 center = Vec2{grid_.x.in_tank(i) + 0.5, grid_.y.in_tank(j) + 0.5} * grid_.cell;
        result[i - tile.x0] = fill_of(found, grid_.x.in_tank(i) - first_column, center);
    }
    return result;
}

}  // namespace wavetank
