#include "scene/geometry/index_field.hpp"

#include <fmt/format.h>

#include "scene/geometry/outline.hpp"

namespace wavetank {

IndexField::IndexField(const Object& object, const Tank& tank, const Folder& folder)
    : base_(object.index, "index", tank, folder, true),
      grading_(object.grading),
      end_index_(object.end_index),
      damping_(object.damping) {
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

double IndexField::at(Vec2 point) const {
    if (map_) return map_->index_at(point);
    const double base = base_.at(point);
    if (base < min_index || base > max_index) {
        base_.refuse(point, base, fmt::format("from {} to {}", min_index, max_index));
    }
    if (grading_ == Grading::none) return base;
    const Vec2 offset = rotated(point, turn_) - origin_;
    const Vec2 scaled{offset.x * reach_.x, offset.y * reach_.y};
    if (grading_ == Grading::linear) return std::lerp(base, end_index_, std::clamp(scaled.x, 0.0, 1.0));
    if (grading_ == Grading::thermal) {
        return 1 /
               std::sqrt(std::lerp(1 / (base * base), 1 / (end_index_ * end_index_), std::clamp(scaled.x, 0.0, 1.0)));
    }
    return std::sqrt(std::lerp(base * base, end_index_ * end_index_, std::min(dot(scaled, scaled), 1.0)));
}

double IndexField::damping_at(Vec2 point) const {
    return map_ ? map_->damping_at(point) : damping_;
}

}  // namespace wavetank
