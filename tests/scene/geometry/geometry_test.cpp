#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "scene/geometry/medium_field.hpp"
#include "scene/geometry/painting.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr double fine_cell = 0.01;

Runs row_at(const std::vector<Object>& objects, double y) {
    return Painting(objects, fine_cell).scan({Lines::Kind::rows, y, 1, 1}).front();
}

/// Of the part within 10 m of the origin.
double painted_area(const Object& object, Lines::Kind kind) {
    constexpr int lines = 20000;
    constexpr double step = 20.0 / lines;
    double area = 0;
    for (const Runs& runs : Painting(std::span(&object, 1), fine_cell).scan({kind, step / 2 - 10, step, lines})) {
        for (const Run& run : runs) area += (std::min(run.to, 10.0) - std::max(run.from, -10.0)) * step;
    }
    return area;
}

TEST(Shapes, HaveTheirAreasByRowsAndByColumns) {
    const double segment = 4 * (pi / 3 - std::sin(pi / 3)) / 2;  // of radius 2, on a chord of 2
    const std::vector<std::pair<Object, double>> cases{
        {{.radius = 2}, 4 * pi},
        {{.radius = 2, .invert = true}, 400 - 4 * pi},
        {{.radius = 2, .outline = true, .thickness = 0.2}, 4 * pi * 0.2},
        {{.shape = Shape::ellipse, .radii = {3, 1}, .angle = 31}, 3 * pi},
        {{.shape = Shape::rectangle, .size = {3, 2}, .angle = 17}, 6},
        {{.shape = Shape::polygon, .points = {{0, 0}, {0, 3}, {1, 1}, {4, 0}}}, 3.5},
        {{.shape = Shape::line, .points = {{0, 0}, {3, 4}}, .thickness = 0.4}, 2 + 0.04 * pi},
        {{.shape = Shape::slits, .to = {6, 8}, .count = 3, .width = 0.5, .thickness = 0.2}, (8.5 + fine_cell) * 0.2},
        {{.shape = Shape::lens, .angle = 20, .aperture = 2, .thickness = 0.1}, 0.2 + 2 * segment},
        {{.shape = Shape::arc, .radius = 2, .sweep = 90, .thickness = 0.2}, 0.2 * pi + 0.01 * pi},
    };
    for (const auto& shape : cases) {
        for (const Lines::Kind kind : {Lines::Kind::rows, Lines::Kind::columns}) {
            EXPECT_NEAR(painted_area(shape.first, kind), shape.second, 1e-3) << "case " << &shape - cases.data();
        }
    }
}

TEST(Shapes, AnglesTurnCounterClockwise) {
    const Runs runs = row_at({{.shape = Shape::rectangle, .size = {10, 0.1}, .angle = 45}}, 2);
    ASSERT_EQ(runs.size(), 1U);
    EXPECT_NEAR((runs[0].from + runs[0].to) / 2, 2, 1e-9);
}

TEST(Shapes, AMirrorsFaceIsTheParabola) {
    for (const double y : {0.0, 0.7, -1.9}) {
        const Runs runs = row_at({{.shape = Shape::parabola, .aperture = 4, .focal_length = 1.5}}, y);
        ASSERT_FALSE(runs.empty());
        EXPECT_NEAR(runs.back().to, y * y / 6, 1e-4);
    }
}

TEST(Shapes, AConcaveLensIsThinnestOnItsAxis) {
    const Runs runs = row_at({{.shape = Shape::lens, .curvatures = {-0.5, -0.3}, .thickness = 0.2}}, 0);
    ASSERT_EQ(runs.size(), 1U);
    EXPECT_NEAR(runs[0].to - runs[0].from, 0.2, 1e-4);
}

TEST(Shapes, TheFirstCurvatureIsTheLeftFace) {
    const Runs runs = row_at({{.shape = Shape::lens, .aperture = 2, .curvatures = {0.5, 0}, .thickness = 0.2}}, 0);
    ASSERT_EQ(runs.size(), 1U);
    EXPECT_NEAR(runs[0].from, -0.1 - (2 - std::sqrt(3.0)), 1e-4);
    EXPECT_NEAR(runs[0].to, 0.1, 1e-9);
}

