#include "scene/geometry/medium_field.hpp"

#include <fmt/format.h>

#include "scene/geometry/outline.hpp"

namespace wavetank {
namespace {

Sampler base_of(const Object& object, const Tank& tank, const Folder& folder) {
    if (tank.is_water()) return {object.depth, "depth", tank, folder, true};
    if (object.speed.is_zero()) return {object.index, "index", tank, folder, true};
    return {object.speed, "speed", tank, folder, true};
}

/// A sampler's value, which must be of the order of the tank's own.
double value_near(const Sampler& sampler, Vec2 point, double tanks) {
    const double value = sampler.at(point);
    if (value <= 0) sampler.refuse(point, value, "above 0");
    if (value < tanks / greatest_contrast || value > tanks * greatest_contrast)
        sampler.refuse(point, value, fmt::format("within a millionfold of the tank's, which is {:g}", tanks));
    return value;
}

}  // namespace

MediumField::MediumField(const Object& object, const Tank& tank, const Folder& folder)
    : tank_speed_(object.speed.is_zero() ? 0 : tank.speed),
      tank_density_(tank.density),
      base_(base_of(object, tank, folder)),
      damping_(object.damping, "damping", tank, folder, true),
      grading_(object.grading),
      end_(tank.is_water() ? object.end_depth : object.end_index) {
    if (tank.is_sound() && !object.density.is_zero()) density_.emplace(object.density, "density", tank, folder, true);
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

double MediumField::base_index(Vec2 point) const {
    if (tank_speed_ > 0) return tank_speed_ / value_near(base_, point, tank_speed_);
    const double base = base_.at(point);
    if (base < min_index || base > max_index) {
        base_.refuse(point, base, fmt::format("from {} to {}", min_index, max_index));
    }
    return base;
}

double MediumField::at(Vec2 point) const {
    if (map_) return map_->index_at(point);
    const double base = base_index(point);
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

double MediumField::density_at(Vec2 point) const {
    return density_ ? value_near(*density_, point, tank_density_) / tank_density_ : 1;
}

double MediumField::rate_at(Vec2 point) const {
    const double rate = damping_.at(point);
    if (rate < 0) damping_.refuse(point, rate, "0 or more");
    return rate;
}

double MediumField::damping_at(Vec2 point) const {
    return map_ ? map_->damping_at(point) : rate_at(point);
}

}  // namespace wavetank
