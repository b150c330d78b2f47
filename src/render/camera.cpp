#include "render/camera.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "render/filling.hpp"
#include "render/proportions.hpp"
#include "render/sway.hpp"

namespace wavetank {
namespace {

constexpr double min_zoom = 0.2;
constexpr double max_zoom = 50;
constexpr double min_elevation = 5;
constexpr double max_elevation = 90;
constexpr double eye_distance = 3.7;  // in radii of the tank
constexpr double degrees_per_picture_height = 200;

/// The tangents that the upright cylinder round the tank spans. Unlike the tank's, they do not change as it turns.
Box cylinder_extent(double radius, double elevation, double bottom, double top) {
    const Vec2 tilt = direction(elevation);
    Box extent;
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const Vec2 rim = direction(radians(degrees)) * radius;
        for (const double z : {bottom, top}) {
            const double depth = eye_distance * radius + rim.y * tilt.x - z * tilt.y;
            extent.include(Vec2{rim.x, rim.y * tilt.y + z * tilt.x} / depth);
        }
    }
    return extent;
}

/// Fitted for the default heights of the taller of mesh and cubes, so that changing either does not move the camera.
Lens whole_lens(const View& view, Vec2 tank_size, Vec2 picture_size) {
    View usual{.mode = view.mode == ViewMode::water ? ViewMode::water : ViewMode::cubes};
    usual.water_depth = std::max(usual.water_depth, view.water_depth);
    const Proportions heights(usual);
    const double side = std::max(tank_size.x, tank_size.y);
    const Box extent =
        cylinder_extent(length(tank_size) / 2, radians(view.elevation), heights.base * side, heights.wall * side);
    const Vec2 span = extent.high - extent.low;
    return {0.99 * std::min(picture_size.x / span.x, picture_size.y / span.y), (extent.low.y + extent.high.y) / 2};
}

Lens lens_for(const View& view, Vec2 tank_size, Vec2 picture_size, double distance) {
    const bool fills = view.fit == Fit::fill;
    if (fills && !view.is_outdoors()) return filling_lens(view, tank_size, picture_size, distance);
    // Open water fills any picture, so a tall one is just cut from a wide one.
    if (fills) picture_size.x = std::max(picture_size.x, picture_size.y * 16 / 9);
    const Lens usual = whole_lens(view, tank_size, picture_size);
    const double focal = usual.focal_length / view.perspective;
    if (!view.is_outdoors()) return {focal, usual.shift * view.perspective};
    // There is no slab to centre, and a low camera leaves room for the sky.
    return {focal, 0.08 * picture_size.y / focal * std::cos(radians(view.elevation))};
}

}  // namespace

Camera::Camera(const View& view, Vec2 tank_size, PixelSize size)
    : view_(view), tank_size_(tank_size), size_(std::max(size.width, 1), std::max(size.height, 1)) {
    const Vec2 target = tank_size / 2 + view.pan;
    if (is_flat()) {
        look_down({target.x, target.y, 0});
    } else {
        look_across({target.x, target.y, 0});
    }
    inverse_ = glm::inverse(matrix_);
}

void Camera::look_down(glm::dvec3 target) {
    const auto [whole, filled] = std::minmax({size_.x / tank_size_.x, size_.y / tank_size_.y});
    pixels_per_metre_ = view_.zoom * (view_.fit == Fit::fill ? filled : whole);
    const glm::dvec2 half = size_ / (2 * pixels_per_metre_);
    const double reach = length(tank_size_);
    eye_ = target + glm::dvec3(0, 0, reach);
    matrix_ = glm::ortho(target.x - half.x, target.x + half.x, target.y - half.y, target.y + half.y, -reach, reach);
}

void Camera::look_across(glm::dvec3 target) {
    const double radius = length(tank_size_) / 2;
    const double distance = eye_distance * radius / view_.perspective;
    const Bearing bearing = bearing_of(view_);
    glm::dmat4 pose = glm::translate(glm::dmat4(1), {0, 0, -distance});
    pose = glm::rotate(pose, radians(bearing.elevation) - pi / 2, {1, 0, 0});
    pose = glm::rotate(pose, -radians(bearing.azimuth), {0, 0, 1});
    pose = glm::translate(pose, -target);
    eye_ = glm::inverse(pose)[3];

    const Lens lens = lens_for(view_, tank_size_, {size_.x, size_.y}, distance);
    const double focal = lens.focal_length;
    const double side = std::max(tank_size_.x, tank_size_.y);
    pixels_per_metre_ = view_.zoom * focal / distance;

    // Views find positions from depths, so the near plane is kept as far out as it can be.
    const double reach = radius + length(view_.pan) - Proportions(view_).base * side;
    const double closest = std::max(distance - 1.1 * reach, nearest_plane_share * distance);
    const glm::dvec2 half = size_ * closest / (2 * focal * view_.zoom);
    const double shift = lens.shift * closest / view_.zoom;
    matrix_ = glm::frustum(-half.x, half.x, shift - half.y, shift + half.y, closest, distance + 2 * reach) * pose;
}

std::optional<Pixel> Camera::project(Vec2 point, double z) const {
    const glm::dvec4 clip = matrix_ * glm::dvec4(point.x, point.y, z, 1);
    if (clip.w <= 0) return std::nullopt;
    return Pixel{(1 + clip.x / clip.w) * size_.x / 2, (1 - clip.y / clip.w) * size_.y / 2};
}

glm::dvec3 Camera::unproject(Pixel pixel, double depth) const {
    const glm::dvec4 point =
        inverse_ * glm::dvec4(2 * pixel.x / size_.x - 1, 1 - 2 * pixel.y / size_.y, 2 * depth - 1, 1);
    return glm::dvec3(point) / point.w;
}

std::optional<Vec2> Camera::on_plane(Pixel pixel) const {
    const glm::dvec3 start = unproject(pixel, 0);
    const glm::dvec3 ray = unproject(pixel, 1) - start;
    if (ray.z >= 0) return std::nullopt;
    const glm::dvec3 point = start - ray * (start.z / ray.z);
    return Vec2{point.x, point.y};
}

View Camera::orbited(Pixel from, Pixel to) const {
    View view = view_;
    if (is_flat()) return view;
    const double rate = degrees_per_picture_height / size_.y;
    view.azimuth = std::remainder(view.azimuth - (to.x - from.x) * rate, 360);
    view.elevation = std::clamp(view.elevation + (to.y - from.y) * rate, min_elevation, max_elevation);
    return view;
}

View Camera::panned(Pixel from, Pixel to) const {
    const std::optional<Vec2> held = on_plane(from);
    const std::optional<Vec2> reached = on_plane(to);
    return held && reached ? shifted(*held - *reached) : view_;
}

View Camera::zoomed(Pixel at, double factor) const {
    View view = view_;
    view.zoom = std::clamp(view_.zoom * factor, min_zoom, max_zoom);
    const Camera closer(view, tank_size_, {static_cast<int>(size_.x), static_cast<int>(size_.y)});
    const std::optional<Vec2> before = on_plane(at);
    const std::optional<Vec2> after = closer.on_plane(at);
    return before && after ? closer.shifted(*before - *after) : view;
}

View Camera::shifted(Vec2 offset) const {
    View view = view_;
    view.pan = {std::clamp(view.pan.x + offset.x, -tank_size_.x, tank_size_.x),
                std::clamp(view.pan.y + offset.y, -tank_size_.y, tank_size_.y)};
    return view;
}

}  // namespace wavetank