TEST(Shapes, AThinWallIsACellThickButAThinMediumIsNot) {
    Object film{.shape = Shape::line, .points = {{1, -1}, {1, 1}}, .thickness = 1e-4};
    const auto width = [&] {
        const Runs runs = row_at({film}, 0);
        return runs.at(0).to - runs.at(0).from;
    };
    EXPECT_NEAR(width(), fine_cell, 1e-12);
    film.material = Material::medium;
    EXPECT_NEAR(width(), 1e-4, 1e-12);
}

TEST(Paintings, LaterObjectsCoverEarlierOnes) {
    const Runs runs = row_at({{.radius = 3}, {.center = {1, 0}}, {.center = {3, 0}, .radius = 0.5}}, 0);
    const std::vector<std::pair<double, int>> starts{{-3, 0}, {0, 1}, {2, 0}, {2.5, 2}};
    ASSERT_EQ(runs.size(), starts.size());
    for (std::size_t n = 0; n < runs.size(); ++n) {
        EXPECT_NEAR(runs[n].from, starts[n].first, 1e-4);
        EXPECT_EQ(runs[n].object, starts[n].second);
    }
}

TEST(Paintings, ASurfaceAlongTheLineBelongsToItsObject) {
    for (const double y : {-0.5, 0.5}) EXPECT_EQ(row_at({{.shape = Shape::rectangle}}, y).size(), 1U);
}

TEST(Paintings, AFlushObjectLeavesNoFilm) {
    const Object wall{.shape = Shape::rectangle, .center = {0.1 + 0.2, 0}, .size = {0.2, 4}};
    for (const Material material : {Material::medium, Material::absorbing}) {
        const Object door{.shape = Shape::rectangle, .center = {0.3, 0}, .size = {0.2, 1}, .material = material};
        const Runs runs = row_at({wall, door}, 0);
        ASSERT_EQ(runs.size(), 1U);
        EXPECT_EQ(runs[0].object, 1);
    }
}

TEST(Paintings, AnInvertedStrokeIsAClearChannel) {
    const Object bend{.shape = Shape::arc, .radius = 2, .sweep = 300, .thickness = 0.5, .invert = true};
    for (const Runs& runs : Painting(std::span(&bend, 1), fine_cell).scan({Lines::Kind::rows, -2.1, 0.013, 320})) {
        for (const auto& run : runs) ASSERT_GT(run.to - run.from, 1e-6) << "at x = " << run.from;
    }
}

TEST(MediumFields, GradingsRunFromIndexToEndIndex) {
    Object medium{.center = {5, 5}, .radius = 2, .material = Material::medium, .index = {.constant = 2}};
    medium.grading = Grading::radial;
    const MediumField radial(medium, {}, {});
    EXPECT_NEAR(radial.at({5, 5}), 2, 1e-6);
    EXPECT_NEAR(radial.at({5, 6}), std::sqrt(4 - 3 * 0.25), 1e-4);
    EXPECT_NEAR(radial.at({3, 5}), 1, 1e-4);

    medium.grading = Grading::linear;
    medium.grading_angle = 90;
    const MediumField linear(medium, {}, {});
    EXPECT_NEAR(linear.at({5, 3}), 2, 1e-4);
    EXPECT_NEAR(linear.at({4, 6}), 1.25, 1e-4);
}

TEST(MediumFields, ABadValueIsRefusedWithItsPlace) {
    const MediumField field({.material = Material::medium, .index = {.formula = "sqrt(x - 1)"}}, {}, {});
    EXPECT_DOUBLE_EQ(field.at({5, 0}), 2);
    const auto refused = [](const char* text) { return testing::ThrowsMessage<InputError>(testing::HasSubstr(text)); };
    EXPECT_THAT([&] { return field.at({0.5, 2}); }, refused("NaN (not a number) at x = 0.5, y = 2"));
    EXPECT_THAT([&] { return field.at({1, 3}); }, refused("0 at x = 1, y = 3, but must be from 0.25 to 10"));
}

}  // namespace
}  // namespace wavetank
