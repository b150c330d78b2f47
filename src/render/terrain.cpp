#include "render/terrain.hpp"

#include <algorithm>
#include <glm/glm.hpp>

#include "render/object_paint.hpp"
#include "render/proportions.hpp"
#include "scene/geometry/picture.hpp"

namespace wavetank {
namespace {

Scene colored_land(const Scene& scene) {
    const auto is_coated = [](const Object& object) { return object.color && object.is_land(); };
    if (!scene.tank.is_water() || std::ranges::none_of(scene.objects, is_coated)) return {};
    Scene coats{.tank = {.size = scene.tank.size, .resolution = scene.tank.resolution},
                .objects = traced_objects(scene)};
    for (Object& object : coats.objects) object.material = is_coated(object) ? Material::free : Material::medium;
    return coats;
}

}  // namespace

void Terrain::update(const std::shared_ptr<const SeaBed>& bed, const Scene& scene) {
    Scene coats = colored_land(scene);
    if (bed == bed_ && tank_ == scene.tank.true_size() && coats.objects == coats_.objects) return;
    coats_ = std::move(coats);
    bed_ = bed;
    tank_ = scene.tank.true_size();
    layers_.clear();
    charts_.clear();
    if (!is_uneven()) return;
    samples_.resize(bed->size().width, bed->size().height, GL_RG32F);
    samples_.upload(bed->texels());
}

void Terrain::bind(Shaders& shaders, bool fine) {
    if (!is_uneven()) return;
    const auto& layers = layers_.get(fine, [&] {
        auto made = std::make_unique<Layers>();
        const double side = std::max(tank_.x, tank_.y);
        const PixelSize size = grid_over(tank_, fine ? 1024 : 512);
        const auto run = [&](Target& target, PixelSize texels, GLenum format, std::string_view stage) {
            target.begin(texels, format);
            const gl::Program& program = shaders.use_pass("terrain.frag", stage);
            program.set("u_extent", glm::vec2(tank_.x / side, tank_.y / side));
            program.set("u_land_height", Proportions::land);
            // Nothing grows in a tank that stands on a table.
            program.set("u_green", side > 1 ? 1.0F : 0.0F);
            shaders.fill();
        };
        samples_.bind(source_unit);
        run(heights_, size, GL_RG32F, has_land() ? "STAGE=0 LAND=1" : "STAGE=0");
        heights_.texture().bind(source_unit);
        run(made->bed, size, GL_RGBA32F, "STAGE=1");
        made->bed.texture().bind(source_unit);
        run(made->land, has_land() ? size : PixelSize{1, 1}, GL_RGBA8, "STAGE=2");
        if (has_land() && !coats_.objects.empty()) {
            gl::Texture coats("colours of land");
            coats.resize(size.width, size.height, GL_RGBA8);
            coats.upload(paint_objects(coats_, {.high = tank_, .size = size, .media = false}));
            coats.bind(source_unit);
            const Blending blending;
            glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);  // the alpha is the foam's
            run(made->land, size, GL_RGBA8, "STAGE=3");
        }
        return made;
    });
    layers->bed.texture().bind(bed_unit);
    layers->land.texture().bind(land_unit);
}

const gl::Texture& Terrain::chart(Shaders& shaders, bool fine, glm::vec4 window, PixelSize size, float line_width,
                                  float ink) {
    const auto draw = [&] {
        bind(shaders, fine);
        auto made = std::make_unique<Target>("chart");
        made->begin(size, GL_RGBA8);
        const gl::Program& program = shaders.use_pass("chart.frag");
        const double interval = bed_->contour_interval();
        program.set("u_window", window);
        program.set("u_pixel",
                    static_cast<float>((window.z - window.x) * tank_.x / std::max(tank_.x, tank_.y) / size.width));
        program.set("u_contours", static_cast<float>(interval > 0 ? bed_->deepest() / interval : 0));
        program.set("u_line_width", line_width);
        program.set("u_step_reach", 2.0F / glm::vec2(bed_->size().width, bed_->size().height));
        program.set("u_ink", ink);
        program.set("u_land_height", Proportions::land);
        shaders.fill();
        return made;
    };
    return charts_.get({fine, window, size, line_width, ink}, draw)->texture();
}

}  // namespace wavetank
