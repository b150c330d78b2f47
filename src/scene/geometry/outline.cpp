#include "scene/geometry/outline.hpp"

#include <algorithm>

#include "io/letter_outlines.hpp"
#include "scene/geometry/picture_layer.hpp"

namespace wavetank {
namespace {

/// How far a chord may stray from its curve, in cells.
constexpr double chord_tolerance = 1e-3;
/// A stroke's round joins are small and rarely matter, so they get fewer corners.
constexpr double join_tolerance = 0.02;
/// So do letters, which have many curves.
constexpr double text_tolerance = 0.005;

int chords(double radius, double angle, double tolerance) {
    return static_cast<int>(std::clamp(std::ceil(angle * std::sqrt(radius / (8 * tolerance))), 8.0, 4096.0));
}

Contour ellipse_contour(Vec2 radii, double tolerance) {
    // A multiple of four keeps both mirror symmetries.
    const int count = (chords(std::max(radii.x, radii.y), 2 * pi, tolerance) + 3) / 4 * 4;
    const double step = 2 * pi / count;
    const Vec2 turn = direction(step);
    Vec2 unit{std::sqrt(step / turn.y), 0};  // just outside, so that the polygon has the ellipse's area
    Contour contour(count);
    for (Vec2& point : contour) {
        point = {radii.x * unit.x, radii.y * unit.y};
        unit = rotated(unit, turn);
    }
    return contour;
}

Contour placed(Contour contour, Vec2 center, double degrees) {
    const Vec2 turn = direction(radians(degrees));
    for (Vec2& point : contour) point = center + rotated(point, turn);
    return contour;
}

/// Counter-clockwise, like the joins, so that overlapping pieces add up.
Contour bar(Vec2 from, Vec2 to, double thickness) {
    const Vec2 along = (to - from) / length(to - from);
    const Vec2 side = Vec2{-along.y, along.x} * (thickness / 2);
    return {from - side, to - side, to + side, from + side};
}

std::vector<Contour> stroke(const Contour& path, bool closed, double thickness, double cell) {
    const Contour disc = ellipse_contour({thickness / 2, thickness / 2}, join_tolerance * cell);
    std::vector<Contour> pieces;
    const std::size_t count = path.size();
    for (std::size_t n = 0; n < count; ++n) {
        const Vec2 here = path[n];
        const Vec2 ahead = closed || n + 1 < count ? path[(n + 1) % count] - here : Vec2{};
        const Vec2 behind = closed || n > 0 ? here - path[(n + count - 1) % count] : Vec2{};
        const double lengths = length(ahead) * length(behind);
        if (ahead != Vec2{}) pieces.push_back(bar(here, here + ahead, thickness));
        if (lengths == 0 || dot(ahead, behind) < 0.98 * lengths) {
            pieces.push_back(placed(disc, here, 0));
            continue;
        }
        // A gentle bend leaves only a sliver between two bars.
        const Vec2 after = Vec2{-ahead.y, ahead.x} * (thickness / 2 / length(ahead));
        const Vec2 before = Vec2{-behind.y, behind.x} * (thickness / 2 / length(behind));
        const bool leftwards = cross(behind, ahead) > 0;
        pieces.push_back(leftwards ? Contour{here, here - before, here - after}
                                   : Contour{here, here + after, here + before});
    }
    return pieces;
}

std::vector<Contour> slit_bars(const Object& slits, double thickness, double thinnest) {
    const double span = length(slits.to - slits.from);
    if (span == 0) return {};
    const Vec2 along = (slits.to - slits.from) / span;
    const double first = span / 2 - (slits.count - 1) * slits.spacing / 2;
    std::vector<Contour> bars;
    for (int n = 0; n <= slits.count; ++n) {
        // The outer ends reach a little further, so that a slanted barrier still meets the tank's edge.
        const double from = n == 0 ? -thinnest / 2 : first + (n - 1) * slits.spacing + slits.width / 2;
        const double to = n == slits.count ? span + thinnest / 2 : first + n * slits.spacing - slits.width / 2;
        if (to > from) bars.push_back(bar(slits.from + along * from, slits.from + along * to, thickness));
    }
    return bars;
}

Contour lens_contour(const Object& lens, double thickness, double tolerance) {
    const double half = lens.aperture / 2;
    const auto sag = [](double curvature, double y) {
        return curvature * y * y / (1 + std::sqrt(std::max(0.0, 1 - curvature * curvature * y * y)));
    };
    const double left_sag = sag(lens.curvatures.x, half);
    const double right_sag = sag(lens.curvatures.y, half);
    // The rim is centred on `center`.
    const double rim = thickness + std::max(0.0, -(left_sag + right_sag));
    const int count = chords(half, pi, tolerance);
    Contour contour;
    for (const double side : {1.0, -1.0}) {
        const double curvature = side > 0 ? lens.curvatures.y : lens.curvatures.x;
        for (int n = 0; n <= count; ++n) {
            const double y = -half * std::cos(pi * n / count);
            contour.push_back(Vec2{rim / 2 + sag(curvature, half) - sag(curvature, y), y} * side);
        }
    }
    return contour;
}

/// The middle of the mirror, which lies behind the parabola so that its face is the curve itself.
Contour parabola_path(const Object& mirror, double thickness, double tolerance) {
    const double radius = 2 * mirror.focal_length;
    const int count = chords(radius, mirror.aperture / radius, tolerance);
    Contour path;
    for (int n = 0; n <= count; ++n) {
        const double y = mirror.aperture * (static_cast<double>(n) / count - 0.5);
        const Vec2 outward{-1, y / radius};
        path.push_back(Vec2{y * y / (2 * radius), y} + outward * (thickness / 2 / length(outward)));
    }
    return path;
}

Contour arc_path(const Object& arc, double tolerance) {
    const double sweep = radians(arc.sweep);
    const int count = chords(arc.radius, sweep, tolerance);
    Contour path;
    for (int n = 0; n <= count; ++n) path.push_back(direction(sweep * n / count - sweep / 2) * arc.radius);
    return path;
}

std::vector<Contour> text_contours(const Object& text, double tolerance) {
    const Typeface* face = Typeface::of_family(text.font, text.bold);
    if (face == nullptr) return {};  // check() refuses it
    std::vector<Contour> contours = letter_outlines(text.text, *face, tolerance / text.height);
    for (Contour& contour : contours) {
        for (Vec2& point : contour) point = point * text.height;
        contour = placed(std::move(contour), text.center, text.angle);
    }
    return contours;
}

}  // namespace

std::vector<Contour> outline(const Object& object, double cell) {
    const double tolerance = chord_tolerance * cell;
    const double thinnest = object.is_wall() && !object.invert ? cell : 0;
    const double thickness = std::max(object.thickness, thinnest);
    const auto place = [&](Contour contour) { return placed(std::move(contour), object.center, object.angle); };
    const auto filled = [&](const Contour& rim) {
        return object.outline ? stroke(rim, true, thickness, cell) : std::vector<Contour>{rim};
    };
    switch (object.shape) {
        case Shape::circle: return filled(place(ellipse_contour({object.radius, object.radius}, tolerance)));
        case Shape::ellipse: return filled(place(ellipse_contour(object.radii, tolerance)));
        case Shape::rectangle: {
            const double half = std::max(object.size.x, thinnest) / 2;
            return filled(place(bar({-half, 0}, {half, 0}, std::max(object.size.y, thinnest))));
        }
        case Shape::picture:
            if (object.layer) return layer_outline(object, thinnest);
            return {place(bar({-object.size.x / 2, 0}, {object.size.x / 2, 0}, object.size.y))};
        case Shape::text: return text_contours(object, text_tolerance * cell);
        case Shape::polygon: return filled(object.points);
        case Shape::line: return stroke(object.points, false, thickness, cell);
        case Shape::slits: return slit_bars(object, thickness, thinnest);
        case Shape::lens: return {place(lens_contour(object, thickness, tolerance))};
        case Shape::parabola: return stroke(place(parabola_path(object, thickness, tolerance)), false, thickness, cell);
        case Shape::arc: return stroke(place(arc_path(object, tolerance)), false, thickness, cell);
    }
    return {};
}

Box bounds(const std::vector<Contour>& contours) {
    Box box;
    for (const Contour& contour : contours) {
        for (const Vec2 point : contour) box.include(point);
    }
    return box;
}

}  // namespace wavetank
