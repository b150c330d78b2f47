#pragma once

#include <glm/vec3.hpp>
#include <vector>

namespace wavetank {

enum class RiderKind { boat, cork, duck };

struct ModelVertex {
    glm::vec3 position;
    glm::vec3 normal;  ///< of either side
    glm::vec3 color;   ///< sRGB
};

/// Triangles. x runs from -0.5 to 0.5 towards the front, y lies within the same, and z is 0 at the waterline and
/// stays below `model_top`. A boat's y and z are in beams, and everything else is in lengths.
std::vector<ModelVertex> model_triangles(RiderKind model);

inline constexpr float model_top = 1.2F;

}  // namespace wavetank
