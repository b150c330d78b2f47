#include "scene/schema/schema.hpp"

namespace wavetank {
namespace {

template <Shape... Shapes>
bool shaped(const Object& object) {
    return ((object.shape == Shapes) || ...);
}

bool is_stroke(const Object& object) {
    return shaped<Shape::line, Shape::slits, Shape::parabola, Shape::arc>(object);
}

/// A picture of channels says for itself what it is made of.
bool has_material(const Object& object) {
    return object.shape != Shape::picture || object.convention != Convention::channels;
}

bool is_medium(const Object& object) {
    return has_material(object) && !object.is_wall();
}

bool reflects(const Object& object) {
    return has_material(object) && object.is_wall() && object.material != Material::absorbing;
}

void drop_speed(Object& medium) {
    medium.speed = {};
}

void drop_index(Object& medium) {
    if (!medium.speed.is_zero()) medium.index = Object{}.index;
}

bool has_grading(const Object& object) {
    return is_medium(object) && object.grading != Grading::none;
}

}  // namespace

// clang-format off
template <>
const Schema<Object>& schema() {
    using enum Shape;
    static const Schema<Object> table{"object", {
        {&Object::name, {.key = "name", .label = "Name", .help = "Its name in keys."}},
        {&Object::shape, {.key = "shape", .label = "Shape", .help = "Which of the keys below it takes.",
            .choices = {"circle", "ellipse", "rectangle", "polygon", "line", "slits", "lens", "parabola", "arc",
                        "picture", "text"},
            .required = true}},
        {&Object::text, {.key = "text", .label = "Text", .help = "What it says. Several lines are centred.",
            .required = true, .used_by = "text"}, shaped<text>},
        {&Object::font, {.key = "font", .label = "Font",
            .help = "A font family of this computer. The built-in one looks the same everywhere.", .used_by = "text"},
            shaped<text>},
        {&Object::bold, {.key = "bold", .label = "Bold", .help = "Takes the font's bold letters.", .used_by = "text"},
            shaped<text>},
        {&Object::height, {.key = "height", .label = "Height", .unit = "m", .help = "The height of a capital letter.",
            .valid = positive, .used_by = "text"}, shaped<text>},
        {&Object::center, {.key = "center", .label = "Centre", .unit = "m",
            .help = "Its centre, or a parabola's vertex.", .valid = any_number, .required = true,
            .used_by = "circle, ellipse, rectangle, lens, parabola, arc, picture, text"},
            shaped<circle, ellipse, rectangle, lens, parabola, arc, picture, text>},
        {&Object::radius, {.key = "radius", .label = "Radius", .unit = "m", .help = "Its radius.",
            .valid = positive, .required = true, .used_by = "circle, arc"}, shaped<circle, arc>},
        {&Object::radii, {.key = "radii", .label = "Radii", .unit = "m", .help = "Along x and y, before it is turned.",
            .valid = positive, .required = true, .used_by = "ellipse"}, shaped<ellipse>},
        {&Object::size, {.key = "size", .label = "Size", .unit = "m", .help = "Width and height, before it is turned.",
            .valid = positive, .required = true, .used_by = "rectangle, picture"}, shaped<rectangle, picture>},
        {&Object::angle, {.key = "angle", .label = "Angle", .unit = "°",
            .help = "Turns it about its centre. At 0 a lens's axis, a parabola's opening and an arc's middle point "
                    "along +x.",
            .valid = any_number, .used_by = "ellipse, rectangle, lens, parabola, arc, picture, text"},
            shaped<ellipse, rectangle, lens, parabola, arc, picture, text>},
        {&Object::points, {.key = "points", .label = "Points", .unit = "m", .help = "Its corners, in order.",
            .valid = any_number, .required = true, .used_by = "polygon, line"}, shaped<polygon, line>},
        {&Object::from, {.key = "from", .label = "From", .unit = "m", .help = "One end of the barrier.",
            .valid = any_number, .required = true, .used_by = "slits"}, shaped<slits>},
        {&Object::to, {.key = "to", .label = "To", .unit = "m", .help = "The other end.",
            .valid = any_number, .required = true, .used_by = "slits"}, shaped<slits>},
        {&Object::count, {.key = "count", .label = "Slits", .help = "How many openings, centred as a group.",
            .valid = {1, 10000}, .slider = {1, 12}, .used_by = "slits"}, shaped<slits>},
        {&Object::width, {.key = "width", .label = "Width", .unit = "m", .help = "The width of each opening.",
            .valid = positive, .used_by = "slits"}, shaped<slits>},
        {&Object::spacing, {.key = "spacing", .label = "Spacing", .unit = "m",
            .help = "From the centre of one opening to the next.", .valid = not_negative, .used_by = "slits"},
            shaped<slits>},
        {&Object::aperture, {.key = "aperture", .label = "Aperture", .unit = "m", .help = "Its width across the axis.",
            .valid = positive, .required = true, .used_by = "lens, parabola"}, shaped<lens, parabola>},
        {&Object::curvatures, {.key = "curvatures", .label = "Curvatures", .unit = "per m",
            .help = "One over the radius of its left and right faces: above 0 convex, 0 flat, below 0 concave.",
            .valid = any_number, .required = true, .used_by = "lens"}, shaped<lens>},
        {&Object::focal_length, {.key = "focal_length", .label = "Focal length", .unit = "m",
            .help = "From the vertex to the focus.", .valid = positive, .required = true, .used_by = "parabola"},
            shaped<parabola>},
        {&Object::sweep, {.key = "sweep", .label = "Sweep", .unit = "°", .help = "The angle that it spans.",
            .valid = {positive.low, 360}, .slider = {5, 360}, .used_by = "arc"}, shaped<arc>},
        {&Object::file, {.key = "file", .label = "File", .help = "A PNG or JPEG file, stretched over its size.",
            .required = true, .used_by = "picture"}, shaped<picture>},
        {&Object::convention, {.key = "convention", .label = "Read as",
            .help = "In a drawing, what is dark is of its material and what is blue is a slower medium. In channels, "
                    "red is the index and blue the damping. In alpha, what is opaque is of its material.",
            .choices = {"drawing", "channels", "alpha"}, .used_by = "picture"}, shaped<picture>},
        {&Object::outline, {.key = "outline", .label = "Outline", .help = "Draws its rim alone.",
            .used_by = "circle, ellipse, rectangle, polygon"}, shaped<circle, ellipse, rectangle, polygon>},
        {&Object::thickness, {.key = "thickness", .label = "Thickness", .unit = "m",
            .help = "The thickness of a stroke, or of a lens where it is thinnest. A wall is at least a cell thick.",
            .valid = positive, .used_by = "line, slits, lens, parabola, arc, outlines"},
            [](const Object& o) { return is_stroke(o) || o.outline || o.shape == lens; }},
        {&Object::invert, {.key = "invert", .label = "Inside out", .help = "Fills the outside instead.",
            .used_by = "all but channels"}, has_material},
        {&Object::material, {.key = "material", .label = "Material",
            .help = "A fixed wall holds u at 0, like the rim of a drum. A free one has no slope across it: it is the "
                    "hard wall for sound and water. An absorbing one swallows what hits it. A medium lets waves "
                    "through at another speed.",
            .choices = {"fixed", "free", "absorbing", "medium"}, .used_by = "all but channels"}, has_material},
        {&Object::absorption, {.key = "absorption", .label = "Absorption",
            .help = "The share of a head-on wave's energy that it swallows.", .valid = {0, 1}, .slider = {0, 1},
            .used_by = "material fixed, free"}, reflects},
        {&Object::index, {.key = "index", .label = "Index",
            .help = "Waves are this many times slower inside. Index 1 erases what lies under it.",
            .valid = {min_index, max_index}, .slider = {0.5, 3}, .used_by = "material medium",
            .wave = all_but_water}, is_medium, drop_speed},
        {&Object::speed, {.key = "speed", .label = "Speed", .unit = "m/s",
            .help = "In place of the index: the speed of waves inside. 0 leaves it to the index.",
            .valid = not_negative, .slider = {0.25, 4}, .logarithmic = true, .zero_is_auto = true,
            .used_by = "material medium", .wave = all_but_water}, is_medium, drop_index},
        {&Object::density, {.key = "density", .label = "Density", .unit = "kg/m³",
            .help = "With the speed, it sets how much of a sound the surface reflects. 0 is the tank's.",
            .valid = not_negative, .slider = {0.1, 20000}, .logarithmic = true, .zero_is_auto = true,
            .used_by = "material medium", .wave = WaveType::sound}, is_medium},
        {&Object::depth, {.key = "depth", .label = "Depth", .unit = "m",
            .help = "The depth of the water over it. At 0 or less it is land.", .valid = any_number,
            .slider = {0, 2}, .used_by = "material medium", .wave = WaveType::water}, is_medium},
        {&Object::grading, {.key = "grading", .label = "Grading",
            .help = "Linear: the index goes evenly to end_index across the object. Radial: its square falls or "
                    "rises as r², from the centre to the rim. Thermal: as linear, but the square of the speed "
                    "goes evenly, as in air that warms. In water the depth goes to end_depth, evenly or as r².",
            .choices = {"none", "linear", "radial", "thermal"}, .used_by = "material medium"}, is_medium},
        {&Object::end_index, {.key = "end_index", .label = "End index", .help = "The index at the far side or the rim.",
            .valid = {min_index, max_index}, .slider = {0.5, 3}, .used_by = "grading linear, radial, thermal",
            .wave = all_but_water}, has_grading},
        {&Object::end_depth, {.key = "end_depth", .label = "End depth", .unit = "m",
            .help = "The depth at the far side or the rim.", .valid = any_number, .slider = {0, 2},
            .used_by = "grading linear, radial, thermal", .wave = WaveType::water}, has_grading},
        {&Object::grading_angle, {.key = "grading_angle", .label = "Grading angle", .unit = "°",
            .help = "The direction in which it goes.", .valid = any_number,
            .used_by = "grading linear, thermal"},
            [](const Object& o) { return is_medium(o) && (o.grading == Grading::linear || o.grading == Grading::thermal); }},
        {&Object::damping, {.key = "damping", .label = "Damping", .unit = "per s", .help = "On top of the tank's.",
            .valid = not_negative, .slider = {0, 20}, .logarithmic = true, .used_by = "material medium"}, is_medium},
        {&Object::color, {.key = "color", .label = "Colour",
            .help = "The colour of a wall, or the tint of a medium. With auto it shows what the object is made of.",
            .valid = {0, 1}}},
        {&Object::finish, {.key = "finish", .label = "Finish",
            .help = "How its surface takes the light. One that glows gives its own.",
            .choices = {"satin", "matt", "gloss", "metal", "glow"}, .used_by = "walls"},
            [](const Object& o) { return has_material(o) && o.is_wall(); }},
        {&Object::visible, {.key = "visible", .label = "Visible",
            .help = "Whether it is drawn. The waves feel it either way."}},
        {&Object::travel, {.key = "travel", .label = "Travel", .unit = "m",
            .help = "It shuttles at a steady speed between its place and that place plus this.", .valid = any_number}},
        {&Object::period, {.key = "period", .label = "Period", .unit = "s",
            .help = "The time of one trip there and back, with both pauses.", .valid = positive, .slider = {1, 60},
            .logarithmic = true, .used_by = "objects that travel"}, [](const Object& o) { return o.moves(); }},
        {&Object::pause, {.key = "pause", .label = "Pause", .unit = "s", .help = "How long it waits at each end.",
            .valid = not_negative, .slider = {0, 10}, .used_by = "objects that travel"},
            [](const Object& o) { return o.moves(); }},
        {&Object::mode_amplitude, {.key = "mode_amplitude", .label = "Mode height", .unit = "m",
            .help = "The box starts with a standing wave of this height in it, at rest.", .valid = any_amplitude,
            .slider = {0, 2}, .used_by = "a rectangular wall with outline or invert", .is_height = true},
            [](const Object& o) { return o.is_box(); }},
        {&Object::mode, {.key = "mode", .label = "Mode",
            .help = "Half waves across its width and its height: sines between fixed walls, and cosines between "
                    "others.",
            .valid = {0, 10000}, .slider = {0, 10}, .used_by = "a box with a mode_amplitude"},
            [](const Object& o) { return o.holds_mode(); }},
        {&Object::second_mode, {.key = "second_mode", .label = "Second mode",
            .help = "Another of the same height, added to it. [0, 0] for none.", .valid = {0, 10000},
            .slider = {0, 10}, .used_by = "a box with a mode_amplitude"},
            [](const Object& o) { return o.holds_mode(); }},
    }};
    return table;
}
// clang-format on

}  // namespace wavetank
