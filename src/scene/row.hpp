#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scene/scene.hpp"

// A row of sources, which to the waves is several points.
namespace wavetank {

/// Where a point of the row is at time 0, counted from 0.
Vec2 place_in_row(const Source& row, int number);

/// The sources with each row's first point in its stead, and then the rows' other points. All keep their row's name.
std::vector<Source> with_rows_as_points(std::span<const Source> sources);

/// The predicted_intensity for a screen in a tank whose only steady sources are a row, or two points of one frequency.
/// It follows them and the screen as they change.
std::optional<std::string> sources_prediction(const Scene& scene);

}  // namespace wavetank
