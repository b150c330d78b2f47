#include "scene/geometry/picture.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <functional>

#include "io/image.hpp"
#include "scene/geometry/medium_field.hpp"
#include "scene/geometry/painting.hpp"
#include "support/temp_dir.hpp"

namespace wavetank {
namespace {

using Rgb = std::array<double, 3>;
constexpr Rgb white_paper{255, 255, 255};
constexpr Rgb black_ink{0, 0, 0};
constexpr Rgb pale_blue{102, 102, 255};  // index 1.6

/// A scene of one picture, 64 pixels square, at a metre to a pixel. `colour` is asked at `samples`² points of each.
Scene painted(const TempDir& folder, int samples, const std::function<Rgb(Vec2)>& colour) {
    constexpr int side = 64;
    Image image{side, side, {}};
    for (int pixel = 0; pixel < side * side; ++pixel) {
        const std::div_t place = std::div(pixel, side);
        Rgb sum{};
        for (int n = 0; n < samples * samples; ++n) {
            const std::div_t part = std::div(n, samples);
            const Rgb found =
                colour({place.rem + (part.rem + 0.5) / samples, side - place.quot - (part.quot + 0.5) / samples});
            for (std::size_t k = 0; k < 3; ++k) sum.at(k) += found.at(k) / (samples * samples);
        }
        for (const double level : sum) image.rgba.push_back(static_cast<std::uint8_t>(std::lround(level)));
        image.rgba.push_back(255);
    }
    const std::string name = std::to_string(folder.contents().size()) + ".png";
    OutputFile file(folder / name);
    write_png(file, image);
    file.commit();
    return {.objects = {{.shape = Shape::picture, .center = {32, 32}, .size = {side, side}, .file = name}},
            .folder = folder.path()};
}

/// The rows at y = 0.05, 0.15 and so on, with only their walls.
std::vector<Runs> wall_rows(const Scene& scene, double cell) {
    const std::vector<Object> objects = traced_objects(scene);
    std::vector<Runs> rows = Painting(objects, cell).scan({Lines::Kind::rows, 0.05, 0.1, 640});
    for (Runs& runs : rows) std::erase_if(runs, [&](const Run& run) { return !objects[run.object].is_wall(); });
    return rows;
}

TEST(Picture, ASmoothDiscIsRoundToATenthOfAPixel) {
    const TempDir folder;
    const Vec2 centre{30.3, 35.6};
    for (const auto& [ink, paper] :
         {std::pair(black_ink, white_paper), {pale_blue, white_paper}, {black_ink, pale_blue}}) {
        const auto disc = [&, inside = ink, outside = paper](Vec2 p) {
            return length(p - centre) < 20 ? inside : outside;
        };
        const std::vector<Contour> rims = outline(traced_objects(painted(folder, 12, disc)).back(), 1);
        ASSERT_EQ(rims.size(), 1U);
        for (const Vec2 point : rims[0]) EXPECT_NEAR(length(point - centre), 20, 0.1);
    }
}

TEST(Picture, OnePixelLinesAreUnbrokenAndACellThick) {
    const TempDir folder;
    for (const double slope : {0.0, 0.02, 0.3, 0.8, -1.0}) {
        for (const auto& [samples, paper] : {std::pair(1, white_paper), {6, white_paper}, {6, pale_blue}}) {
            // Without smoothing, one pixel in each row, so that diagonal neighbours only touch.
            const double half = samples == 1 ? 0.5 : std::hypot(1, slope) / 2;
            const Scene scene = painted(folder, samples, [&, ground = paper](Vec2 p) {
                return std::abs(p.x - 32.001 - slope * (p.y - 32)) < half ? black_ink : ground;
            });
            for (const double cell : {0.1, 4.0}) {
                const std::vector<Runs> rows = wall_rows(scene, cell);
                for (std::size_t n = 0; n < rows.size(); ++n) {
                    ASSERT_FALSE(rows[n].empty()) << slope << ' ' << samples << ' ' << cell << " row " << n;
                    const double width = rows[n].back().to - rows[n].front().from;
                    if (n < 50 || n > 590) continue;
                    ASSERT_GT(width, 0.9 * cell) << slope << ' ' << samples << " row " << n;
                    ASSERT_LT(width, 1.5 * cell + 2) << slope << ' ' << samples << " row " << n;
                }
            }
        }
    }
}

TEST(Picture, FaintLinesAndOtherColoursAreWater) {
    const TempDir folder;
    const Scene scene = painted(folder, 1, [](Vec2 p) -> Rgb {
        if (p.x < 8) return {128, 128, 128};
        if (p.x < 16) return {250, 220, 40};
        return static_cast<int>(p.x) % 8 == 4 ? Rgb{140, 140, 140} : white_paper;
    });
    EXPECT_TRUE(traced_objects(scene).empty());
}

TEST(Picture, BluesKeepTheirIndexAndThickWallsTheirPlaceWhenTurnedAndStretched) {
    const TempDir folder;
    Scene scene = painted(folder, 1, [](Vec2 p) -> Rgb {
        if (p.y > 48) return black_ink;
        return p.x < 32 ? pale_blue : Rgb{0, 0, 128};
    });
    scene.objects[0].angle = 90;
    scene.objects[0].size = {64, 32};
    const std::vector<Object> objects = traced_objects(scene);
    const Runs row = Painting(objects, 2).scan({Lines::Kind::rows, 32, 1, 1}).front();
    ASSERT_EQ(row.size(), 2U);
    EXPECT_TRUE(objects[row[0].object].is_wall());
    EXPECT_NEAR(row[0].from, 16, 1e-6);
    EXPECT_NEAR(row[0].to, 24, 1e-6);
    EXPECT_EQ(row[1].from, row[0].to);
    const MediumField field(objects[row[1].object], scene.tank, {});
    EXPECT_DOUBLE_EQ(field.at({40, 10}), 1.6);
    EXPECT_DOUBLE_EQ(field.at({40, 50}), 2);
}

TEST(Picture, IsTracedOnceHoweverItIsMovedUntilItIsReread) {
    const TempDir folder;
    Scene scene = painted(folder, 1, [](Vec2 p) { return p.x < 9 ? black_ink : white_paper; });
    const auto layer = traced_objects(scene).at(0).layer;
    scene.objects[0].center = {1, 2};
    scene.objects[0].size = {3, 4};
    scene.objects[0].material = Material::free;
    EXPECT_EQ(traced_objects(scene).at(0).layer, layer);
    const Scene other = painted(folder, 1, [](Vec2 p) { return p.x < p.y ? pale_blue : white_paper; });
    std::filesystem::rename(folder / other.objects[0].file, folder / scene.objects[0].file);
    EXPECT_EQ(traced_objects(scene).at(0).layer, layer);
    const Scene before = scene;
    scene.folder = scene.folder.reread();
    EXPECT_FALSE(scene == before);
    EXPECT_EQ(traced_objects(before).at(0).layer, layer);
    EXPECT_DOUBLE_EQ(traced_objects(scene).at(0).index.constant, 1.6);
}

}  // namespace
}  // namespace wavetank
