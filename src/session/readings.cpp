#include "session/readings.hpp"

#include <array>
#include <numeric>

#include "scene/geometry/medium_field.hpp"
#include "scene/geometry/outline.hpp"
#include "scene/geometry/picture.hpp"
#include "scene/wave_kind.hpp"
#include "session/figure.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::size_t ruler_samples = 400;

/// By how much an object's winding number changes just before each sample along a line.
std::array<int, ruler_samples + 1> winding_steps(const Object& object, double cell, Vec2 from, Vec2 along) {
    std::array<int, ruler_samples + 1> steps{};
    for (const Contour& contour : outline(object, cell)) {
        for (std::size_t n = 0; n < contour.size(); ++n) {
            const Vec2 first = contour[n] - from;
            const Vec2 second = contour[(n + 1) % contour.size()] - from;
            const bool rises = cross(along, second) > 0;
            if ((cross(along, first) > 0) == rises) continue;
            const double share = cross(first, second) / (cross(along, second) - cross(along, first));
            steps.at(std::lround(std::clamp(share, 0.0, 1.0) * ruler_samples)) += rises ? 1 : -1;
        }
    }
    return steps;
}

using Samples = std::array<double, ruler_samples>;

/// The index at points along a line, or in water the depth.
std::optional<Samples> medium_along(const Scene& scene, Vec2 from, Vec2 to) {
    Box box;
    box.include(from);
    box.include(to);
    const auto point = [&](std::size_t n) {
        return from + (to - from) * ((static_cast<double>(n) + 0.5) / ruler_samples);
    };
    const bool water = scene.tank.is_water();
    const Sampler open(water ? scene.tank.depth : Distribution{.constant = 1}, "depth", scene.tank, scene.folder, true);
    Samples values{};
    for (std::size_t n = 0; n < ruler_samples; ++n) values.at(n) = open.at(point(n));
    for (const Object& object : traced_objects(scene)) {
        if (object.is_wall() || !may_touch(object, box)) continue;
        const auto steps = winding_steps(object, scene.tank.cell(), from, to - from);
        std::optional<MediumField> field;
        int winding = 0;
        for (std::size_t n = 0; n < ruler_samples; ++n) {
            winding += steps.at(n);
            if ((winding != 0) == object.invert) continue;
            if (!water && !object.index.file.empty()) return std::nullopt;
            if (!field) field.emplace(object, scene.tank, scene.folder);
            values.at(n) = water ? field->depth_at(point(n)) : field->at(point(n));
        }
    }
    return values;
}

std::optional<double> waves_per_metre(const Samples& medium, const Tank& tank, double frequency) {
    const WaveKind kind(tank);
    if (!tank.is_water())
        return std::accumulate(medium.begin(), medium.end(), 0.0) / ruler_samples / kind.wavelength(frequency);
    double sum = 0;
    for (const double depth : medium) {
        if (depth <= 0) return std::nullopt;
        sum += 1 / kind.at_depth(std::min(depth, deepest_cells * tank.cell())).wavelength(frequency);
    }
    return sum / ruler_samples;
}

}  // namespace

std::optional<double> wavelengths_between(const Scene& scene, Vec2 from, Vec2 to) {
    auto source = std::ranges::find(scene.sources, scene.view.reference, &Source::name);
    if (source == scene.sources.end() || source->is_hull())
        source = std::ranges::find_if(scene.sources, &Source::has_carrier);
    if (source == scene.sources.end()) return std::nullopt;
    return wavelengths_between(scene, from, to, source->frequency);
}

std::optional<double> wavelengths_between(const Scene& scene, Vec2 from, Vec2 to, double frequency) {
    try {
        const std::optional<Samples> medium = medium_along(scene, from, to);
        const std::optional<double> density = medium ? waves_per_metre(*medium, scene.tank, frequency) : std::nullopt;
        return density ? std::optional(length(to - from) * *density) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;  // a formula need only hold inside the tank
    }
}

double angle_of(const Note& protractor) {
    const Vec2 first = protractor.from - protractor.center;
    const Vec2 second = protractor.to - protractor.center;
    return std::atan2(cross(first, second), dot(first, second)) / radians(1);
}

}  // namespace wavetank
