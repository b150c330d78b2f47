#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/vec2.hpp"
#include "scene/color.hpp"
#include "scene/distribution.hpp"

namespace wavetank {

enum class Shape { circle, ellipse, rectangle, polygon, line, slits, lens, parabola, arc, picture, text };
enum class Material { fixed, free, absorbing, medium };
enum class Grading { none, linear, radial, thermal };
enum class Convention { drawing, channels, alpha };
enum class Finish { satin, matt, gloss, metal, glow };

struct PictureLayer;

struct Object {
    std::string name;
    Shape shape = Shape::circle;
    Vec2 center;
    double radius = 1;
    Vec2 radii{1, 0.5};
    Vec2 size{1, 1};
    double angle = 0;
    std::vector<Vec2> points;
    Vec2 from;
    Vec2 to;
    int count = 2;
    double width = 0.3;
    double spacing = 1;
    double aperture = 2;
    Vec2 curvatures{0.5, 0.5};
    double focal_length = 1;
    double sweep = 180;
    std::filesystem::path file;  ///< relative to Scene::folder, or a data: name (io/data_name.hpp)
    Convention convention = Convention::drawing;
    std::string text;
    std::string font;  ///< a family of the system's, or empty for the built-in one
    bool bold = false;
    double height = 1;  ///< of a capital
    bool outline = false;
    double thickness = 0.1;
    bool invert = false;
    Material material = Material::fixed;
    double absorption = 0;
    Distribution index{.constant = 1};
    Distribution speed;    ///< in place of the index, unless it is 0
    Distribution density;  ///< 0 for the tank's
    Distribution depth{.constant = 1};
    Grading grading = Grading::none;
    double end_index = 1;
    double end_depth = 0;
    double grading_angle = 0;
    Distribution damping;
    Vec2 travel;
    double period = 10;
    double pause = 0;
    double mode_amplitude = 0;
    Vec2 mode{1, 1};
    Vec2 second_mode;
    std::optional<Color> color;  ///< none for the colour that stands for its material
    Finish finish = Finish::satin;
    bool visible = true;
    std::shared_ptr<const PictureLayer> layer;  ///< not a scene key: set by traced_objects()
    bool mapped = false;                        ///< likewise: the index and damping come from the layer's pixels

    bool operator==(const Object&) const = default;
    /// Copies the keys that only the picture shows.
    void look_like(const Object& other) {
        color = other.color;
        finish = other.finish;
        visible = other.visible;
    }
    /// Whether it is the same object to the waves, however it looks.
    [[nodiscard]] bool acts_like(const Object& other) const {
        if (color == other.color && finish == other.finish && visible == other.visible) return *this == other;
        Object repainted = other;
        repainted.look_like(*this);
        return *this == repainted;
    }
    [[nodiscard]] bool is_wall() const { return material != Material::medium; }
    [[nodiscard]] bool is_box() const { return shape == Shape::rectangle && is_wall() && outline != invert; }
    [[nodiscard]] bool holds_mode() const { return is_box() && mode_amplitude != 0; }
    [[nodiscard]] bool moves() const { return travel != Vec2{}; }
    /// In water: whether it is a medium with no water over any of it.
    [[nodiscard]] bool is_land() const { return !is_wall() && !is_graded() && depth.constant <= 0; }
    [[nodiscard]] bool is_graded() const {
        const bool varies = index.varies() || speed.varies() || density.varies() || depth.varies() || damping.varies();
        return !is_wall() && (varies || grading != Grading::none || mapped);
    }
    /// Of a medium that is not graded, in a tank of that speed.
    [[nodiscard]] double plain_index(double tank_speed) const {
        return speed.constant > 0 ? tank_speed / speed.constant : index.constant;
    }
    [[nodiscard]] bool absorbs() const {
        return is_wall() ? material == Material::absorbing || absorption > 0 : !damping.is_zero();
    }
};

}  // namespace wavetank
