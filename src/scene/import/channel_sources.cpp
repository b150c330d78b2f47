#include "scene/import/channel_sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>
#include <vector>

#include "scene/geometry/picture_layer.hpp"

namespace wavetank {
namespace {

constexpr std::size_t most_channel_sources = 2000;

/// Green pixels that touch. Places are in pixels, y up.
struct GreenPatch {
    std::vector<Vec2> rim;
    std::array<std::size_t, 256> levels{};  ///< how many pixels have each
    int red = 0;

    /// The commonest, and of those the brightest, so that a soft edge does not count.
    [[nodiscard]] int green() const {
        int best = 255;
        for (int level = 254; level > 0; --level) best = levels.at(level) > levels.at(best) ? level : best;
        return best;
    }
};

class GreenFinder {
public:
    explicit GreenFinder(const Image& image) : image_(image), taken_(image.rgba.size() / 4) {}

    [[nodiscard]] bool starts_patch(int x, int y) const { return green(x, y) > 0 && !taken_[place(x, y)]; }

    GreenPatch take_patch(int first_x, int first_y) {
        GreenPatch patch{.red = image_.rgba[4 * place(first_x, first_y)]};
        std::vector<std::pair<int, int>> front{{first_x, first_y}};
        taken_[place(first_x, first_y)] = true;
        while (!front.empty()) {
            for (const auto& [x, y] : std::exchange(front, {})) {
                ++patch.levels.at(green(x, y));
                if (std::min({green(x - 1, y), green(x + 1, y), green(x, y - 1), green(x, y + 1)}) == 0) {
                    patch.rim.push_back({x + 0.5, image_.height - y - 0.5});
                }
                for (int n = 0; n < 9; ++n) {
                    if (!starts_patch(x + n % 3 - 1, y + n / 3 - 1)) continue;
                    front.emplace_back(x + n % 3 - 1, y + n / 3 - 1);
                    taken_[place(front.back().first, front.back().second)] = true;
                }
            }
        }
        return patch;
    }

private:
    [[nodiscard]] std::size_t place(int x, int y) const { return static_cast<std::size_t>(y) * image_.width + x; }
    [[nodiscard]] int green(int x, int y) const {
        return x < 0 || y < 0 || x >= image_.width || y >= image_.height ? 0 : image_.rgba[4 * place(x, y) + 1];
    }

    const Image& image_;
    std::vector<bool> taken_;
};

Vec2 mean_of(const std::vector<Vec2>& points) {
    Vec2 sum;
    for (const Vec2 point : points) sum = sum + point;
    return sum / static_cast<double>(points.size());
}

/// The unit vector along which the points spread most.
Vec2 long_axis(const std::vector<Vec2>& points, Vec2 mean) {
    Vec2 doubled;
    for (const Vec2 point : points) doubled = doubled + rotated(point - mean, point - mean);
    return direction(std::atan2(doubled.y, doubled.x) / 2);
}

/// A dot is a point source and a straight stroke a line. Any other shape is a row of points round its rim.
std::vector<Source> sources_in_pixels(const GreenPatch& patch, double wavelength) {
    const Vec2 mean = mean_of(patch.rim);
    const Vec2 axis = long_axis(patch.rim, mean);
    Box box;
    for (const Vec2 point : patch.rim) box.include(rotated(point - mean, {axis.x, -axis.y}));
    const Vec2 extent = box.high - box.low;
    const double spacing = std::max(wavelength / 4, 2.0);
    const bool stroke = extent.y <= spacing && extent.x > 4 * (extent.y + 1);
    if (stroke) {
        return {{.shape = SourceShape::line,
                 .from = mean + axis * (box.low.x - 0.5),
                 .to = mean + axis * (box.high.x + 0.5)}};
    }
    if (extent.x <= 2 * spacing) return {{.position = mean}};
    std::map<std::pair<int, int>, std::vector<Vec2>> squares;
    for (const Vec2 point : patch.rim) {
        squares[{static_cast<int>(point.x / spacing), static_cast<int>(point.y / spacing)}].push_back(point);
    }
    std::vector<Source> sources;
    sources.reserve(squares.size());
    for (const auto& [square, points] : squares) {
        // Points of amplitude A that are s apart send a wave of amplitude 2A / ks.
        const double amplitude = pi * static_cast<double>(points.size()) / wavelength;
        sources.push_back({.position = mean_of(points), .amplitude = std::round(amplitude * 1000) / 1000});
    }
    return sources;
}

}  // namespace

void add_channel_sources(const Image& image, const std::string& source, Imported& imported) {
    Scene& scene = imported.scene;
    const Vec2 size = scene.tank.size;
    const Vec2 pixel{size.x / image.width, size.y / image.height};
    const auto in_tank = [&](Vec2 point) {
        const auto tidy = [](double metres, double most) {
            return std::clamp(std::round(metres * 1e6) / 1e6, 0.0, most);
        };
        return Vec2{tidy(point.x * pixel.x, size.x), tidy(point.y * pixel.y, size.y)};
    };
    GreenFinder finder(image);
    bool mixed = false;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width && scene.sources.size() <= most_channel_sources; ++x) {
            if (!finder.starts_patch(x, y)) continue;
            const GreenPatch patch = finder.take_patch(x, y);
            mixed = mixed || std::ranges::count(patch.levels, 0U) < 255;
            const double wavelength = 2 * pi * channel_step / (0.5 * patch.green() / 255);  // at index 1
            for (Source& found : sources_in_pixels(patch, wavelength / channel_index(patch.red))) {
                found.name = fmt::format("source{}", scene.sources.size() + 1);
                found.frequency = scene.tank.speed / (wavelength * std::sqrt(pixel.x * pixel.y));
                for (Vec2* point : {&found.position, &found.from, &found.to}) *point = in_tank(*point);
                scene.sources.push_back(std::move(found));
            }
        }
    }
    const auto warn = [&](std::string_view text) { imported.warnings.push_back(fmt::format("{}: {}", source, text)); };
    if (scene.sources.size() > most_channel_sources) {
        scene.sources.resize(most_channel_sources);
        warn("only the first 2,000 sources are kept; all green is a source, even the noise of a JPEG");
    }
    if (mixed) warn("greens that touch make one source, with the frequency of the commonest");
    if (scene.sources.empty()) warn("nothing in it is green, so the scene has no source");
}

}  // namespace wavetank
