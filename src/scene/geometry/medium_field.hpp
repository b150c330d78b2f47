#pragma once

#include <optional>

#include "scene/geometry/picture_layer.hpp"
#include "scene/sampler.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// The refractive index inside one medium, or in water the depth over it: constant, graded, a formula, a map or a
/// picture.
class MediumField {
public:
    MediumField(const Object& object, const Tank& tank, const Folder& folder);

    /// The index at a point inside the object. Throws an InputError where it is out of range.
    [[nodiscard]] double at(Vec2 point) const;
    /// The depth there, in a tank of water. A picture's slower parts are shallower.
    [[nodiscard]] double depth_at(Vec2 point) const;
    /// The damping there, which only a picture varies.
    [[nodiscard]] double damping_at(Vec2 point) const;
    /// A picture's damping over the tank's speed, which it is proportional to. It is 0 for anything else.
    [[nodiscard]] double attenuation_at(Vec2 point) const { return map_ ? map_->attenuation_at(point) : 0; }

private:
    /// How far the grading has gone, from 0 to 1.
    [[nodiscard]] double progress(Vec2 point) const;

    Sampler base_;
    std::optional<LayerMap> map_;
    Grading grading_;
    double end_;
    double damping_;
    Vec2 turn_;    ///< the unit vector that rotates a point into the grading's own axes
    Vec2 origin_;  ///< where the grading starts, in those axes
    Vec2 reach_;   ///< one over the distances at which it ends
};

}  // namespace wavetank
