#include "editor/readings.hpp"

#include "editor/figure.hpp"
#include "geometry/index_field.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

std::optional<double> wavelengths_between(const Scene& scene, Vec2 from, Vec2 to) {
    auto source = std::ranges::find(scene.sources, scene.view.reference, &Source::name);
    if (source == scene.sources.end()) source = std::ranges::find_if(scene.sources, &Source::has_carrier);
    if (source == scene.sources.end()) return std::nullopt;

    std::array<double, 400> indices{};
    indices.fill(1);
    for (const Object& object : scene.objects) {
        if (object.is_wall()) continue;
        const Figure figure = figure_of(object, scene.tank);
        std::optional<IndexField> field;
        for (std::size_t n = 0; n < indices.size(); ++n) {
            const Vec2 point = from + (to - from) * ((static_cast<double>(n) + 0.5) / indices.size());
            if (!figure.covers(point)) continue;
            if (!object.index.file.empty()) return std::nullopt;
            if (!field) field.emplace(object, scene.tank, scene.folder);
            try {
                indices.at(n) = field->at(point);
            } catch (const InputError&) {
                return std::nullopt;  // a formula need only hold inside the tank
            }
        }
    }
    double sum = 0;
    for (const double index : indices) sum += index;
    return length(to - from) * sum / indices.size() * source->frequency / scene.tank.speed;
}

double angle_of(const Note& protractor) {
    const Vec2 first = protractor.from - protractor.center;
    const Vec2 second = protractor.to - protractor.center;
    return std::atan2(cross(first, second), dot(first, second)) / radians(1);
}

}  // namespace wavetank
