#include "geometry/picture.hpp"

namespace wavetank {

std::vector<Object> traced_objects(const Scene& scene) {
    return scene.objects;
}

}  // namespace wavetank
