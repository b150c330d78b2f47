#include "session/tools.hpp"

#include <array>

#include "scene/row.hpp"
#include "scene/schema/defaults.hpp"
#include "scene/wave_kind.hpp"
#include "session/boats.hpp"
#include "session/shallows.hpp"
#include "session/snap.hpp"
#include "session/surfaces.hpp"

namespace wavetank {
namespace {

/// Two digits, as someone would choose a size.
double chosen_size(double metres) {
    const double step = std::pow(10, std::floor(std::log10(metres)) - 1);
    return tidy(std::round(metres / step) * step);
}

/// That of the scene's latest source, or one that suits the tank and its grid.
double usual_frequency(const Scene& scene) {
    for (std::size_t n = scene.sources.size(); n-- > 0;) {
        if (scene.sources[n].has_signal()) return scene.sources[n].frequency;
    }
    constexpr double green = 530e-9;
    const Tank& tank = scene.tank;
    const double side = std::max(tank.size.x, tank.size.y);
    if (tank.is_light() && green >= 12 * tank.cell() && green <= side / 4) return tank.speed / green;
    return chosen_size(WaveKind(scene).frequency(std::max(side / 28, 16 * tank.cell())));
}

/// Light goes by its wavelength.
Source with_usual_signal(Source source, const Scene& scene) {
    source.frequency = usual_frequency(scene);
    source.amplitude = usual_height(scene);
    if (!scene.tank.is_light()) return source;
    source.wavelength = with_digits(scene.tank.speed / source.frequency, 4);
    source.frequency = scene.tank.speed / source.wavelength;
    return source;
}

/// Moves a row as little as brings it into the tank, and closes it up if it is too long for that.
Source fitted_row(Source row, const Tank& tank) {
    const Vec2 size = tank.true_size();
    const Vec2 span = place_in_row(row, row.count - 1) - place_in_row(row, 0);
    const double excess = std::max(std::abs(span.x) / size.x, std::abs(span.y) / size.y);
    if (excess > 1 + 1e-9) row.spacing = chosen_size(0.9 * row.spacing / excess);
    const Item item = row;
    row.position = tidy(row.position + confined_offset({&item, 1}, {}, tank), tank);
    return row;
}

/// A pair, from one end of a drag to the other, or for a click three wavelengths apart.
Source drawn_row(const Path& path, const Scene& scene) {
    const Vec2 from = clamped(path.front(), scene.tank);
    const Vec2 to = clamped(path.back(), scene.tank);
    Source row = with_usual_signal({.name = std::string(info_of(Tool::row).name),
                                    .shape = SourceShape::row,
                                    .position = tidy((from + to) / 2, scene.tank)},
                                   scene);
    row.spacing = from == to ? chosen_size(3 * WaveKind(scene).wavelength(row.frequency)) : tidy(length(to - from));
    row.angle = from == to ? 90 : tidy(std::atan2(to.y - from.y, to.x - from.x) / radians(1));
    return fitted_row(row, scene.tank);
}

/// The drag that a click stands for.
Path usual_drag(Tool tool, Vec2 at, const Tank& tank) {
    const Vec2 size = tank.true_size();
    const double side = round_number(std::min(size.x, size.y) / 10);
    switch (tool) {
        case Tool::slits:
        case Tool::line_source:
        case Tool::probe_line:
        case Tool::screen: return {{at.x, 0}, {at.x, size.y}};
        case Tool::rectangle: return {at - Vec2{side, side}, at + Vec2{side, side}};
        case Tool::text: return {at - Vec2{0, 0.75 * side}, at + Vec2{0, 0.75 * side}};
        case Tool::ellipse: return {at - Vec2{1.5 * side, side}, at + Vec2{1.5 * side, side}};
        case Tool::wall:
        case Tool::lens:
        case Tool::parabola: return {at + Vec2{0, 2 * side}, at - Vec2{0, 2 * side}};
        case Tool::brush:
        case Tool::eraser: return {at, at + Vec2{round_number(tank.cell() / 10), 0}};
        case Tool::circle:
        case Tool::arc: return {at, at + Vec2{side, 0}};
        case Tool::probe_ring: return {at, at + Vec2{3 * side, 0}};
        default: return {at, at + Vec2{2 * side, side}};
    }
}

/// Gives an array about four points to a wavelength, so that it can play a poke's shorter ripples back too.
Probe with_usual_count(Probe array, const Scene& scene) {
    array.count = 1;
    const double wavelengths = probe_spacing(array) / WaveKind(scene).wavelength(usual_frequency(scene));
    array.count = 8 * static_cast<int>(std::clamp(std::ceil(wavelengths / 2), 2.0, 32.0));
    return array;
}

/// The ring shrinks to fit the tank, or close to an edge it moves in.
Probe with_ring(Probe probe, Vec2 center, double radius, const Tank& tank) {
    const double least = round_number(std::min(tank.true_size().x, tank.true_size().y) / 10);
    probe.center = center;
    probe.radius = std::min(chosen_size(radius), std::max(room_round(center, tank), least));
    const Item item = probe;
    probe.center = tidy(center + confined_offset({&item, 1}, {}, tank), tank);
    return probe;
}

Probe drawn_array(Tool tool, const Path& drag, const Scene& scene) {
    Probe array{.name = std::string(info_of(tool).name),
                .shape = tool == Tool::probe_ring ? ProbeShape::ring : ProbeShape::line,
                .from = clamped(drag.front(), scene.tank),
                .to = clamped(drag.back(), scene.tank)};
    if (tool == Tool::probe_ring) array = with_ring(array, array.from, length(drag.back() - drag.front()), scene.tank);
    return normalized(with_usual_count(array, scene));
}

Object drawn_object(Tool tool, const Path& path, const Pen& pen, const Scene& scene) {
    const Vec2 from = path.front();
    const Vec2 to = path.back();
    const double span = length(to - from);
    const double heading = std::atan2(to.y - from.y, to.x - from.x) / radians(1);
    const auto whole_degrees = [](double degrees) { return std::round(std::remainder(degrees, 360)) + 0.0; };
    const Vec2 box{tidy(std::abs(to.x - from.x)), tidy(std::abs(to.y - from.y))};
    Object object{.name = std::string(info_of(tool).name),
                  .center = tidy((from + to) / 2, scene.tank),
                  .points = path,
                  .thickness = pen.thickness,
                  .material = pen.material,
                  .index = {.constant = pen.index}};
    const bool water = scene.tank.is_water();
    if (water) {
        object.index = Object{}.index;
        object.depth = {.constant = pen.land && tool != Tool::lens ? 0 : pen.depth};
    }
    switch (tool) {
        case Tool::rectangle:
            object.shape = Shape::rectangle;
            object.size = box;
            break;
        case Tool::ellipse:
            object.shape = Shape::ellipse;
            object.radii = box / 2;
            break;
        case Tool::circle:
        case Tool::arc:
            object.shape = tool == Tool::arc ? Shape::arc : Shape::circle;
            object.center = from;
            object.radius = chosen_size(span);
            object.angle = whole_degrees(heading);
            break;
        case Tool::polygon: object.shape = Shape::polygon; break;
        case Tool::text:
            object.shape = Shape::text;
            object.text = "Text";
            object.height = chosen_size(std::max(box.y, box.x / 3));
            break;
        case Tool::slits: {
            const double wavelength = WaveKind(scene).wavelength(usual_frequency(scene));
            object.shape = Shape::slits;
            object.from = from;
            object.to = to;
            object.spacing = chosen_size(std::min(3.5 * wavelength, span / 3));
            object.width = chosen_size(object.spacing / 4);
            break;
        }
        case Tool::lens:
        case Tool::parabola:
            object.shape = tool == Tool::lens ? Shape::lens : Shape::parabola;
            object.aperture = chosen_size(span);
            object.angle = whole_degrees(heading + 90);
            object.curvatures = Vec2{1, 1} * chosen_size(1 / span);
            object.focal_length = chosen_size(span / 3);
            if (tool == Tool::lens) object.material = Material::medium;
            break;
        case Tool::eraser:
            object.material = Material::medium;
            object.index.constant = 1;
            if (water) object.depth = scene.tank.depth;
            object.thickness = pen.eraser;
            [[fallthrough]];
        default: object.shape = Shape::line;
    }
    return normalized(object);
}

Note drawn_note(Tool tool, const Path& path, const Scene& scene) {
    Note note{
        .name = std::string(info_of(tool).name), .position = path.front(), .from = path.front(), .to = path.back()};
    if (tool == Tool::label) note.text = "Label";
    if (tool == Tool::arrow) note.shape = NoteShape::arrow;
    if (tool == Tool::ruler) note.shape = NoteShape::ruler;
    if (tool == Tool::paths) note.shape = NoteShape::paths;
    if (tool == Tool::protractor) {
        note.shape = NoteShape::protractor;
        note.center = path.front();
        // Along the normal of a surface, or else the x axis, unless the two arms would then look like one line.
        const Vec2 arm = note.to - note.center;
        const bool level = std::abs(arm.y) < 0.2 * std::abs(arm.x);
        const Vec2 way = normal_at(scene, note.center, note.to).value_or(level ? Vec2{0, 1} : Vec2{1, 0});
        note.from = tidy(note.center + way * chosen_size(length(arm)), scene.tank);
    }
    return normalized(note);
}

/// Gives `after` the geometry of its new shape, where `before` was.
void refit(const Object& before, Object& after, const Scene& scene) {
    const Pen pen = Pen::suiting(scene);
    if (before.is_wall() && !after.is_wall()) {
        const bool water = scene.tank.is_water();
        (water ? after.depth : after.index) = {.constant = water ? pen.depth : pen.index};
    }
    if (before.shape == after.shape) return;
    const Box box = figure_of(before, scene.tank).box();
    const Vec2 middle = tidy((box.low + box.high) / 2, scene.tank);
    const double half = chosen_size(std::max(box.high.x - box.low.x, box.high.y - box.low.y) / 2);
    const Object slits = drawn_object(Tool::slits, {middle - Vec2{0, half}, middle + Vec2{0, half}}, pen, scene);
    after.center = middle;
    after.radius = half;
    after.radii = {half, tidy(0.6 * half)};
    after.size = after.radii * 2;
    after.from = slits.from;
    after.to = slits.to;
    after.width = slits.width;
    after.spacing = slits.spacing;
    after.aperture = 2 * half;
    after.curvatures = Vec2{1, 1} * chosen_size(0.5 / half);
    after.focal_length = half;
    after.text = "Text";
    after.height = chosen_size(0.6 * half);
    if (!schema<Object>().find("thickness")->applies(before)) after.thickness = pen.thickness;
    if (after.points.size() < 3)
        after.points = {middle + Vec2{-half, -half}, middle + Vec2{half, -half}, middle + Vec2{0, half}};
}

void refit(const Source& before, Source& after, const Scene& scene) {
    const Path ends = anchors_of(before);
    const Vec2 middle = (ends.front() + ends.back()) / 2;
    const double side = round_number(scene.tank.size.y / 10);
    if (before.shape != after.shape) {
        after.position = middle;
        after.text = "Text";
        after.height = side;
        after.from = clamped(middle - Vec2{0, side}, scene.tank);
        after.to = clamped(middle + Vec2{0, side}, scene.tank);
    }
    if (before.is_stamp() && after.has_signal()) after.frequency = usual_frequency(scene);
    if (before.is_hull() != after.is_hull()) {
        const Source boat = new_boat(middle, scene);
        after.size = boat.size;
        after.draft = boat.draft;
        after.frequency = usual_frequency(scene);
        after.amplitude = usual_height(scene);
    }
    if (after.is_row() && !before.is_row())
        after.spacing = chosen_size(3 * WaveKind(scene).wavelength(after.frequency));
    if (after.is_row() && (!before.is_row() || after.count != before.count)) after = fitted_row(after, scene.tank);
    if (after.signal == Signal::formula && after.formula.empty()) {
        after.formula = "sin(2*pi*" + Value::of(after.frequency).describe() + "*t)";
    }
    if (before.motion != after.motion) {
        after.center = middle + Vec2{side, 0};
        after.travel = {2 * side, 0};
        after.period = chosen_size(WaveKind(scene).time_to_cross(12 * side));
    }
}

void refit(const Probe& before, Probe& after, const Scene& scene) {
    if (before.shape == after.shape) return;
    const Box box = figure_of(before, scene.tank).box();
    const Vec2 middle = tidy((box.low + box.high) / 2, scene.tank);
    const double half = before.is_array() ? std::max(box.high.x - box.low.x, box.high.y - box.low.y) / 2
                                          : round_number(scene.tank.size.y / 5);
    after.position = middle;
    after.from = clamped(tidy(middle - Vec2{0, half}, scene.tank), scene.tank);
    after.to = clamped(tidy(middle + Vec2{0, half}, scene.tank), scene.tank);
    if (after.shape == ProbeShape::ring) after = with_ring(after, middle, half, scene.tank);
    if (!before.is_array()) after = with_usual_count(after, scene);
}

void refit(const Note& before, Note& after, const Scene& scene) {
    if (before.shape == after.shape) return;
    const Path ends = anchors_of(before);
    const double side = round_number(scene.tank.size.y / 10);
    after.position = after.from = ends.front();
    after.to = ends.size() > 1 ? ends.back() : ends.front() + Vec2{side, side};
    after.center = after.from - Vec2{side, 0};
    if (after.shape == NoteShape::label && after.text.empty()) after.text = "Label";
}

}  // namespace

std::span<const ToolInfo> all_tools() {
    static constexpr auto table = std::to_array<ToolInfo>({
        {Tool::poke, "poke", "Poke", 'P', "Click or drag to make waves", true},
        {Tool::select, "select", "Select", 'V', "Click to select and drag to move. Shift adds to the selection", true},
        {Tool::wall, "wall", "Wall", 'W', "Drag from one end to the other. Shift keeps it straight", true},
        {Tool::slits, "slits", "Slits", 'I', "Click for a barrier across the tank, or drag one out"},
        {Tool::rectangle, "rectangle", "Rectangle", 'Q', "Drag from corner to corner"},
        {Tool::circle, "circle", "Circle", 'C', "Drag from the centre outwards"},
        {Tool::ellipse, "ellipse", "Ellipse", 0, "Drag from corner to corner"},
        {Tool::polygon, "polygon", "Polygon", 'Y', "Click each corner, and then the first one again"},
        {Tool::text, "text", "Text", 0,
         "Click, or drag out its height, and type. It can be a wall, a source or a stamp"},
        {Tool::lens, "lens", "Lens", 0, "Drag across its aperture"},
        {Tool::parabola, "mirror", "Parabola", 0, "Drag across its aperture"},
        {Tool::arc, "arc", "Arc", 0, "Drag from the centre to the middle of the arc"},
        {Tool::brush, "stroke", "Brush", 'B', "Draw freehand", true},
        {Tool::eraser, "eraser", "Eraser", 'E', "Rub out parts of walls and media, or whole items", true},
        {Tool::source, "source", "Point source", 'S', "Click to place a source of rings", true},
        {Tool::line_source, "wave", "Line source", 'L', "Click for plane waves across the tank, or drag a line"},
        {Tool::row, "row", "Row of sources", 'U', "Click for a pair, or drag from one source to the other"},
        {Tool::boat, "boat", "Boat", 'H', "Drag to steer the boat. Shift launches another", true},
        {Tool::floater, "float", "Float", 'F', "Click to put a duck or a cork on the waves", true},
        {Tool::probe, "probe", "Probe", 'O', "Click to plot the wave at a point", true},
        {Tool::screen, "screen", "Screen", 'N', "Click for a screen across the tank, or drag a line"},
        {Tool::probe_line, "line", "Line of probes", 0, "Click for a line across the tank, or drag one out"},
        {Tool::probe_ring, "ring", "Ring of probes", 0,
         "Drag from the centre outwards. It can play back what it hears, reversed"},
        {Tool::ruler, "ruler", "Ruler", 'M', "Drag to measure in metres and wavelengths"},
        {Tool::protractor, "protractor", "Protractor", 0,
         "Drag from the corner along one arm. On a surface it shows the normal"},
        {Tool::paths, "paths", "Path difference", 0, "Click to compare the ways from two sources or slits to a point"},
        {Tool::label, "label", "Label", 'T', "Click to place text"},
        {Tool::arrow, "arrow", "Arrow", 'A', "Drag from its tail to its head"},
    });
    return table;
}

const ToolInfo& info_of(Tool tool) {
    return all_tools()[static_cast<std::size_t>(tool)];
}

bool suits(Tool tool, const Tank& tank) {
    return (tool != Tool::boat && tool != Tool::floater) || !(tank.is_sound() || tank.is_light());
}

Pen Pen::suiting(const Scene& scene) {
    const Tank& tank = scene.tank;
    const double thickness = round_number(std::max(tank.size.x, tank.size.y) / 110);
    Pen pen{.thickness = thickness, .eraser = tidy(3 * thickness)};
    pen.material = defaults_in<Object>(tank).material;
    if (!tank.is_water()) return pen;
    pen.depth = chosen_size(Shallows(scene, WaveKind(scene).wavelength(usual_frequency(scene))).depth_for(pen.index));
    return pen;
}

const Schema<Pen>& pen_schema() {
    static const Schema<Pen> table{"pen",
                                   {
                                       {&Pen::material, schema<Object>().find("material")->info},
                                       {&Pen::index, schema<Object>().find("index")->info},
                                       {&Pen::depth,
                                        {.key = "depth",
                                         .label = "Depth",
                                         .unit = "m",
                                         .help = "Of the water over what is drawn. Waves are slower and shorter there.",
                                         .valid = positive,
                                         .slider = {0, 2}}},
                                       {&Pen::floater, schema<Float>().find("shape")->info},
                                       {&Pen::thickness,
                                        {.key = "thickness",
                                         .label = "Thickness",
                                         .unit = "m",
                                         .help = "Of new walls and strokes.",
                                         .valid = positive,
                                         .slider = {0.02, 2},
                                         .logarithmic = true}},
                                       {&Pen::eraser,
                                        {.key = "eraser",
                                         .label = "Width",
                                         .unit = "m",
                                         .help = "The width of what is rubbed out.",
                                         .valid = positive,
                                         .slider = {0.05, 5},
                                         .logarithmic = true}},
                                   }};
    return table;
}

Item drawn(Tool tool, const Path& path, const Pen& pen, const Scene& scene) {
    const std::string name(info_of(tool).name);
    const Tank& tank = scene.tank;
    if (tool == Tool::probe) return Probe{.name = name, .position = clamped(path.back(), tank)};
    if (tool == Tool::label || tool == Tool::paths) return drawn_note(tool, {path.back()}, scene);
    if (tool == Tool::row) return drawn_row(path, scene);
    if (tool == Tool::boat) return new_boat(clamped(path.front(), tank), scene);
    if (tool == Tool::floater) return Float{.name = name, .shape = pen.floater, .position = clamped(path.back(), tank)};
    if (tool == Tool::source) {
        return with_usual_signal({.name = name, .position = clamped(path.back(), tank)}, scene);
    }
    Path drag = path;
    if (path.size() == 1) {
        drag = usual_drag(tool, path.front(), tank);
        for (Vec2& point : drag) point = tidy(point, tank);
    }
    const Vec2 from = clamped(drag.front(), tank);
    const Vec2 to = clamped(drag.back(), tank);
    if (tool == Tool::probe_line || tool == Tool::probe_ring) return drawn_array(tool, drag, scene);
    if (tool == Tool::screen) return Screen{.name = name, .from = from, .to = to};
    if (tool == Tool::line_source) {
        return with_usual_signal({.name = name, .shape = SourceShape::line, .from = from, .to = to}, scene);
    }
    if (tool >= Tool::ruler) return drawn_note(tool, drag, scene);
    return drawn_object(tool, tool == Tool::slits ? Path{from, to} : drag, pen, scene);
}

Item with_key(const Item& item, std::string_view key, const Value& value, const Scene& scene) {
    const auto change = [&]<class T>(const T& before) {
        T after = before;
        schema<T>().of({.key = std::string(key)}).set(after, value, scene.tank.wave);
        start_new_keys(before, after, scene.tank);
        if constexpr (std::is_same_v<T, Source>) {
            if (after.wavelength > 0) after.frequency = WaveKind(scene.tank).frequency(after.wavelength);
        }
        if constexpr (requires { refit(before, after, scene); }) refit(before, after, scene);
        return Item(normalized(std::move(after)));
    };
    return std::visit(change, item);
}

}  // namespace wavetank
