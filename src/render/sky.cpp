#include "render/sky.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <glm/glm.hpp>

#include "io/image_read.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

Image read_panorama(const std::filesystem::path& file) {
    Image image = read_image(file);
    if (std::abs(image.width - 2 * image.height) > image.width / 50) {
        throw InputError(
            fmt::format("{} has {}x{} pixels, but a picture of a whole sphere (equirectangular) is twice "
                        "as wide as high",
                        file.string(), image.width, image.height));
    }
    return image;
}

}  // namespace

std::optional<std::string> Sky::update(const Scene& scene, int max_side, bool transparent) {
    const View& view = scene.view;
    Weather weather{.light = view.light, .room = transparent ? Color{0, 0, 0} : view.background};
    std::optional<std::string> failure;
    if (view.is_outdoors()) {
        failure = panorama_.update(scene.folder, view.panorama.file, std::min(max_side, 8192), read_panorama);
        const Kind scenery = view.scenery == Scenery::lake ? Kind::lake : Kind::sea;
        const bool pictured = panorama_.texture() != nullptr;
        weather = {.kind = pictured ? Kind::panorama : scenery,
                   .light = view.light,
                   .clouds = pictured ? 0 : view.clouds,
                   .turn = view.sky_turn,
                   .panorama_edition = panorama_.edition()};
    }
    if (weather != weather_) {
        weather_ = weather;
        ++edition_;
        maps_.clear();
        bound_ = nullptr;
    }
    if (!failure) return std::nullopt;
    return view.panorama.where.describe("cannot show the panorama: " + *failure);
}

glm::vec4 Sky::sun() const {
    constexpr std::array degrees{24.0, 38.0, 4.5, 11.0};
    const Vec2 tilt = direction(radians(degrees.at(static_cast<std::size_t>(weather_.light))));
    const Vec2 level = direction(radians(weather_.turn + 90)) * tilt.x;
    return {level.x, level.y, tilt.y, 1 - glm::smoothstep(0.55, 0.95, weather_.clouds)};
}

const gl::Program& Sky::use(Shaders& shaders, bool backdrop) const {
    if (weather_.kind == Kind::panorama) {
        glBindTexture(GL_TEXTURE_2D, panorama_.texture()->id());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
        panorama_.texture()->bind(sky_unit);
    }
    const gl::Program& program =
        shaders.use_pass("sky.frag", fmt::format("SKY={} LIGHT={} BACKDROP={:d}", static_cast<int>(weather_.kind),
                                                 static_cast<int>(weather_.light), backdrop));
    program.set("u_room", glm::vec3(weather_.room.red, weather_.room.green, weather_.room.blue));
    program.set("u_clouds", static_cast<float>(weather_.clouds));
    program.set("u_sun", sun());
    return program;
}

void Sky::bind(Shaders& shaders, bool fine) {
    const auto& map = maps_.get(fine, [&] {
        auto made = std::make_unique<Target>("sky");
        const bool indoors = weather_.kind == Kind::room;
        const int side = fine && !indoors ? 1024 : 512;
        made->begin({side, side}, indoors ? GL_RGBA8 : GL_RGBA16F);
        use(shaders, false);
        shaders.fill();
        // A room is so smooth that enough texels do as well as filtering, and they are cheaper in software.
        made->texture().set_filter(indoors && !fine ? GL_NEAREST : GL_LINEAR);
        if (!indoors) {
            glGenerateMipmap(GL_TEXTURE_2D);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        }
        return made;
    });
    bound_ = &map->texture();
    bound_->bind(sky_unit);
}

void Sky::draw(Shaders& shaders, const glm::mat3& rays) const {
    use(shaders, true).set("u_rays", rays);
    shaders.fill();
    if (bound_ != nullptr) bound_->bind(sky_unit);
}

}  // namespace wavetank
