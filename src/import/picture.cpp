#include "import/picture.hpp"

#include <algorithm>

#include "io/image_read.hpp"

namespace wavetank {

Imported import_picture(const std::filesystem::path& path, Convention convention) {
    Scene scene;
    Object picture = picture_object(path, scene.tank);
    picture.convention = convention;
    scene.objects.push_back(picture);
    return {scene};
}

Object picture_object(const std::filesystem::path& path, const Tank& tank) {
    const Image image = read_image(path);
    const Vec2 room = tank.true_size();
    const double pixel = 0.6 * std::min(room.x / image.width, room.y / image.height);
    return {.name = path.stem().string(),
            .shape = Shape::picture,
            .center = room / 2,
            .size = {image.width * pixel, image.height * pixel},
            .file = std::filesystem::absolute(path)};
}

}  // namespace wavetank
