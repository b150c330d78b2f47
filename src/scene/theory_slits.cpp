#include <fmt/format.h>

#include <cmath>

#include "scene/theory.hpp"

namespace wavetank {
namespace {

/// How far a point lies from the barrier's line: positive on its right.
double ahead_of(const Object& slits, Vec2 point) {
    return cross(point - slits.from, slits.to - slits.from) / length(slits.to - slits.from);
}

/// The sine of the angle of incidence, in the steps that slits_formula() names.
std::string incidence_formula(const Source& source) {
    const auto of = [&](std::string_view key) { return formula_name("source", source.name, key); };
    if (source.shape != SourceShape::line) {
        return fmt::format("px = cx - {}; py = cy - {};\nincidence = (px*ax + py*ay) / hypot(px, py);\n",
                           of("position.x"), of("position.y"));
    }
    // A line sends waves from both faces, and those from the one that faces the slits count.
    return fmt::format(
        "lx = {2} - {0}; ly = {3} - {1};\n"
        "face = sign((cx - {0})*ly - (cy - {1})*lx); steer = {4}*pi/180;\n"
        "incidence = (face*cos(steer)*(ly*ax - lx*ay) + sin(steer)*(lx*ax + ly*ay)) / hypot(lx, ly);\n",
        of("from.x"), of("from.y"), of("to.x"), of("to.y"), of("steer"));
}

std::string slits_formula(const Object& slits, const Source& source, const Tank& tank) {
    const auto of = [&](std::string_view key) { return formula_name("object", slits.name, key); };
    const bool hard = slits.material == Material::free || (slits.material == Material::fixed && tank.is_water());
    return fmt::format(
        "wavelength = wavelength({0});\n"
        "x0 = {1}; y0 = {2};\nx1 = {3}; y1 = {4};\n"
        "cx = (x0 + x1)/2; cy = (y0 + y1)/2; span = hypot(x1 - x0, y1 - y0);\n"
        "ax = (x1 - x0)/span; ay = (y1 - y0)/span;\n"
        "across = (x - cx)*ax + (y - cy)*ay;\n"
        "ahead = abs((x - cx)*ay - (y - cy)*ax) - {5}/2;\n"
        "{6}"
        "slits({7}, {8}, {9}, wavelength, across, ahead, {10}, incidence{11})",
        formula_name("source", source.name, "frequency"), of("from.x"), of("from.y"), of("to.x"), of("to.y"),
        of("thickness"), incidence_formula(source), of("count"), of("spacing"), of("width"), hard ? 0 : 1,
        source.shape == SourceShape::line ? "" : ", hypot(px, py)");
}

}  // namespace

std::optional<std::string> slits_prediction(const Scene& scene, const Screen& screen) {
    const Object* nearest = nullptr;
    const Source* light = nullptr;
    double least = infinity;
    for (const Object& object : scene.objects) {
        if (object.shape != Shape::slits || !object.is_wall() || object.invert || object.from == object.to) continue;
        const double ahead = ahead_of(object, (screen.from + screen.to) / 2);
        const auto source = std::ranges::find_if(scene.sources, [&](const Source& candidate) {
            const bool tuned = candidate.signal == Signal::sine || candidate.signal == Signal::packet;
            return tuned && !candidate.is_hull() && ahead_of(object, candidate.middle()) * ahead < 0;
        });
        if (source == scene.sources.end() || std::abs(ahead) >= least) continue;
        least = std::abs(ahead);
        nearest = &object;
        light = &*source;
    }
    if (nearest == nullptr) return std::nullopt;
    return slits_formula(*nearest, *light, scene.tank);
}

}  // namespace wavetank
