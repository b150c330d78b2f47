#include "scene/geometry/drawing.hpp"

#include <array>
#include <cstdlib>

#include "io/image.hpp"

namespace wavetank {
namespace {

/// The cover given to a pixel that must be well inside, but whose own cover is unknown.
constexpr int firmly_covered = 192;

struct Tint {
    int red;
    int green;
    int blue;

    [[nodiscard]] int blueness() const { return blue - std::max(red, green); }
    [[nodiscard]] bool is_blue() const { return blueness() > 20; }  // 0.08 of 255
    [[nodiscard]] int paleness() const { return std::min(red, green); }
    [[nodiscard]] int darkness() const { return 255 - (red + green + blue + 1) / 3; }
    [[nodiscard]] bool is_dark() const { return !is_blue() && darkness() >= half_covered; }
    /// Whether this blue is `other` mixed with black.
    [[nodiscard]] bool is_shade_of(Tint other) const {
        return other.is_blue() && other.blue > blue && std::abs(paleness() - other.paleness() * blue / other.blue) < 26;
    }
};

/// The picture as it looks on white paper, bottom row first.
class Paper {
public:
    explicit Paper(const Image& image) : image_(image) {}

    [[nodiscard]] Tint at(int x, int y) const {
        const std::size_t row = image_.height - 1 - std::clamp(y, 0, image_.height - 1);
        const std::uint8_t* pixel = &image_.rgba[4 * (row * image_.width + std::clamp(x, 0, image_.width - 1))];
        if (pixel[3] == 255) return {pixel[0], pixel[1], pixel[2]};
        const auto shown = [&](int level) { return 255 - ((255 - level) * pixel[3] + 127) / 255; };
        return {shown(pixel[0]), shown(pixel[1]), shown(pixel[2])};
    }

private:
    const Image& image_;
};

constexpr std::array<std::array<int, 2>, 2> pixel_axes{{{1, 0}, {0, 1}}};

/// A smooth black line or edge over blue is made of darker blues. This is how much black such a pixel holds.
int black_in_blue(const Paper& paper, int x, int y) {
    const Tint here = paper.at(x, y);
    int black = 0;
    for (const auto [dx, dy] : pixel_axes) {
        const auto brightest = [&, dx = dx, dy = dy](int sign) {
            const Tint next = paper.at(x + sign * dx, y + sign * dy);
            const Tint after = paper.at(x + 2 * sign * dx, y + 2 * sign * dy);
            return next.is_dark() || next.blue >= after.blue ? next : after;
        };
        const std::array<Tint, 2> sides{brightest(-1), brightest(1)};
        for (std::size_t n = 0; n < sides.size(); ++n) {
            const Tint other = sides[1 - n];
            if (!here.is_shade_of(sides[n])) continue;
            const int ground = other.is_dark() ? sides[n].blue : std::min(sides[n].blue, other.blue);
            black = std::max(black, 255 - 255 * here.blue / std::max(ground, 1));
        }
    }
    return black;
}

/// A smooth line one pixel wide may share its ink between two pixels, so that neither is dark enough to be wall.
bool is_thin_line(const PixelMap& ink, int x, int y) {
    constexpr double least_ink = 0.7;
    const int here = ink.at(x, y);
    for (const auto [dx, dy] : pixel_axes) {
        const int sign = ink.at(x + dx, y + dy) >= ink.at(x - dx, y - dy) ? 1 : -1;
        const int partner = ink.at(x + sign * dx, y + sign * dy);
        const int before = ink.at(x - sign * dx, y - sign * dy);
        const int after = ink.at(x + 2 * sign * dx, y + 2 * sign * dy);
        const int ground = std::max(before, after);
        if (partner <= here && 2 * ground < here && here + partner - 2 * ground >= least_ink * (255 - ground))
            return true;
    }
    return false;
}

PixelMap walls_of(const Paper& paper, int width, int height) {
    PixelMap ink(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Tint tint = paper.at(x, y);
            ink.put(x, y, tint.is_blue() ? black_in_blue(paper, x, y) : tint.darkness());
        }
    }
    PixelMap walls = ink;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const int level = ink.at(x, y);
            if (level > 64 && level < firmly_covered && is_thin_line(ink, x, y)) walls.put(x, y, firmly_covered);
        }
    }
    return walls;
}

/// A pixel at the rim of a medium is part medium and part paper, so it takes its index from the bluest one near it.
void read_medium(const Paper& paper, int x, int y, Drawing& drawing) {
    const Tint here = paper.at(x, y);
    Tint bluest = here;
    bool at_rim = false;
    bool at_wall = false;
    for (int n = 0; n < 9; ++n) {
        const Tint other = paper.at(x + n % 3 - 1, y + n / 3 - 1);
        const bool wall = drawing.walls.at(x + n % 3 - 1, y + n / 3 - 1) >= half_covered;
        if (other.blueness() > bluest.blueness()) bluest = other;
        at_rim = at_rim || (!wall && !other.is_blue());
        at_wall = at_wall || wall;
    }
    if (!bluest.is_blue()) return;
    int cover = at_rim ? 255 * std::max(here.blueness(), 0) / bluest.blueness() : 255;
    if (!here.is_blue()) cover = std::min(cover, half_covered - 1);
    // It runs on under a wall, or a film of water would lie between them.
    if (drawing.walls.at(x, y) >= half_covered) cover = firmly_covered;
    drawing.media.put(x, y, cover);
    drawing.paleness.put(x, y, (at_rim || at_wall ? bluest : here).paleness());
}

/// The pixels that are blue or touch one that is; empty if there are none.
PixelMap near_blue(const Paper& paper, int width, int height) {
    PixelMap marks;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if (!paper.at(x, y).is_blue()) continue;
            if (marks.levels.empty()) marks = PixelMap(width, height);
            for (int n = 0; n < 9; ++n) {
                marks.put(std::clamp(x + n % 3 - 1, 0, width - 1), std::clamp(y + n / 3 - 1, 0, height - 1), 1);
            }
        }
    }
    return marks;
}

}  // namespace

Drawing read_drawing(const Image& image) {
    const Paper paper(image);
    Drawing drawing{walls_of(paper, image.width, image.height), near_blue(paper, image.width, image.height), {}};
    if (drawing.media.levels.empty()) return drawing;
    drawing.paleness = PixelMap(image.width, image.height);
    std::ranges::fill(drawing.paleness.levels, 255);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (drawing.media.at(x, y) != 0) read_medium(paper, x, y, drawing);
        }
    }
    return drawing;
}

}  // namespace wavetank
