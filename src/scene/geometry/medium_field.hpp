#pragma once

#include <optional>

#include "scene/geometry/picture_layer.hpp"
#include "scene/sampler.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// No medium is this many times as dense, as light, as fast or as slow as the tank's own.
inline constexpr double greatest_contrast = 1e6;

/// The refractive index inside one medium, or in water the depth over it, and its density and damping: constant,
/// graded, a formula, a map or a picture.
class MediumField {
public:
    MediumField(const Object& object, const Tank& tank, const Folder& folder);

    /// The index at a point inside the object. Throws an InputError where it is out of range.
    [[nodiscard]] double at(Vec2 point) const;
    /// The depth there, in a tank of water. A picture's slower parts are shallower.
    [[nodiscard]] double depth_at(Vec2 point) const;
    /// The density there, over the tank's.
    [[nodiscard]] double density_at(Vec2 point) const;
    /// The damping there that the object's key gives.
    [[nodiscard]] double rate_at(Vec2 point) const;
    /// That, or a picture's.
    [[nodiscard]] double damping_at(Vec2 point) const;
    /// A picture's damping over the tank's speed, which it is proportional to. It is 0 for anything else.
    [[nodiscard]] double attenuation_at(Vec2 point) const { return map_ ? map_->attenuation_at(point) : 0; }

private:
    /// How far the grading has gone, from 0 to 1.
    [[nodiscard]] double progress(Vec2 point) const;

    [[nodiscard]] double base_index(Vec2 point) const;

    double tank_speed_;  ///< 0 unless the base is a speed
    double tank_density_;
    Sampler base_;
    std::optional<Sampler> density_;
    Sampler damping_;
    std::optional<LayerMap> map_;
    Grading grading_;
    double end_;
    Vec2 turn_;    ///< the unit vector that rotates a point into the grading's own axes
    Vec2 origin_;  ///< where the grading starts, in those axes
    Vec2 reach_;   ///< one over the distances at which it ends
};

}  // namespace wavetank
