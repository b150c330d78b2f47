#include "render/camera.hpp"

#include <gtest/gtest.h>

namespace wavetank {
namespace {

constexpr Vec2 wide_tank{16, 9};
constexpr PixelSize window{800, 600};

double distance_between(Pixel a, Pixel b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

TEST(Camera, OnPlaneUndoesProject) {
    for (const ViewMode mode : {ViewMode::mesh, ViewMode::flat}) {
        const Camera camera({.mode = mode, .azimuth = 130, .elevation = 20, .zoom = 3, .pan = {2, -1}}, wide_tank,
                            window);
        const Vec2 point{11, 2.5};
        EXPECT_LT(length(camera.on_plane(camera.project(point).value()).value() - point), 1e-9);
    }
}

TEST(Camera, FlatFitsExactlyWithYUp) {
    const Camera camera({.mode = ViewMode::flat, .azimuth = 70}, wide_tank, window);
    EXPECT_LT(distance_between(camera.project({0, 0}).value(), {0, 525}), 1e-9);
    EXPECT_LT(distance_between(camera.project(wide_tank).value(), {800, 75}), 1e-9);
    EXPECT_DOUBLE_EQ(camera.pixels_per_metre(), 50);
}

TEST(Camera, AzimuthTurnsCounterClockwiseFromTheSouth) {
    EXPECT_LT(Camera({.azimuth = 0}, wide_tank, window).eye().y, 0);
    EXPECT_GT(Camera({.azimuth = 90}, wide_tank, window).eye().x, wide_tank.x);
}

TEST(Camera, ScaleIsThatOfThePointLookedAt) {
    const Camera camera({.azimuth = 0, .zoom = 2}, wide_tank, window);
    EXPECT_NEAR(camera.project({9, 4.5})->x - camera.project({8, 4.5})->x, camera.pixels_per_metre(), 1e-9);
}

/// How far the tank's corners come towards the picture's edges in a whole turn: 1 touches them.
double reach_in_a_turn(Vec2 tank, PixelSize size, double elevation) {
    const double scale = Camera({.elevation = elevation}, tank, size).pixels_per_metre();
    double reach = 0;
    for (int azimuth = -180; azimuth < 180; azimuth += 7) {
        const Camera camera({.azimuth = 1.0 * azimuth, .elevation = elevation}, tank, size);
        EXPECT_DOUBLE_EQ(camera.pixels_per_metre(), scale);
        const Pixel corner = camera.project(tank).value();
        reach = std::max({reach, std::abs(2 * corner.x / size.width - 1), std::abs(2 * corner.y / size.height - 1)});
    }
    return reach;
}

TEST(Camera, FitsTheTankAtOneSizeAllTheWayRound) {
    for (const Vec2 tank : {Vec2{10, 10}, Vec2{0.02, 0.3}}) {
        for (const PixelSize size : {PixelSize{1600, 600}, PixelSize{400, 900}}) {
            for (const double elevation : {5, 40, 90}) {
                EXPECT_NEAR(reach_in_a_turn(tank, size, elevation), 0.9, 0.1);
            }
        }
    }
}

TEST(Camera, TheSkyIsNotOnThePlane) {
    EXPECT_FALSE(Camera({.elevation = 5, .zoom = 0.2}, wide_tank, window).on_plane({400, 0}));
}

TEST(Camera, PanAndZoomKeepThePointUnderThePointer) {
    const Pixel from{300, 350};
    const Pixel to{420, 280};
    for (const ViewMode mode : {ViewMode::cubes, ViewMode::flat}) {
        const Camera camera({.mode = mode}, wide_tank, window);
        const Vec2 held = camera.on_plane(from).value();
        EXPECT_LT(distance_between(Camera(camera.panned(from, to), wide_tank, window).project(held).value(), to), 1e-6);
        const View closer = camera.zoomed(from, 2.5);
        EXPECT_EQ(closer.zoom, 2.5);
        EXPECT_LT(distance_between(Camera(closer, wide_tank, window).project(held).value(), from), 1e-6);
    }
}

TEST(Camera, OrbitingDragsTheNearSide) {
    const Camera camera({.azimuth = 0}, wide_tank, window);
    const Pixel before = camera.project({8, 0}).value();
    const Pixel after = Camera(camera.orbited({0, 0}, {30, 30}), wide_tank, window).project({8, 0}).value();
    EXPECT_GT(after.x, before.x);
    EXPECT_GT(after.y, before.y);
}

TEST(Camera, GesturesStayWithinLimits) {
    const Camera camera({}, wide_tank, window);
    EXPECT_EQ(camera.zoomed({400, 300}, 1e6).zoom, 50);
    EXPECT_EQ(camera.zoomed({400, 300}, 1e-6).zoom, 0.2);
    EXPECT_EQ(camera.orbited({0, 0}, {0, 5000}).elevation, 90);
    EXPECT_EQ(camera.orbited({0, 0}, {0, -5000}).elevation, 5);
    EXPECT_LE(std::abs(camera.orbited({0, 0}, {5000, 0}).azimuth), 180);

    const View flat{.mode = ViewMode::flat};
    EXPECT_EQ(Camera(flat, wide_tank, window).panned({0, 0}, {-1e5, 1e5}).pan, wide_tank);
    EXPECT_EQ(Camera(flat, wide_tank, window).orbited({0, 0}, {50, 50}), flat);
}

/// How far inside the tank the picture's corners land, at the least, in a round of the sway and the turntable.
double least_inset(View view, Vec2 tank, PixelSize size) {
    const double scale = Camera(view, tank, size).pixels_per_metre();
    double inset = infinity;
    for (int n = 0; n < 360; ++n) {
        view.sway_phase = n / 360.0;
        if (view.turntable != 0) view.azimuth += 37;
        const Camera camera(view, tank, size);
        EXPECT_DOUBLE_EQ(camera.pixels_per_metre(), scale);
        for (const Pixel corner : {Pixel{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
            const Vec2 at = camera.on_plane({corner.x * size.width, corner.y * size.height}).value();
            inset = std::min({inset, at.x, at.y, tank.x - at.x, tank.y - at.y});
        }
    }
    return inset;
}

TEST(Camera, AFilledFrameShowsOnlyTheSurfaceAndAsMuchAsItCan) {
    for (const PixelSize size : {PixelSize{1920, 1080}, {1080, 1920}, {500, 500}, {2000, 100}}) {
        for (View view : {View{}, View{.mode = ViewMode::flat}, View{.azimuth = 100, .elevation = 8},
                          View{.elevation = 90, .sway = 20}, View{.turntable = 5}, View{.turntable = 5, .sway = 30}}) {
            view.fit = Fit::fill;
            view.height_scale = 0;
            const double inset = least_inset(view, wide_tank, size);
            EXPECT_GT(inset, -1e-9) << size.width << " " << view.elevation;
            EXPECT_LT(inset, 0.1) << size.width << " " << view.elevation;
            EXPECT_NEAR(Camera(view, wide_tank, size).project(wide_tank / 2)->y / size.height, 0.5, 1e-9);
        }
    }
}

TEST(Camera, TheNearPlaneCutsNothingFromAFilledFrame) {
    const View low{.elevation = 5, .perspective = 8, .fit = Fit::fill};
    for (const PixelSize size : {PixelSize{1920, 1080}, {1080, 1920}}) {
        const Camera camera(low, wide_tank, size);
        const Vec2 foot = camera.on_plane({0.5 * size.width, 1.0 * size.height}).value();
        const glm::dvec4 clip = camera.matrix() * glm::dvec4(foot.x, foot.y, 0, 1);
        EXPECT_GT(clip.z, -clip.w) << size.width;
        EXPECT_GT(least_inset(low, wide_tank, size), 0) << size.width;
    }
}

TEST(Camera, ASwaySwingsToBothSidesAndComesBack) {
    const auto bearing_at = [](double phase) {
        const glm::dvec3 eye = Camera({.azimuth = 10, .sway = 6, .sway_phase = phase}, wide_tank, window).eye();
        return std::atan2(eye.x - wide_tank.x / 2, wide_tank.y / 2 - eye.y) * 180 / pi;
    };
    EXPECT_NEAR(bearing_at(0), 10, 1e-9);
    EXPECT_NEAR(bearing_at(0.25), 16, 1e-9);
    EXPECT_NEAR(bearing_at(0.75), 4, 1e-9);
    EXPECT_NEAR(bearing_at(1), 10, 1e-9);
}

}  // namespace
}  // namespace wavetank
