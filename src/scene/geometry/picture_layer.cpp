#include "scene/geometry/picture_layer.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "scene/wave_kind.hpp"

namespace wavetank {
namespace {

Vec2 pixel_size(const Object& picture) {
    return {picture.size.x / picture.layer->pixels.x, picture.size.y / picture.layer->pixels.y};
}

Vec2 outward_of(Vec2 side) {
    return Vec2{side.y, -side.x} / length(side);
}

/// Lays a strip along each side of `rim` that has less than `thinnest` behind it. `drawn` is the rim in pixels.
void add_strips(const Contour& rim, const Contour& drawn, std::span<const float> depths, double pixel_area,
                double thinnest, std::vector<Contour>& contours) {
    const std::size_t count = rim.size();
    for (std::size_t n = 0; n < count; ++n) {
        const std::size_t next = (n + 1) % count;
        const Vec2 side = rim[next] - rim[n];
        const double depth = depths[n] * pixel_area * length(drawn[next] - drawn[n]) / length(side);
        if (!(depth < 0.95 * thinnest)) continue;
        const Vec2 out = outward_of(side);
        const double extra = (thinnest - depth) / 2;
        Contour strip{rim[n] - out * (depth / 4), rim[n] + out * extra, rim[next] + out * extra};
        const Vec2 following = rim[(n + 2) % count] - rim[next];
        if (cross(side, following) > 0) strip.push_back(rim[next] + outward_of(following) * extra);
        strip.push_back(rim[next] - out * (depth / 4));
        contours.push_back(std::move(strip));
    }
}

}  // namespace

std::vector<Contour> layer_outline(const Object& picture, double thinnest) {
    const PictureLayer& layer = *picture.layer;
    const Vec2 pixel = pixel_size(picture);
    const Vec2 turn = direction(radians(picture.angle));
    std::vector<Contour> contours;
    for (std::size_t n = 0; n < layer.rims.size(); ++n) {
        Contour rim = layer.rims[n];
        Box box;
        for (Vec2& point : rim) {
            point = picture.center + rotated(Vec2{point.x * pixel.x, point.y * pixel.y} - picture.size / 2, turn);
            box.include(point);
        }
        // A speck of dust is no line, and stays as small as it is.
        if (!layer.depths.empty() && length(box.high - box.low) > thinnest) {
            add_strips(rim, layer.rims[n], layer.depths[n], pixel.x * pixel.y, thinnest, contours);
        }
        contours.push_back(std::move(rim));
    }
    return contours;
}

LayerMap::LayerMap(const Object& picture, const Tank& tank)
    : layer_(picture.layer),
      convention_(picture.convention),
      center_(picture.center),
      turn_(direction(-radians(picture.angle))),
      pixel_(pixel_size(picture)),
      steps_per_metre_(1 / (channel_step * std::sqrt(pixel_.x * pixel_.y))),
      speed_(WaveKind(tank).group_speed()) {}

Vec2 LayerMap::pixel_of(Vec2 point) const {
    const Vec2 offset = rotated(point - center_, turn_);
    return Vec2{offset.x / pixel_.x, offset.y / pixel_.y} + layer_->pixels / 2;
}

double LayerMap::index_at(Vec2 point) const {
    const int level = layer_->index_levels.at(pixel_of(point));
    return convention_ == Convention::channels ? channel_index(level) : drawn_index(level);
}

double LayerMap::attenuation_at(Vec2 point) const {
    if (layer_->damping_levels.levels.empty()) return 0;
    // A step keeps 1 - blue / 255 of the velocity, and that is (1 - g) / (1 + g) with g the damping in a step.
    const double blue = layer_->damping_levels.at(pixel_of(point));
    return blue / (510 - blue) * steps_per_metre_;
}

double channel_index(int red) {
    return std::max(red / 100.0, 0.9);
}

double drawn_index(int paleness) {
    return 2 - paleness / 255.0;
}

}  // namespace wavetank
