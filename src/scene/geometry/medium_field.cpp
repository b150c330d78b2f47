#include "scene/geometry/medium_field.hpp"

#include <fmt/format.h>

#include "scene/geometry/outline.hpp"

namespace wavetank {

MediumField::MediumField(const Object& object, const Tank& tank, const Folder& folder)
    : base_(tank.is_water() ? object.depth : object.index, tank.is_water() ? "depth" : "index", tank, folder, true),
      grading_(object.grading),
      end_(tank.is_water() ? object.end_depth : object.end_index),
      damping_(object.damping.constant) {
    if (object.mapped) map_.emplace(object, tank);
    if (grading_ == Grading::none) return;
    const Vec2 size = tank.true_size();
    const std::vector<Contour> contours =
        object.invert ? std::vector<Contour>{{{}, {size.x, 0}, size, {0, size.y}}} : outline(object, tank.cell());
    const bool radial = grading_ == Grading::radial;
    const Vec2 axis = direction(radians(radial ? object.angle : object.grading_angle));
    turn_ = {axis.x, -axis.y};
    Box box;  // in the turned axes
    for (const Contour& contour : contours) {
        for (const Vec2 point : contour) box.include(rotated(point, turn_));
    }
    const Vec2 extent = box.high - box.low;
    origin_ = radial ? (box.low + box.high) / 2 : box.low;
    reach_ = radial ? Vec2{2 / extent.x, 2 / extent.y} : Vec2{1 / extent.x, 0};
}

double MediumField::at(Vec2 point) const {
    if (map_) return map_->index_at(point);
    const double base = base_.at(point);
    if (base < min_index || base > max_index) {
        base_.refuse(point, base, fmt::format("from {} to {}", min_index, max_index));
    }
    if (grading_ == Grading::none) return base;
    if (grading_ == Grading::linear) return std::lerp(base, end_, progress(point));
    if (grading_ == Grading::thermal)
        return 1 / std::sqrt(std::lerp(1 / (base * base), 1 / (end_ * end_), progress(point)));
    return std::sqrt(std::lerp(base * base, end_ * end_, progress(point)));
}

double MediumField::depth_at(Vec2 point) const {
    const double base = base_.at(point);
    if (map_) return base / std::pow(map_->index_at(point), 2);
    return grading_ == Grading::none ? base : std::lerp(base, end_, progress(point));
}

double MediumField::progress(Vec2 point) const {
    const Vec2 offset = rotated(point, turn_) - origin_;
    const Vec2 scaled{offset.x * reach_.x, offset.y * reach_.y};
    return grading_ == Grading::radial ? std::min(dot(scaled, scaled), 1.0) : std::clamp(scaled.x, 0.0, 1.0);
}

double MediumField::damping_at(Vec2 point) const {
    return map_ ? map_->damping_at(point) : damping_;
}

}  // namespace wavetank
