#pragma once

#include <span>
#include <vector>

#include "scene/geometry/outline.hpp"
#include "scene/scene.hpp"

namespace wavetank {

inline constexpr int no_object = -1;

/// A stretch of a straight line over which one object lies on top.
struct Run {
    double from = 0;  ///< metres along the line; infinite for an inverted shape
    double to = 0;
    int object = no_object;
};

/// The runs along one line, in order. Open water lies between them.
using Runs = std::vector<Run>;

/// Evenly spaced parallel lines: rows at y = first + n·step, or columns at x = first + n·step.
struct Lines {
    enum class Kind { rows, columns };
    Kind kind = Kind::rows;
    double first = 0;
    double step = 1;
    int count = 1;
};

/// A scene's objects painted over each other. Crossings are exact, so a wall is found however thin it is.
class Painting {
public:
    /// `cell` is the size of a cell or a pixel: see outline().
    Painting(std::span<const Object> objects, double cell);

    [[nodiscard]] std::vector<Runs> scan(const Lines& lines) const;

private:
    struct Layer {
        std::vector<Contour> contours;
        Box box;
        bool invert = false;
    };
    class Sweep;

    std::vector<Layer> layers_;
    double margin_;
};

}  // namespace wavetank
