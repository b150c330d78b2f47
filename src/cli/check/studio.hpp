#pragma once

#include <glm/vec4.hpp>
#include <string>
#include <vector>

#include "cli/check/report.hpp"
#include "render/presenter/presenter.hpp"

namespace wavetank {

/// A small picture of a tank, which knows where it shows each point of that.
struct Photo {
    Image image;
    Camera camera;

    /// Red, green, blue and alpha, from 0 to 255.
    [[nodiscard]] glm::dvec4 at(Pixel pixel) const;
    [[nodiscard]] Pixel pixel_of(Vec2 point) const { return camera.project(point).value(); }
    /// The mean of the pixels round a point of calm water.
    [[nodiscard]] glm::dvec4 around(Vec2 point) const;
    [[nodiscard]] double brightness(Vec2 point) const;

    /// The mean over pixels and colours: round a point, or of the whole picture.
    [[nodiscard]] double difference(const Photo& other, Vec2 point) const;
    [[nodiscard]] double difference(const Photo& other) const;
    /// The share of the pixels that are clearly darker than in `other`.
    [[nodiscard]] double share_darker(const Photo& other) const;
};

/// Draws as the window does.
class Studio {
public:
    explicit Studio(const gl::Device& device) : presenter_(device) {}

    Photo shoot(ShownSimulation& simulation, bool transparent = false);
    /// At time 0.
    Photo shoot(const Scene& scene, bool transparent = false);
    /// The point of the tank that the latest photo shows there.
    [[nodiscard]] std::optional<Vec2> pick(Pixel pixel) const { return Renderer::pick(canvas_, pixel); }

private:
    Presenter presenter_;
    Canvas canvas_;
};

/// Gathers what is wrong with some pictures. Each `fault` says what it would mean if its number were out of bounds.
class Inspection {
public:
    void at_least(double found, double least, std::string_view fault);
    void at_most(double found, double most, std::string_view fault);

    [[nodiscard]] Verdict verdict() const;

private:
    int count_ = 0;
    std::vector<std::string> faults_;
};

}  // namespace wavetank
