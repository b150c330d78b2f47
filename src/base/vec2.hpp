#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace wavetank {

inline constexpr double pi = std::numbers::pi;
inline constexpr double infinity = std::numeric_limits<double>::infinity();

constexpr double radians(double degrees) {
    return degrees * pi / 180;
}

/// A point or an offset in the tank, in metres: x to the right, y up.
struct Vec2 {
    double x = 0;
    double y = 0;

    bool operator==(const Vec2&) const = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, double s) { return {a.x * s, a.y * s}; }
    friend constexpr Vec2 operator/(Vec2 a, double s) { return {a.x / s, a.y / s}; }
};

constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

inline double length(Vec2 a) {
    return std::sqrt(dot(a, a));
}

/// The unit vector at `angle` radians, counter-clockwise from +x.
inline Vec2 direction(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

/// `a` turned by the angle of the unit vector `turn`.
constexpr Vec2 rotated(Vec2 a, Vec2 turn) {
    return {a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

/// An upright bounding box in metres, empty until it includes a point.
struct Box {
    Vec2 low{infinity, infinity};
    Vec2 high{-infinity, -infinity};

    void include(Vec2 p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
};

}  // namespace wavetank
