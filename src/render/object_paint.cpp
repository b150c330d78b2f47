#include "render/object_paint.hpp"

#include <array>
#include <cstdint>
#include <cstring>
#include <glm/glm.hpp>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "scene/geometry/medium_field.hpp"
#include "scene/geometry/painting.hpp"
#include "scene/schema/defaults.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Premultiplied sRGB.
using Ink = glm::vec4;

constexpr int lines_per_row = 4;
constexpr int graded_patches = 256;  // across the picture; a formula is too slow to ask at every texel
constexpr double ribbon_lines = 12;  // in widths of an outline, as is the next
constexpr double dot_pitch_lines = 7;
constexpr float ribbon_strength = 2;
constexpr double own_tint = 0.45;  // the waves must show through a coloured medium

Ink ink_of(const Color& color, double alpha) {
    return glm::dvec4(color.red, color.green, color.blue, 1) * alpha;
}

Ink over(const Ink& top, const Ink& bottom) {
    return top + bottom * (1 - top.a);
}

/// A slow medium is sea-green glass, a fast one rose, and damping is smoke. The density is over the tank's.
Ink medium_ink(double index, double density, double damping) {
    const bool slow = index == 1 ? density <= 1 : index > 1;
    const Color glass = slow ? Color{0.42, 0.93, 0.74} : Color{1.0, 0.58, 0.66};
    const Ink tint = ink_of(glass, 0.36 * (1 - std::exp(-2 * std::abs(std::log(index)) - std::abs(std::log(density)))));
    return over(ink_of({0.10, 0.10, 0.12}, 0.45 * damping / (damping + 0.5)), tint);
}

/// Unlit, a polished wall is known by its sheen, as in a drawing. `up` is 0 at its foot and 1 at its head.
Ink with_sheen(const Ink& ink, Finish finish, double up) {
    const double light = finish == Finish::metal ? 0.5 * std::sin(2 * pi * (1.5 * up + 0.05)) : 0.9 * (up - 0.45);
    return over(light > 0 ? ink_of({1, 1, 1}, light) : ink_of({0, 0, 0}, -light), ink);
}

/// A wall's outline contrasts with the wall, so that one of the two shows on any colour map.
/// A colour that was chosen is left clean.
Ink outline_ink(const Object& object, bool on_paper) {
    if (on_paper) return ink_of({0, 0, 0}, object.is_wall() ? 1 : 0.8);
    if (!object.is_wall() && object.color) return ink_of(*object.color, 1);
    if (object.is_wall() && object.finish == Finish::glow) return ink_of(wall_color(object), 0.6);
    if (object.color) return Ink(0);
    if (!object.is_wall()) return ink_of({0.72, 0.95, 0.88}, 0.85);
    return object.material == Material::absorbing ? ink_of({0.55, 0.57, 0.60}, 0.9) : ink_of({0.04, 0.05, 0.07}, 0.75);
}

/// Gives the ink of media, place by place.
class MediumInks {
public:
    explicit MediumInks(const Scene& scene) : scene_(&scene), second_(TankScale::of(scene.tank).time) {}

    Ink at(int object, Vec2 point) {
        const Object& medium = scene_->objects.at(object);
        const Tank& tank = scene_->tank;
        if (medium.color) return ink_of(*medium.color, own_tint);
        if (!medium.is_graded()) {
            return medium_ink(medium.plain_index(tank.speed),
                              medium.density.is_zero() || !tank.is_sound() ? 1 : medium.density.constant / tank.density,
                              medium.damping.constant * second_);
        }
        // The solver reports a bad value. One that is bad only between its cells must not stop the drawing.
        try {
            auto [entry, fresh] = fields_.try_emplace(object);
            std::optional<MediumField>& field = entry->second;
            if (fresh) field.emplace(medium, tank, scene_->folder);
            if (field)
                last_ = medium_ink(field->at(point), field->density_at(point), field->damping_at(point) * second_);
        } catch (const InputError&) {
            return last_;
        }
        return last_;
    }

private:
    const Scene* scene_;
    double second_;  ///< what stands for a membrane's
    std::map<int, std::optional<MediumField>> fields_;
    Ink last_{};  ///< the latest good one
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
          inks_(scene),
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
        if (job_.media && !job_.tinted) mark_media(rows);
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

