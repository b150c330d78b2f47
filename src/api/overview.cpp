#include "api/overview.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "color/palette.hpp"
#include "scene/row.hpp"
#include "sim/sources/signal.hpp"

namespace wavetank {
namespace {

constexpr Vec2 largest_overview{720, 540};
/// Along each side of a pixel that covers several cells.
constexpr int most_subsamples = 4;
constexpr int ramp_steps = 255;

constexpr glm::dvec3 wall_ink{0.72, 0.73, 0.76};
constexpr glm::dvec3 medium_ink{0.85, 0.8, 0.68};
constexpr glm::dvec3 source_ink{1, 0.62, 0.2};
constexpr glm::dvec3 instrument_ink{1, 1, 1};
constexpr glm::dvec3 rim_ink{0.07, 0.08, 0.1};

/// How far a cell's medium is from the tank's own, from 0 to 1.
double medium_contrast(const Problem& problem, int i, int j) {
    if (problem.sea) return 1 - std::sqrt(std::clamp(problem.sea->depth(i, j) / problem.sea->greatest_depth, 0.0, 1.0));
    const Cell cell = problem.cell(i, j);
    if (cell.courant <= 0) return 0;
    const double octaves = std::abs(std::log2(cell.courant / problem.courant)) + std::abs(std::log2(cell.density)) / 2;
    return 1 - std::exp(-octaves);
}

/// The colour of the wave, the media and the walls at any place.
class TankColors {
public:
    explicit TankColors(Simulation& simulation)
        : problem_(simulation.problem()), u_(simulation.field(problem_.grid.tank())), reading_(simulation.read()) {
        const Scene& scene = simulation.scene();
        range_ = scene.view.range > 0 ? scene.view.range : std::min(reading_.peak, 1.5 * reading_.amplitude);
        const Palette palette = palette_of(scene);
        for (int step = -ramp_steps; step <= ramp_steps; ++step) {
            const Color color = colormap_color(palette, static_cast<double>(step) / ramp_steps);
            ramp_.emplace_back(color.red, color.green, color.blue);
        }
    }

    [[nodiscard]] glm::dvec3 at(Vec2 point) const {
        const Vec2 place = problem_.grid.place(point);
        double water = 0;
        double value = 0;
        double contrast = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const double x = std::floor(place.x) + (corner % 2 == 1 ? 1 : 0);
            const double y = std::floor(place.y) + (corner >= 2 ? 1 : 0);
            const int i = std::clamp(static_cast<int>(x), u_.rect.x0, u_.rect.x1 - 1);
            const int j = std::clamp(static_cast<int>(y), u_.rect.y0, u_.rect.y1 - 1);
            if (problem_.in_wall(i, j)) continue;
            const double weight = (1 - std::abs(place.x - x)) * (1 - std::abs(place.y - y));
            water += weight;
            value += weight * (u_.at(i, j) - reading_.level);
            contrast += weight * medium_contrast(problem_, i, j);
        }
        if (water < 0.5) return wall_ink;
        const double share = range_ > 0 ? std::clamp(value / water / range_, -1.0, 1.0) : 0;
        return glm::mix(ramp_[std::lround((share + 1) * ramp_steps)], medium_ink, 0.4 * contrast / water);
    }

private:
    const Problem& problem_;
    Patch u_;
    Reading reading_;
    double range_ = 0;
    std::vector<glm::dvec3> ramp_;
};

class OverviewCanvas {
public:
    explicit OverviewCanvas(Vec2 size)
        : scale_(std::min(largest_overview.x / size.x, largest_overview.y / size.y)),
          size_(size),
          image_{std::max(1, static_cast<int>(size.x * scale_)), std::max(1, static_cast<int>(size.y * scale_))} {
        image_.rgba.resize(4 * pixels().area());
    }

    void fill(const TankColors& colors, double cell) {
        const int side = std::clamp(static_cast<int>(std::ceil(1 / (scale_ * cell))), 2, most_subsamples);
        for_each_cell(pixels(), [&](int x, int y) {
            glm::dvec3 sum{};
            for_each_cell({0, 0, side, side}, [&](int across, int down) {
                sum += colors.at({(x + (across + 0.5) / side) / scale_, size_.y - (y + (down + 0.5) / side) / scale_});
            });
            blend(x, y, sum / static_cast<double>(side * side), 1);
        });
    }

    /// A line with round ends and a dark rim, or a dot. The radius is in pixels.
    void mark(Vec2 from, Vec2 to, double radius, glm::dvec3 ink) {
        const Vec2 a = pixel_of(from);
        const Vec2 b = pixel_of(to);
        const auto pixel_at = [](Vec2 at) {
            const int x = static_cast<int>(std::clamp(at.x, -1e6, 1e6));
            const int y = static_cast<int>(std::clamp(at.y, -1e6, 1e6));
            return Rect{x, y, x + 1, y + 1};
        };
        const Rect near_by = pixel_at(a).joined(pixel_at(b)).grown(static_cast<int>(radius) + 3);
        for_each_cell(near_by.clipped(pixels()), [&](int x, int y) {
            const Vec2 offset = Vec2{x + 0.5, y + 0.5} - a;
            const double along = a == b ? 0 : std::clamp(dot(offset, b - a) / dot(b - a, b - a), 0.0, 1.0);
            const double inside = radius + 0.5 - length(offset - (b - a) * along);
            blend(x, y, rim_ink, 0.7 * std::clamp(inside + 1, 0.0, 1.0));
            blend(x, y, ink, std::clamp(inside, 0.0, 1.0));
        });
    }

    [[nodiscard]] const Image& image() const { return image_; }

private:
    [[nodiscard]] Rect pixels() const { return {0, 0, image_.width, image_.height}; }
    [[nodiscard]] Vec2 pixel_of(Vec2 point) const { return Vec2{point.x, size_.y - point.y} * scale_; }

    void blend(int x, int y, glm::dvec3 color, double share) {
        std::uint8_t* pixel = &image_.rgba[4 * (static_cast<std::size_t>(y) * image_.width + x)];
        for (int part = 0; part < 3; ++part)
            pixel[part] =
                static_cast<std::uint8_t>(std::lround(std::lerp(1.0 * pixel[part], 255 * color[part], share)));
    }

    double scale_;  ///< pixels in a metre
    Vec2 size_;
    Image image_;
};

}  // namespace

Image overview_of(Simulation& simulation) {
    const Scene& scene = simulation.scene();
    OverviewCanvas canvas(scene.tank.true_size());
    canvas.fill(TankColors(simulation), scene.tank.cell());
    for (const Screen& screen : scene.screens) canvas.mark(screen.from, screen.to, 0.8, instrument_ink);
    for (const Probe& probe : scene.probes) {
        for (const Vec2 point : probe_points(probe))
            canvas.mark(point, point, probe.is_array() ? 2 : 3, instrument_ink);
    }
    for (const Source& source : with_rows_as_points(scene.sources)) {
        if (source.is_hull() || source.has_outline()) continue;
        const auto now = [&](Vec2 point) { return moved(source, point, simulation.time()); };
        if (source.shape == SourceShape::line) {
            canvas.mark(now(source.from), now(source.to), 1, source_ink);
        } else {
            canvas.mark(now(source.position), now(source.position), 3.5, source_ink);
        }
    }
    return canvas.image();
}

}  // namespace wavetank
