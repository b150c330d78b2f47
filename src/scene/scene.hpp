#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "base/vec2.hpp"
#include "scene/value.hpp"
#include "scene/where.hpp"

// What the user wrote, in metres, seconds and degrees. The initialisers are the format's defaults, so they never
// change. Each field's meaning, unit and range are in its descriptor (schema.hpp).
namespace wavetank {

inline constexpr int scene_format = 1;
inline constexpr int min_grid_side = 8;
inline constexpr int max_grid_side = 16384;
inline constexpr double min_index = 0.25;
inline constexpr double max_index = 10;

enum class Edge { fixed, free, absorbing, periodic };

struct Edges {
    Edge left = Edge::free;
    Edge right = Edge::free;
    Edge bottom = Edge::free;
    Edge top = Edge::free;

    bool operator==(const Edges&) const = default;
    [[nodiscard]] std::array<Edge, 4> all() const { return {left, right, bottom, top}; }
};

struct Tank {
    Vec2 size{10, 10};
    int resolution = 256;
    double speed = 1;
    double damping = 0;
    Edges edges;
    double courant = 0.6;

    bool operator==(const Tank&) const = default;
    [[nodiscard]] double cell() const { return size.x / resolution; }
    [[nodiscard]] int rows() const { return static_cast<int>(std::min(std::round(size.y / cell()), 1e9)); }
    /// The size with the height rounded to whole cells.
    [[nodiscard]] Vec2 true_size() const { return {size.x, rows() * cell()}; }
};

/// sRGB, each part from 0 to 1.
struct Color {
    double red = 0;
    double green = 0;
    double blue = 0;

    bool operator==(const Color&) const = default;
};

enum class ViewMode { mesh, cubes, flat };
enum class Colormap { ocean, ember, balance, orchid, gray };

struct View {
    ViewMode mode = ViewMode::mesh;
    Colormap colormap = Colormap::ocean;
    double range = 0;  ///< the displacement at the ends of the colour map; 0 follows the waves
    double height_scale = 1;
    Color color{0x1c / 255.0, 0x7f / 255.0, 0xb8 / 255.0};
    double colormap_mix = 0.8;  ///< in 3-D: 0 is the material colour alone, 1 the colour map alone
    double smoothness = 0.85;
    double metalness = 0;
    bool shadows = true;
    int cubes = 64;        ///< along the tank's longer side, and at most one a cell
    double azimuth = -25;  ///< 0 looks along +y; larger values move the camera counter-clockwise
    double elevation = 40;
    double zoom = 1;  ///< 1 fits the whole tank
    Vec2 pan;         ///< from the tank's centre to the point that is looked at
    double time_scale = 1;
    double poster_time = 2;

    bool operator==(const View&) const = default;
};

/// A quantity over the tank: a formula in x and y, an array in a file, or else a constant.
struct Distribution {
    double constant = 0;
    std::string formula;
    std::filesystem::path file;  ///< relative to Scene::folder
    Where where;

    bool operator==(const Distribution&) const = default;
    [[nodiscard]] bool varies() const { return !formula.empty() || !file.empty(); }
    [[nodiscard]] bool is_zero() const { return !varies() && constant == 0; }
};

enum class Start { centered, classic };

struct Initial {
    Distribution displacement;
    Distribution velocity;
    Start start = Start::centered;

    bool operator==(const Initial&) const = default;
};

struct Rain {
    double rate = 0;
    double radius = 0.1;
    double amplitude = 0.5;
    int seed = 1;

    bool operator==(const Rain&) const = default;
};

enum class Profile { drop, gaussian };

struct Poke {
    Vec2 position;
    double radius = 0.2;
    double amplitude = 1;
    Profile profile = Profile::drop;
    double time = 0;
    bool keep_level = false;

    bool operator==(const Poke&) const = default;
};

enum class Shape { circle, ellipse, rectangle, polygon, line, slits, lens, parabola, arc };
enum class Material { fixed, free, absorbing, medium };
enum class Grading { none, linear, radial };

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
    bool outline = false;
    double thickness = 0.1;
    bool invert = false;
    Material material = Material::fixed;
    Distribution index{.constant = 1};
    Grading grading = Grading::none;
    double end_index = 1;
    double grading_angle = 0;
    double damping = 0;

    bool operator==(const Object&) const = default;
    [[nodiscard]] bool is_wall() const { return material != Material::medium; }
    [[nodiscard]] bool is_graded() const { return !is_wall() && (index.varies() || grading != Grading::none); }
};

enum class SourceShape { point, line };
enum class Signal { sine, ricker, packet, chirp, formula };
enum class Motion { straight, shuttle, orbit };

struct Source {
    std::string name;
    SourceShape shape = SourceShape::point;
    Vec2 position;
    Vec2 from;
    Vec2 to;
    double taper = 0;
    double steer = 0;
    Signal signal = Signal::sine;
    double frequency = 1;
    double amplitude = 1;
    double phase = 0;
    double cycles = 5;
    double end_frequency = 2;
    double duration = 5;
    std::string formula;
    double start = 0;
    double stop = infinity;
    double repeat = 0;
    Motion motion = Motion::straight;
    Vec2 velocity;
    Vec2 travel{1, 0};
    Vec2 center;
    double period = 10;
    bool clockwise = false;
    Where where;

    bool operator==(const Source&) const = default;
    /// Whether the signal is an envelope on a sine wave, which has a phase to shift.
    [[nodiscard]] bool has_carrier() const { return signal != Signal::ricker && signal != Signal::formula; }
    [[nodiscard]] bool moves() const { return motion != Motion::straight || velocity != Vec2{}; }
};

struct Probe {
    std::string name;
    Vec2 position;

    bool operator==(const Probe&) const = default;
};

struct Change {
    double time = 0;
    std::string key;
    Value value;
    double over = 0;

    bool operator==(const Change&) const = default;
};

struct Scene {
    std::string title;
    std::string description;
    Tank tank;
    View view;
    Initial initial;
    Rain rain;
    std::vector<Object> objects;
    std::vector<Source> sources;
    std::vector<Probe> probes;
    std::vector<Poke> pokes;
    std::vector<Change> changes;
    std::filesystem::path folder;  ///< where the files that the scene names are looked for

    bool operator==(const Scene&) const = default;
};

}  // namespace wavetank