    /// A medium of its own colour is filled instead.
    [[nodiscard]] bool is_marked(const Run& run) const {
        const Object& object = scene_->objects[run.object];
        return is_visible_medium(object) && !object.color;
    }

    Ink wall_ink(int object, int line) {
        const Object& wall = scene_->objects[object];
        const Ink ink = ink_of(wall_color(wall), 1);
        if (!job_.sheen || !is_polished(wall.finish)) return ink;
        const auto [entry, fresh] = boxes_.try_emplace(object, Box{{}, scene_->tank.true_size()});
        if (fresh && !wall.invert) entry->second = bounds(outline(wall, scene_->tank.cell()));
        const Box& box = entry->second;
        const double y = job_.low.y + (line + 0.5) / lines_per_row * texel_.y;
        return with_sheen(ink, wall.finish, std::clamp((y - box.low.y) / (box.high.y - box.low.y), 0.0, 1.0));
    }

    void add_run(const Run& run, int line) {
        const Object& object = scene_->objects[run.object];
        const double from = std::max((run.from - job_.low.x) / texel_.x, 0.0);
        const double to = std::min((run.to - job_.low.x) / texel_.x, static_cast<double>(width_));
        if (from >= to || !shows(object)) return;
        if (object.is_wall()) return add_span(from, to, wall_ink(run.object, line));
        if (!job_.tinted && !object.color) return;
        if (!object.is_graded() || object.color) return add_span(from, to, inks_.at(run.object, {}));
        const int row = line / (lines_per_row * patch_side_);
        for (int column = static_cast<int>(from) / patch_side_; column * patch_side_ < to; ++column) {
            const double left = std::max<double>(from, column * patch_side_);
            const double right = std::min<double>(to, (column + 1) * patch_side_);
            Patch& patch = patches_[column];
            if (patch.object != run.object || patch.row != row) {
                const Vec2 inside{(left + right) / 2 * texel_.x, (line + 0.5) / lines_per_row * texel_.y};
                patch = {run.object, row, inks_.at(run.object, job_.low + inside)};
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

    /// Shows media and leaves the waves their own colours: by a ribbon inside each edge, as on a map, and where one is
    /// graded, by dots that grow with the tint.
    void mark_media(std::span<const Runs> rows) {
        if (std::ranges::none_of(scene_->objects, is_visible_medium)) return;
        for (int y = 0; y < height_; ++y) {
            for (const Run& run : rows[y * lines_per_row + lines_per_row / 2]) {
                if (!is_marked(run)) continue;
                add_ribbons(run, y, 0);
                if (!scene_->objects[run.object].is_graded()) continue;
                add_dots(run, y);
                if (y % patch_side_ == 0) find_jumps(run, y);
            }
        }
        int x = 0;
        for (const Runs& runs : painting_.scan({Lines::Kind::columns, job_.low.x + texel_.x / 2, texel_.x, width_})) {
            for (const Run& run : runs) {
                if (is_marked(run)) add_ribbons(run, x, 1);
            }
            ++x;
        }
    }

    /// At both ends of a run along a row (axis 0) or a column.
    void add_ribbons(const Run& run, int line, int axis) {
        const double low = axis == 0 ? job_.low.x : job_.low.y;
        const double texel = axis == 0 ? texel_.x : texel_.y;
        const double count = axis == 0 ? width_ : height_;
        const double from = (run.from - low) / texel;
        const double to = (run.to - low) / texel;
        const double width = ribbon_lines * job_.line_width;
        const auto place = [&](int n) { return axis == 0 ? glm::ivec2(n, line) : glm::ivec2(line, n); };
        for (const double edge : {from, to}) {
            if (edge < 0.5 || edge > count - 0.5) continue;
            const auto first = static_cast<int>(std::lround(std::max({edge - width, from, 0.0})));
            const auto end = static_cast<int>(std::lround(std::min({edge + width, to, count})));
            if (first >= end) continue;
            const Ink ink = ink_at(run.object, place((first + end) / 2)) * ribbon_strength;
            for (int n = first; n < end; ++n)
                darken(place(n), ink * static_cast<float>(std::pow(1 - std::abs(n + 0.5 - edge) / width, 2)));
        }
    }

    void add_dots(const Run& run, int y) {
        const int pitch = std::max(static_cast<int>(dot_pitch_lines * job_.line_width), 4);
        if (y % pitch != pitch / 2) return;
        const int shift = y / pitch % 2 * pitch / 2;
        for (int x = shift; x < width_; x += pitch) {
            const double at = job_.low.x + (x + 0.5) * texel_.x;
            const Ink ink = at > run.from && at < run.to ? ink_at(run.object, {x, y}) : Ink(0);
            if (ink.a == 0) continue;
            const double radius = 2 * job_.line_width * std::min(ink.a, 0.4F) + 0.5;
            const auto reach = static_cast<int>(radius);
            for (int row = std::max(y - reach, 0); row <= std::min(y + reach, height_ - 1); ++row) {
                for (int column = std::max(x - reach, 0); column <= std::min(x + reach, width_ - 1); ++column) {
                    const double cover = std::clamp(radius - std::hypot(column - x, row - y), 0.0, 1.0);
                    darken({column, row}, ink * static_cast<float>(cover * std::min(0.6 / ink.a, 6.0)));
                }
            }
        }
    }

    /// A formula or a map can have edges of its own, such as a lattice of rods.
    void find_jumps(const Run& run, int y) {
        const auto first = static_cast<int>(std::clamp<double>((run.from - job_.low.x) / texel_.x + 1, 0, width_));
        const auto end = static_cast<int>(std::clamp<double>((run.to - job_.low.x) / texel_.x, 0, width_));
        std::array<Ink, 2> left{};
        for (int x = first; x < end; x += patch_side_) {
            const std::array right{ink_at(run.object, {x, y}), ink_at(run.object, {x, y + patch_side_})};
            if (x > first && (jumps(left[0], right[0]) || jumps(left[0], left[1]) || jumps(left[0], right[1])))
                outline_jumps(run.object, {x - patch_side_, y});
            left = right;
        }
    }

    static bool jumps(const Ink& a, const Ink& b) { return glm::distance(a, b) > 0.1F; }

    void outline_jumps(int object, glm::ivec2 corner) {
        const int reach = std::max(static_cast<int>(job_.line_width / 2), 1);
        for (int y = corner.y; y < std::min(corner.y + patch_side_, height_); ++y) {
            for (int x = corner.x; x < corner.x + patch_side_; ++x) {
                if (jumps(ink_at(object, {x - reach, y}), ink_at(object, {x + reach, y})) ||
                    jumps(ink_at(object, {x, y - reach}), ink_at(object, {x, y + reach})))
                    darken({x, y}, outline_ink(scene_->objects[object], job_.on_paper) * 0.6F);
            }
        }
    }

    Ink ink_at(int object, glm::ivec2 texel) {
        return inks_.at(object, job_.low + Vec2{(texel.x + 0.5) * texel_.x, (texel.y + 0.5) * texel_.y});
    }

    /// Of two inks on one texel, the stronger stays.
    void darken(glm::ivec2 place, const Ink& ink) {
        const glm::u8vec4 texel(ink * (255 / std::max(ink.a, 1.0F)));
        unsigned char* old = &texels_[4 * offset(place.x, place.y)];
        if (texel.a > old[3]) std::memcpy(old, &texel, 4);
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
            const Ink line = outline_ink(scene_->objects[dab.object], job_.on_paper) *
                             (static_cast<float>(cover_[dab.offset]) / 255);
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
    MediumInks inks_;
    std::map<int, Box> boxes_;  ///< round the polished walls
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
    const bool differs = object.index.constant != 1 || !object.speed.is_zero() || !object.density.is_zero();
    return !object.is_wall() && (object.is_graded() || differs || object.absorbs() || object.color);
}

Color wall_color(const Object& wall) {
    constexpr Color absorbing{0.20, 0.21, 0.23};
    if (wall.color) return *wall.color;
    if (wall.material == Material::absorbing) return absorbing;
    const Color hard = wall.material == Material::free ? Color{0.74, 0.60, 0.40} : Color{0.70, 0.69, 0.68};
    // The more that a wall absorbs, the more it looks like one that absorbs all.
    const double share = 0.8 * wall.absorption;
    return {std::lerp(hard.red, absorbing.red, share), std::lerp(hard.green, absorbing.green, share),
            std::lerp(hard.blue, absorbing.blue, share)};
}

double thinnest_wall(const Tank& tank, double texel) {
    return std::max(tank.cell(), 1.5 * texel);
}

}  // namespace wavetank
