#include "render/object_paint.hpp"

#include <cstdint>
#include <cstring>
#include <glm/glm.hpp>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "scene/geometry/medium_field.hpp"
#include "scene/geometry/painting.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Premultiplied sRGB.
using Ink = glm::vec4;

constexpr int lines_per_row = 4;
constexpr int graded_patches = 256;  // across the picture; a formula is too slow to ask at every texel

Ink ink_of(const Color& color, double alpha) {
    return glm::dvec4(color.red, color.green, color.blue, 1) * alpha;
}

Ink over(const Ink& top, const Ink& bottom) {
    return top + bottom * (1 - top.a);
}

/// A slow medium is sea-green glass, a fast one rose, and damping is smoke.
Ink medium_ink(double index, double damping) {
    const Color glass = index >= 1 ? Color{0.42, 0.93, 0.74} : Color{1.0, 0.58, 0.66};
    const Ink tint = ink_of(glass, 0.36 * (1 - std::exp(-2 * std::abs(std::log(index)))));
    return over(ink_of({0.10, 0.10, 0.12}, 0.45 * damping / (damping + 0.5)), tint);
}

/// A wall's outline contrasts with the wall, so that one of the two shows on any colour map.
Ink outline_ink(const Object& object) {
    if (!object.is_wall()) return ink_of({0.72, 0.95, 0.88}, 0.85);
    return object.material == Material::absorbing ? ink_of({0.55, 0.57, 0.60}, 0.9) : ink_of({0.04, 0.05, 0.07}, 0.75);
}

/// Gives the ink of graded media, patch by patch.
class GradedInks {
public:
    explicit GradedInks(const Scene& scene) : scene_(&scene) {}

    Ink at(int object, Vec2 point) {
        const Object& medium = scene_->objects.at(object);
        // The solver reports a bad index. One that is bad only between its cells must not stop the drawing.
        try {
            auto [entry, fresh] = fields_.try_emplace(object);
            if (fresh) entry->second.emplace(medium, scene_->tank, scene_->folder);
            if (!entry->second) return medium_ink(index_, medium.damping.constant);
            index_ = entry->second->at(point);
            return medium_ink(index_, entry->second->damping_at(point));
        } catch (const InputError&) {
            return medium_ink(index_, medium.damping.constant);
        }
    }

private:
    const Scene* scene_;
    std::map<int, std::optional<MediumField>> fields_;
    double index_ = 1;  ///< the latest good one
};

class ObjectPainter {
public:
    ObjectPainter(const Scene& scene, const PaintJob& job)
        : scene_(&scene),
          job_(job),
          width_(job.size.width),
          height_(job.size.height),
          texel_{(job.high.x - job.low.x) / width_, (job.high.y - job.low.y) / height_},
          painting_(scene.objects, thinnest_wall(scene.tank, std::max(texel_.x, texel_.y))),
          graded_(scene),
          patch_side_(1 + std::max(width_ - 1, height_ - 1) / graded_patches),
          patches_(width_ / patch_side_ + 1),
          steps_(width_ + 2, Ink(0)),
          texels_(4 * offset(0, height_)) {}

    std::vector<unsigned char> paint() && {
        const double step = texel_.y / lines_per_row;
        const auto rows = painting_.scan({Lines::Kind::rows, job_.low.y + step / 2, step, height_ * lines_per_row});
        for (int y = 0; y < height_; ++y) {
            for (int line = y * lines_per_row; line < (y + 1) * lines_per_row; ++line) {
                for (const Run& run : rows[line]) add_run(run, line);
            }
            finish_row(y);
        }
        if (job_.line_width > 0) add_outlines(rows);
        return std::move(texels_);
    }

private:
    struct Patch {
        int object = no_object;
        int row = 0;
        Ink ink{};
    };
    struct Dab {
        std::size_t offset;
        int object;
    };

    [[nodiscard]] std::size_t offset(int x, int y) const { return static_cast<std::size_t>(y) * width_ + x; }

    [[nodiscard]] bool shows(const Object& object) const {
        return object.is_wall() ? job_.walls : job_.media && is_visible_medium(object);
    }

    void add_run(const Run& run, int line) {
        const Object& object = scene_->objects[run.object];
        const double from = std::max((run.from - job_.low.x) / texel_.x, 0.0);
        const double to = std::min((run.to - job_.low.x) / texel_.x, static_cast<double>(width_));
        if (from >= to || !shows(object)) return;
        if (!object.is_graded()) {
            if (!object.is_wall() && !job_.tinted) return;
            add_span(from, to,
                     object.is_wall() ? ink_of(wall_color(object.material), 1)
                                      : medium_ink(object.index.constant, object.damping.constant));
            return;
        }
        const int row = line / (lines_per_row * patch_side_);
        for (int column = static_cast<int>(from) / patch_side_; column * patch_side_ < to; ++column) {
            const double left = std::max<double>(from, column * patch_side_);
            const double right = std::min<double>(to, (column + 1) * patch_side_);
            Patch& patch = patches_[column];
            if (patch.object != run.object || patch.row != row) {
                const Vec2 inside{(left + right) / 2 * texel_.x, (line + 0.5) / lines_per_row * texel_.y};
                patch = {run.object, row, graded_.at(run.object, job_.low + inside)};
            }
            add_span(left, right, patch.ink);
        }
    }

