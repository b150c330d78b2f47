// Walls, media, pictures and modes.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>
#include <vector>

#include "io/data_name.hpp"
#include "io/image_read.hpp"
#include "scene/formula.hpp"
#include "scene/geometry/outline.hpp"
#include "scene/import/falstad_draft.hpp"
#include "wavetank/error.hpp"

namespace wavetank::falstad {
namespace {

/// A turned rectangle, in cells. Reversed corners make its size negative.
struct Frame {
    Vec2 center;
    Vec2 size;
    double angle = 0;

    /// (−1, −1) is the first corner, and (1, 1) the second.
    [[nodiscard]] Vec2 at(double x, double y) const {
        return center + rotated({x * size.x / 2, y * size.y / 2}, direction(-angle));
    }
    [[nodiscard]] Vec2 extent() const { return {std::abs(size.x), std::abs(size.y)}; }
    /// The direction in the tank from the first corner's side to the second's.
    [[nodiscard]] double downwards() const { return angle + (size.y < 0 ? pi : -pi) / 2; }
};

Frame read_frame(Record& record, bool of_wall) {
    const Vec2 first = record.point();
    const Vec2 second = record.point();
    Frame frame{(first + second) / 2, second - first, record.number("angle")};
    const double quarters = std::round(frame.angle / (pi / 2));
    if (std::abs(frame.angle - quarters * pi / 2) * length(frame.size) > 0.2) return frame;
    frame.angle = quarters * pi / 2;
    // A wall between two rows of cells would be 2 or 4 of them thick.
    if (of_wall && std::fmod(quarters, 2) != 0 && std::fmod(frame.size.x + frame.size.y, 2) != 0) {
        frame.center = frame.center - Vec2{0.5, 0.5};
    }
    return frame;
}

/// Falstad's walls are 3 cells thick. A free one acts at their outer faces, but a fixed one at their centres.
double wall_cells(const Draft& draft) {
    return draft.header.sound ? 3 : 2.02;
}

Object wall_of(Shape shape, const Draft& draft) {
    return {.shape = shape,
            .thickness = draft.metres(wall_cells(draft)),
            .material = draft.header.sound ? Material::free : Material::fixed};
}

Object framed(Object object, const Frame& frame, const Draft& draft) {
    const Vec2 size{std::max(frame.extent().x, 0.5), std::max(frame.extent().y, 0.5)};
    object.center = draft.place(frame.center);
    object.size = {draft.metres(size.x), draft.metres(size.y)};
    object.radii = {draft.metres(size.x / 2), draft.metres(size.y / 2)};
    object.radius = object.radii.x;
    object.angle = tidy_angle(frame.angle);
    if (object.shape == Shape::ellipse && size.x == size.y) object.shape = Shape::circle;
    return object;
}

/// A shape that is filled to the last cell is meant to go on beyond it.
Frame through_edges(Frame frame, const Draft& draft) {
    if (frame.angle != 0) return frame;
    const double side = draft.header.side;
    const auto beyond = [&](Vec2 corner, double last, double out) {
        return Vec2{corner.x == last ? out : corner.x, corner.y == last ? out : corner.y};
    };
    const Vec2 low = beyond(frame.center - frame.extent() / 2, 0, -1);
    const Vec2 high = beyond(frame.center + frame.extent() / 2, side - 1, side);
    return {(low + high) / 2, high - low};
}

void add_shape(std::string_view kind, const Object& object, Draft& draft) {
    draft.add(kind, object);
    const Tank& tank = draft.scene.tank;
    const Box box = bounds(outline(object, tank.cell()));
    if (!object.moves() && (std::min(box.high.x, box.high.y) < 0 || std::max(box.low.x, box.low.y) > tank.size.x)) {
        draft.warn(fmt::format("the {} lies outside the tank, where it has no effect", kind));
    }
}

/// Falstad's walls end flat at their points, and these are round, so they stop a little short.
Object wall_along(std::vector<Vec2> points, const Draft& draft) {
    const double inset = draft.header.sound ? 1 : 0.8;
    const auto same = [](Vec2 a, Vec2 b) { return length(a - b) < 0.05; };
    points.erase(std::ranges::unique(points, same).begin(), points.end());
    if (points.size() < 2) throw InputError("it has no length");
    const auto pulled = [&](Vec2 end, Vec2 next) {
        return end + (next - end) * std::min(inset / length(next - end), 0.45);
    };
    const Vec2 first = pulled(points.front(), points[1]);
    points.back() = pulled(points.back(), points[points.size() - 2]);
    points.front() = first;
    Object wall = wall_of(Shape::line, draft);
    for (const Vec2 point : points) wall.points.push_back(draft.place(point));
    return wall;
}

/// A fixed wall acts at the centre of its last cell, so an opening whose lips fall between cells is one wider.
double acting_width(double width, double lip, const Draft& draft) {
    return !draft.header.sound && std::abs(std::remainder(lip, 1)) == 0.5 ? width + 1 : width;
}

void read_slits(Record& record, Vec2 from, Vec2 to, Draft& draft) {
    int count = record.whole("number of slits", 0, 10000);
    double width = record.number("width", 0);
    const double gap = record.number("gap", 0);
    const double needed = count * width + (count - 1) * gap;
    if (count == 0 || width == 0) return add_shape("wall", wall_along({from, to}, draft), draft);
    if (needed > length(to - from) - 0.02) return draft.warn("the slits do not fit their barrier, so there is none");
    if (gap == 0) width *= std::exchange(count, 1);
    Object slits = wall_of(Shape::slits, draft);
    slits.from = draft.place(from);
    slits.to = draft.place(to);
    slits.count = count;
    slits.spacing = draft.metres(width + gap);
    const double spare = (length(to - from) - needed) / 2;
    if ((from.x == to.x || from.y == to.y) && (count == 1 || gap > 1) && spare > 1)
        width = acting_width(width, spare, draft);
    // A cell whose centre is on the lip is wall, however the numbers round.
    slits.width = draft.metres(width - std::min(0.02, width / 2));
    add_shape("slits", slits, draft);
}

Object box_of(const Frame& frame, const Draft& draft) {
    Object box = framed(wall_of(Shape::rectangle, draft), frame, draft);
    box.outline = true;
    return box;
}

Object cavity_of(Record& record, const Frame& frame, const Draft& draft) {
    const double opening = record.has_more() ? record.number("opening") : infinity;
    if (opening <= 0) return box_of(frame, draft);
    const double side = frame.extent().x;
    const double lip = std::min(acting_width(opening, (side - opening) / 2, draft) / side, 1.0);
    return wall_along(
        {frame.at(-lip, -1), frame.at(-1, -1), frame.at(-1, 1), frame.at(1, 1), frame.at(1, -1), frame.at(lip, -1)},
        draft);
}

Object ellipse_of(Frame frame, const Draft& draft) {
    // He halves whole numbers, and drops the rest.
    frame.center = {std::trunc(frame.center.x), std::trunc(frame.center.y)};
    frame.size = Vec2{std::trunc(frame.size.x / 2), std::trunc(frame.size.y / 2)} * 2;
    Object ellipse = framed(wall_of(Shape::ellipse, draft), frame, draft);
    ellipse.outline = true;
    return ellipse;
}

Object mirror_of(const Frame& frame, const Draft& draft) {
    const Vec2 size = frame.extent();
    if (size.x == 0 || size.y == 0) return wall_along({frame.at(-1, -1), frame.at(1, 1)}, draft);
    // His parabola is the middle of the wall, and this one is its face, about the same focus.
    const double focal_length = size.x * size.x / (16 * size.y);
    const double inset = std::min(wall_cells(draft), focal_length) / 2;
    const double slope = size.x / (4 * focal_length);
    Object mirror = wall_of(Shape::parabola, draft);
    mirror.center = draft.place(frame.at(0, 1 - 2 * inset / size.y));
    mirror.angle = tidy_angle(frame.downwards() + pi);
    mirror.aperture = draft.metres(std::max(size.x - 2 * inset * slope / std::hypot(1.0, slope), 1.0));
    mirror.focal_length = draft.metres(std::max(focal_length - inset, 0.01));
    return mirror;
}

Object moving_wall_of(Record& record, const Frame& frame, const Draft& draft) {
    const double move = record.number("time to move", 1e-3);
    const double pause = record.number("pause", 0);
    Object wall = wall_along({frame.at(-1, -1), frame.at(1, -1)}, draft);
    wall.travel = draft.offset(frame.at(0, 1) - frame.at(0, -1));
    wall.period = draft.seconds(2 * (move + pause));
    wall.pause = draft.seconds(pause);
    return wall;
}

/// `speed_squared` is relative to open water. The way he takes `loss` off the velocity also quickens the wave.
double index_of(double speed_squared, double loss, Draft& draft) {
    const double index = std::sqrt((1 - loss / 2) / speed_squared);
    const double allowed = std::clamp(index, min_index, max_index);
    if (allowed != index) draft.warn(fmt::format("an index of {:.3g} was changed to {:g}", index, allowed));
    return with_digits(allowed, 5);
}

Object medium_of(Record& record, Shape shape, const Frame& frame, Draft& draft) {
    const bool graded = record.type() == "g";
    const double first = record.number("speed", 0);
    const double second = graded ? record.number("second speed", 0) : first;
    const double loss = shape != Shape::polygon && record.has_more() ? record.number("absorption", 0, 1) : 0;
    if (first == 0 && second == 0) return framed(wall_of(shape, draft), frame, draft);
    Object medium = framed({.shape = shape, .material = Material::medium}, frame, draft);
    medium.index.constant = index_of(first, loss, draft);
    medium.damping.constant = with_digits(loss / (2 - loss) / draft.seconds(1), 4);
    if (second != first) {
        medium.grading = Grading::thermal;
        medium.end_index = index_of(second, loss, draft);
        medium.grading_angle = tidy_angle(frame.downwards());
    }
    return medium;
}

Object lens_of(Record& record, const Frame& frame, Draft& draft) {
    const int chords = 2 * static_cast<int>(std::clamp(std::ceil(std::sqrt(frame.extent().y) * 1.5), 6.0, 32.0));
    Object lens = medium_of(record, Shape::polygon, frame, draft);
    for (int n = 0; n <= chords; ++n) {
        const double x = 2.0 * n / chords - 1;
        lens.points.push_back(draft.place(frame.at(x, 2 * (std::hypot(1.0, x) - 1) / (std::numbers::sqrt2 - 1) - 1)));
    }
    return lens;
}

Object picture_of(Record& record, const Frame& frame, Draft& draft) {
    Object picture = framed(wall_of(Shape::picture, draft), frame, draft);
    picture.file = data_name(record.word("picture"));
    decode_image(data_bytes(picture.file), "the picture");
    if (frame.size.y < 0) picture.angle = tidy_angle(frame.angle + pi);
    if (frame.size.x * frame.size.y < 0) draft.warn("the picture's corners mirror it, but here it is not mirrored");
    return picture;
}

/// A mode with no walls round it is a term of the initial displacement.
void add_bare_mode(const Object& box, Draft& draft) {
    const Vec2 turn = direction(radians(box.angle));
    const auto share = [&](Vec2 axis, double side) {
        const Vec2 slope = axis / std::max(side - box.thickness, draft.header.cell);
        const auto term = [](double factor, char name) {
            return factor == 0 ? "" : fmt::format("{:+.7g}*{}", factor, name);
        };
        return fmt::format("({:.7g}{}{})", 0.5 - dot(slope, box.center), term(slope.x, 'x'), term(slope.y, 'y'));
    };
    const Vec2 along{std::round(turn.x * 1e9) / 1e9, std::round(turn.y * 1e9) / 1e9};
    const std::string across = share(along, box.size.x);
    const std::string up = share({-along.y, along.x}, box.size.y);
    const auto mode = [&](Vec2 count) {
        return fmt::format("{0}({1}*pi*{2})*{0}({3}*pi*{4})", draft.header.sound ? "cos" : "sin", count.x, across,
                           count.y, up);
    };
    std::string& formula = draft.scene.initial.displacement.formula;
    std::string longer = fmt::format("{}{}(abs({}-0.5) < 0.5 && abs({}-0.5) < 0.5 ? {}*({}{}) : 0)", formula,
                                     formula.empty() ? "" : " + ", across, up, box.mode_amplitude, mode(box.mode),
                                     box.second_mode == Vec2{} ? "" : " + " + mode(box.second_mode));
    const Formula checked(longer, Formula::Of::position);
    formula = std::move(longer);
}

void read_mode(Record& record, const Frame& frame, Draft& draft) {
    const int across = record.whole("mode across", 0, 10000);
    const int down = record.whole("mode down", 0, 10000);
    const bool random = record.flag("flag for random modes");
    const bool walled = record.flag("flag for walls");
    Object box = box_of(frame, draft);
    box.mode = {1.0 * across, 1.0 * down};
    // He counts from the top.
    box.mode_amplitude = random || (down % 2 == 0) == draft.header.sound ? 1 : -1;
    std::mt19937 dice(draft.where.line);
    const auto pick = [&](int count) {
        return std::max(static_cast<double>(dice() % std::max(count, 1)), draft.header.sound ? 0.0 : 1.0);
    };
    if (random) box.mode = {pick(across), pick(down)};
    if (random) box.second_mode = {pick(across), pick(down)};
    if (walled) return add_shape("mode", box, draft);
    add_bare_mode(box, draft);
}

void read_framed_wall(Record& record, Draft& draft) {
    const std::string_view type = record.type();
    Frame frame = read_frame(record, true);
    if (type == "b") return add_shape("box", box_of(frame, draft), draft);
    if (type == "c") return add_shape("cavity", cavity_of(record, frame, draft), draft);
    if (type == "e") return add_shape("ellipse", ellipse_of(frame, draft), draft);
    if (type == "p") return add_shape("mirror", mirror_of(frame, draft), draft);
    if (type == "W") return add_shape("wall", moving_wall_of(record, frame, draft), draft);
    if (type == "M") return read_mode(record, frame, draft);
    frame = through_edges(frame, draft);
    frame.size = frame.extent() + Vec2{1, 1} * (wall_cells(draft) - 2);
    add_shape("block", framed(wall_of(Shape::rectangle, draft), frame, draft), draft);
}

void read_filling(Record& record, Draft& draft) {
    const std::string_view type = record.type();
    const Frame frame = read_frame(record, false);
    if (type == "205") return add_shape("picture", picture_of(record, frame, draft), draft);
    if (type == "l") return add_shape("lens", lens_of(record, frame, draft), draft);
    if (type == "g") return add_shape("gradient", medium_of(record, Shape::rectangle, frame, draft), draft);
    if (type == "t") {
        Object prism = medium_of(record, Shape::polygon, frame, draft);
        prism.points = {draft.place(frame.at(-1, -1)), draft.place(frame.at(1, -1)), draft.place(frame.at(-1, 1))};
        return add_shape("prism", prism, draft);
    }
    const Object medium = type == "E" ? medium_of(record, Shape::ellipse, frame, draft)
                                      : medium_of(record, Shape::rectangle, through_edges(frame, draft), draft);
    add_shape(!medium.is_wall() && medium.index.constant == 1 ? "opening" : "medium", medium, draft);
}

}  // namespace

bool read_shape(Record& record, Draft& draft) {
    const std::string_view type = record.type();
    const auto among = [&](std::string_view letters) { return letters.find(type) != std::string_view::npos; };
    if (type == "w" || type == "203") {
        const Vec2 from = record.point();
        const Vec2 to = record.point();
        if (type == "w") add_shape("wall", wall_along({from, to}, draft), draft);
        if (type == "203") read_slits(record, from, to, draft);
    } else if (type == "202" || among("bcepWM")) {
        read_framed_wall(record, draft);
    } else if (type == "205" || among("mEtlg")) {
        read_filling(record, draft);
    } else {
        return false;
    }
    return true;
}

}  // namespace wavetank::falstad
