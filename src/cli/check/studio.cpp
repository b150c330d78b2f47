#include "cli/check/studio.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <glm/glm.hpp>

#include "cli/check/checks.hpp"

namespace wavetank {
namespace {

constexpr PixelSize photo_size{256, 192};

double gray_of(glm::dvec4 color) {
    return (color.r + color.g + color.b) / 3;
}

template <class Value>
auto mean_over(Rect pixels, Value value) {
    decltype(value(Pixel{})) sum(0);
    for_each_cell(pixels, [&](int x, int y) { sum += value(Pixel{x + 0.5, y + 0.5}); });
    return sum / static_cast<double>(pixels.area());
}

constexpr Rect whole_photo{0, 0, photo_size.width, photo_size.height};

Rect pixels_round(Pixel pixel) {
    const auto x = static_cast<int>(pixel.x);
    const auto y = static_cast<int>(pixel.y);
    return Rect{x, y, x + 1, y + 1}.grown(3).clipped(whole_photo);
}

double difference_over(Rect pixels, const Photo& a, const Photo& b) {
    return mean_over(pixels, [&](Pixel pixel) { return gray_of(glm::abs(a.at(pixel) - b.at(pixel))); });
}

}  // namespace

glm::dvec4 Photo::at(Pixel pixel) const {
    const std::size_t n = 4 * (static_cast<std::size_t>(pixel.y) * image.width + static_cast<std::size_t>(pixel.x));
    return {image.rgba.at(n), image.rgba.at(n + 1), image.rgba.at(n + 2), image.rgba.at(n + 3)};
}

glm::dvec4 Photo::around(Vec2 point) const {
    return mean_over(pixels_round(pixel_of(point)), [&](Pixel pixel) { return at(pixel); });
}

double Photo::brightness(Vec2 point) const {
    return gray_of(around(point));
}

double Photo::difference(const Photo& other, Vec2 point) const {
    return difference_over(pixels_round(pixel_of(point)), *this, other);
}

double Photo::difference(const Photo& other) const {
    return difference_over(whole_photo, *this, other);
}

double Photo::share_darker(const Photo& other) const {
    constexpr double clearly = 8;
    return mean_over(whole_photo,
                     [&](Pixel pixel) { return gray_of(other.at(pixel) - at(pixel)) > clearly ? 1.0 : 0.0; });
}

Photo Studio::shoot(ShownSimulation& simulation, bool transparent) {
    const auto levels = Quality::levels();
    const Scene& scene = simulation.scene();
    canvas_.set_transparent(transparent);
    presenter_.draw(canvas_, photo_size, simulation, simulation.time(), {}, levels[levels.size() / 2]);
    return {canvas_.read(), Camera(scene.view, scene.tank.true_size(), photo_size)};
}

Photo Studio::shoot(const Scene& scene, bool transparent) {
    ShownSimulation simulation(scene, Machine::cpu());
    return shoot(simulation, transparent);
}

void Inspection::at_least(double found, double least, std::string_view fault) {
    ++count_;
    if (!(found >= least)) faults_.push_back(fmt::format("{} ({:.3g} < {:g})", fault, found, least));
}

void Inspection::at_most(double found, double most, std::string_view fault) {
    ++count_;
    if (!(found <= most)) faults_.push_back(fmt::format("{} ({:.3g} > {:g})", fault, found, most));
}

Verdict Inspection::verdict() const {
    if (faults_.empty()) return {true, fmt::format("{} properties hold", count_)};
    return {false, fmt::format("{}", fmt::join(faults_, "; "))};
}

}  // namespace wavetank