    /// A row is kept as the steps from one texel to the next, so that a long span costs no more than a short one.
    void add_span(double from, double to, const Ink& ink) {
        add_step(from, ink * (255.0F / lines_per_row));
        add_step(to, ink * (-255.0F / lines_per_row));
    }

    void add_step(double position, const Ink& change) {
        const int x = static_cast<int>(position);
        const auto late = static_cast<float>(position - x);
        for (const int at : {x, x + 1}) {
            if (steps_[at] == Ink(0)) stepped_.push_back(at);
            steps_[at] += change * (at == x ? 1 - late : late);
        }
    }

    void finish_row(int y) {
        std::ranges::sort(stepped_);
        Ink sum(0.5F);
        int x = 0;
        for (const int next : stepped_) {
            const glm::u8vec4 texel(glm::clamp(sum, 0.0F, 255.0F));
            if (texel.a == 0) x = next;
            for (; x < std::min(next, width_); ++x) std::memcpy(&texels_[4 * offset(x, y)], &texel, 4);
            sum += std::exchange(steps_[next], Ink(0));
        }
        stepped_.clear();
    }

    /// Dabs a round pen wherever a row or a column crosses an object's edge.
    void add_outlines(std::span<const Runs> rows) {
        cover_.resize(offset(0, height_));
        for (std::size_t line = 0; line < rows.size(); line += 2) {
            const double y = (static_cast<double>(line) + 0.5) / lines_per_row;
            for (const Run& run : rows[line]) {
                for (const double x : {run.from, run.to}) dab({(x - job_.low.x) / texel_.x, y}, run.object);
            }
        }
        double x = 0.25;
        for (const Runs& runs :
             painting_.scan({Lines::Kind::columns, job_.low.x + x * texel_.x, texel_.x / 2, 2 * width_})) {
            for (const Run& run : runs) {
                for (const double y : {run.from, run.to}) dab({x, (y - job_.low.y) / texel_.y}, run.object);
            }
            x += 0.5;
        }
        // Under the fills, or a thin wall would be all outline.
        for (const Dab& dab : dabs_) {
            glm::u8vec4 texel;
            std::memcpy(&texel, &texels_[4 * dab.offset], 4);
            const Ink line = outline_ink(scene_->objects[dab.object]) * (static_cast<float>(cover_[dab.offset]) / 255);
            texel = over(Ink(texel) / 255.0F, line) * 255.0F + 0.5F;
            std::memcpy(&texels_[4 * dab.offset], &texel, 4);
        }
    }

    void dab(Vec2 centre, int object) {
        if (centre.x < 0.5 || centre.x > width_ - 0.5 || centre.y < 0.5 || centre.y > height_ - 0.5) return;
        if (!shows(scene_->objects[object])) return;
        const double reach = job_.line_width / 2 + 0.5;
        const double beyond = reach - 0.5;  // texel centres are at halves
        const auto first = [&](double at) { return std::max(0, static_cast<int>(at - beyond)); };
        const auto end = [&](double at, int size) { return std::min(size, static_cast<int>(at + beyond) + 1); };
        for (int y = first(centre.y); y < end(centre.y, height_); ++y) {
            for (int x = first(centre.x); x < end(centre.x, width_); ++x) {
                const double cover = std::clamp(reach - length(Vec2{x + 0.5, y + 0.5} - centre), 0.0, 1.0);
                const auto level = static_cast<std::uint8_t>(255 * cover);
                std::uint8_t& covered = cover_[offset(x, y)];
                if (covered == 0 && level > 0) dabs_.push_back({offset(x, y), object});
                covered = std::max(covered, level);
            }
        }
    }

    const Scene* scene_;
    PaintJob job_;
    int width_;
    int height_;
    Vec2 texel_;
    Painting painting_;
    GradedInks graded_;
    int patch_side_;
    std::vector<Patch> patches_;
    std::vector<Ink> steps_;
    std::vector<int> stepped_;
    std::vector<std::uint8_t> cover_;
    std::vector<Dab> dabs_;
    std::vector<unsigned char> texels_;
};

}  // namespace

std::vector<unsigned char> paint_objects(const Scene& scene, const PaintJob& job) {
    return ObjectPainter(scene, job).paint();
}

bool is_visible_medium(const Object& object) {
    return !object.is_wall() && (object.is_graded() || object.index.constant != 1 || object.absorbs());
}

Color wall_color(Material material) {
    if (material == Material::free) return {0.74, 0.60, 0.40};
    return material == Material::absorbing ? Color{0.20, 0.21, 0.23} : Color{0.70, 0.69, 0.68};
}

double thinnest_wall(const Tank& tank, double texel) {
    return std::max(tank.cell(), 1.5 * texel);
}

}  // namespace wavetank
