#include "render/object_layers.hpp"

#include <cmath>
#include <cstddef>
#include <utility>

#include "render/pass.hpp"
#include "render/wall_cubes.hpp"
#include "render/wall_distance.hpp"
#include "render/wall_mesh.hpp"
#include "scene/geometry/picture.hpp"

namespace wavetank {
namespace {

/// Averages each column over `radius` rows on either side, and returns the result transposed.
std::vector<unsigned char> blur_and_transpose(const std::vector<unsigned char>& image, int width, int height,
                                              int radius) {
    std::vector<unsigned char> result(image.size());
    std::vector<int> sums(width);
    const auto row = [&](int y) { return &image[static_cast<std::size_t>(std::clamp(y, 0, height - 1)) * width]; };
    const int weight = 65536 / (2 * radius + 1);
    for (int y = -2 * radius - 1; y < height; ++y) {
        const unsigned char* entering = row(y + radius);
        const unsigned char* leaving = row(y - radius - 1);
        for (int x = 0; x < width; ++x) sums[x] += entering[x] - (y < 0 ? 0 : leaving[x]);
        for (int x = 0; x < width && y >= 0; ++x) {
            result[static_cast<std::size_t>(x) * height + y] = static_cast<unsigned char>(sums[x] * weight >> 16);
        }
    }
    return result;
}

/// `texels` has the walls' cover as its alpha.
gl::Texture make_footprint(std::vector<unsigned char> texels, PixelSize size) {
    const auto [width, height] = size;
    std::vector<unsigned char> blurred(texels.size() / 4);
    for (std::size_t i = 0; i < blurred.size(); ++i) blurred[i] = texels[4 * i + 3];
    const int radius = 1 + std::max(width, height) / 128;
    for (int round = 0; round < 2; ++round) {
        blurred =
            blur_and_transpose(blur_and_transpose(blurred, width, height, radius), size.height, size.width, radius);
    }
    for (std::size_t i = 0; i < blurred.size(); ++i) {
        texels[2 * i] = texels[4 * i + 3];
        texels[2 * i + 1] = blurred[i];
    }
    gl::Texture texture("wall footprint");
    texture.resize(width, height, GL_RG8);
    texture.upload(texels);
    return texture;
}

/// What a membrane would need in order to look as this object should in water. The sea bed shows its depth, so a medium
/// is only outlined, or tinted if it is a level plate in a level tank. Land is not painted at all.
Object as_seen_in_water(Object object, const Tank& tank) {
    if (object.material == Material::fixed) object.material = Material::free;
    if (object.is_wall()) return object;
    constexpr double outlined = 1.0001;
    const bool plate = !object.is_graded() && !tank.depth.varies() && tank.depth.constant > 0;
    if (object.is_land()) {
        object.index = {.constant = 1};
        object.damping = {};
        object.color.reset();
    } else {
        object.index = {.constant = plate ? std::sqrt(tank.depth.constant / object.depth.constant) : outlined};
    }
    object.depth = {.constant = 1};
    object.speed = object.density = {};
    object.grading = Grading::none;
    object.mapped = false;
    return object;
}

/// A hidden medium still cuts through the walls under it, so it stays as an eraser.
void hide_invisible(std::vector<Object>& objects) {
    std::erase_if(objects, [](const Object& object) { return !object.visible && object.is_wall(); });
    for (Object& medium : objects) {
        if (medium.visible) continue;
        medium.index = medium.depth = {.constant = 1};
        medium.speed = medium.density = medium.damping = {};
        medium.grading = Grading::none;
        medium.mapped = false;
        medium.color.reset();
    }
}

}  // namespace

void ObjectLayers::update(const Scene& scene) {
    Tank tank{.size = scene.tank.size, .resolution = scene.tank.resolution};
    std::vector<Object> objects = traced_objects(scene);
    const auto has_speed = [](const Object& object) { return !object.speed.is_zero(); };
    if (!scene.tank.is_water() && (scene.tank.wave != WaveType::membrane || std::ranges::any_of(objects, has_speed))) {
        tank.wave = scene.tank.wave;
        tank.speed = scene.tank.speed;
        tank.density = scene.tank.density;
    }
    if (scene.tank.is_water()) {
        for (Object& object : objects) object = as_seen_in_water(std::move(object), scene.tank);
    }
    hide_invisible(objects);
    if (scene_.tank == tank && scene_.objects == objects && scene_.folder == scene.folder) return;
    scene_ = {.tank = tank, .objects = objects, .folder = scene.folder};
    has_walls_ = std::ranges::any_of(objects, &Object::is_wall);
    has_media_ = std::ranges::any_of(objects, is_visible_medium);
    has_tints_ = std::ranges::any_of(
        objects, [](const Object& item) { return !item.is_wall() && (item.absorbs() || item.color); });
    finishes_.clear();
    for (const Object& object : objects) {
        if (object.is_wall()) finishes_.insert(object.finish);
    }
    cubes_.clear();
    paints_.clear();
    footprints_.clear();
    grounds_.clear();
    solids_.clear();
}

const gl::Texture& ObjectLayers::paint(const PaintJob& job) {
    return paints_.get(job, [&] {
        gl::Texture texture("objects");
        texture.resize(job.size.width, job.size.height, GL_RGBA8);
        texture.upload(paint_objects(scene_, job));
        return texture;
    });
}

const gl::Texture& ObjectLayers::footprint(int side, int cubes) {
    if (!has_walls_) side = 1;
    return footprints_.get({side, cubes}, [&] {
        const Vec2 tank = scene_.tank.true_size();
        const PixelSize size = grid_over(tank, side);
        return make_footprint(cubes > 0 ? wall_cube_cover(scene_, grid_over(tank, cubes), size)
                                        : paint_objects(scene_, {.high = tank, .size = size, .media = false}),
                              size);
    });
}

const gl::Texture& ObjectLayers::cubes(int side) {
    return cubes_.get(side, [&] {
        const PixelSize counts = grid_over(scene_.tank.true_size(), side);
        gl::Texture texture("wall cubes");
        texture.resize(counts.width, counts.height, GL_RGBA8);
        texture.upload(wall_cubes(scene_, counts));
        return texture;
    });
}

const gl::Texture& ObjectLayers::ground(int side) {
    return grounds_.get(side, [&] {
        const PixelSize size = grid_over(scene_.tank.true_size(), side);
        gl::Texture texture("wall distances");
        texture.resize(size.width, size.height, GL_RGBA32F);
        texture.upload(wall_distances(scene_, size));
        return texture;
    });
}

void ObjectLayers::draw_walls(int side, Finish finish) {
    const Solids& solids = solids_.get(side, [&] {
        Solids made;
        std::vector<WallVertex> vertices;
        for (const WallRegion& region : trace_walls(scene_, side)) {
            const std::vector<WallVertex> more = wall_triangles({&region, 1}, scene_.tank.true_size());
            auto& range = made.ranges.try_emplace(region.finish, static_cast<GLint>(vertices.size()), 0).first->second;
            range.second += static_cast<GLsizei>(more.size());
            vertices.insert(vertices.end(), more.begin(), more.end());
        }
        made.vertices.upload<WallVertex>(vertices, GL_STATIC_DRAW);
        made.layout.bind();
        lay_out_three_vectors(made.vertices);
        return made;
    });
    const auto found = solids.ranges.find(finish);
    if (found == solids.ranges.end()) return;
    solids.layout.bind();
    glDrawArrays(GL_TRIANGLES, found->second.first, found->second.second);
}

}  // namespace wavetank
