#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "base/vec2.hpp"

namespace wavetank {

struct Scene;

// A prediction is a formula over the scene's own settings, and is empty where there is none.

enum class ProbeShape { point, line, ring };

struct Probe {
    std::string name;
    Vec2 position;
    std::string predicted_displacement;
    std::vector<std::string> predicted_frequencies;
    ProbeShape shape = ProbeShape::point;
    Vec2 from;
    Vec2 to;
    Vec2 center;
    double radius = 2;
    int count = 32;
    double play_at = infinity;
    double listen_from = 0;
    double gain = 1;
    std::filesystem::path file;  ///< relative to Scene::folder

    bool operator==(const Probe&) const = default;
    [[nodiscard]] bool is_array() const { return shape != ProbeShape::point; }
    [[nodiscard]] std::size_t point_count() const { return is_array() ? static_cast<std::size_t>(count) : 1; }
    /// Whether it also sends: what it has heard, reversed in time.
    [[nodiscard]] bool plays_back() const { return is_array() && play_at < infinity; }
};

/// Where it reads. A line's points include its ends, and a ring's go counter-clockwise from its right.
std::vector<Vec2> probe_points(const Probe& probe);
/// The stretch of a line or a ring that each of its points stands for.
double probe_spacing(const Probe& array);
/// A point probe for each value that the probes give at a step, in that order. An array's are NAME.1, NAME.2 and so on.
std::vector<Probe> as_point_probes(std::span<const Probe> probes);
/// Their names.
std::vector<std::string> probe_columns(const Scene& scene);

/// A line along which the field is plotted.
struct Screen {
    std::string name;
    Vec2 from;
    Vec2 to;
    std::string predicted_displacement;
    std::string predicted_intensity;
    bool fit_height = false;
    std::vector<std::string> predicted_peaks;

    bool operator==(const Screen&) const = default;
};

}  // namespace wavetank
