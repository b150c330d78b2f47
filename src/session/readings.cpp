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

std::optional<double> mean_index(const Scene& scene, Vec2 from, Vec2 to) {
    Box box;
    box.include(from);
    box.include(to);
    std::array<double, ruler_samples> indices{};
    indices.fill(1);
    for (const Object& object : traced_objects(scene)) {
        if (object.is_wall() || !may_touch(object, box)) continue;
        const auto steps = winding_steps(object, scene.tank.cell(), from, to - from);
        std::optional<MediumField> field;
        int winding = 0;
        for (std::size_t n = 0; n < ruler_samples; ++n) {
            winding += steps.at(n);
            if ((winding != 0) == object.invert) continue;
            if (!object.index.file.empty()) return std::nullopt;
            if (!field) field.emplace(object, scene.tank, scene.folder);
            indices.at(n) = field->at(from + (to - from) * ((static_cast<double>(n) + 0.5) / ruler_samples));
        }
    }
    return std::accumulate(indices.begin(), indices.end(), 0.0) / ruler_samples;
}

}  // namespace

std::optional<double> wavelengths_between(const Scene& scene, Vec2 from, Vec2 to) {
    auto source = std::ranges::find(scene.sources, scene.view.reference, &Source::name);
    if (source == scene.sources.end()) source = std::ranges::find_if(scene.sources, &Source::has_carrier);
    if (source == scene.sources.end()) return std::nullopt;
    try {
        const std::optional<double> index = mean_index(scene, from, to);
        if (!index) return std::nullopt;
        return length(to - from) * *index / WaveKind(scene).wavelength(source->frequency);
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
