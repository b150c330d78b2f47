#pragma once

#include <array>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace wavetank {

/// How much work goes into a picture. A "side" counts samples along the tank's longer side.
struct Quality {
    std::string_view name;
    int mesh_side = 0;
    int shadow_side = 0;
    int object_side = 0;  ///< for the outlines of walls and media in 3-D
    int max_cubes = 0;
    int max_fitted_cubes = 0;  ///< where the scene leaves their count to the program
    int field_side = 0;        ///< a finer field than this is not worth uploading
    int rays = 0;              ///< of sunlight along a side, for caustics
    int lens_taps = 0;         ///< samples of a pixel that is out of focus; with 0 there is neither lens blur nor bloom
    bool bicubic = false;
    bool smooth_edges = false;  ///< an anti-aliasing filter over the picture
    double render_scale = 1;    ///< 3-D views are drawn at this size: 2 takes four samples a pixel
    /// A larger drawing than this is made in tiles, for which render_scale must be whole. With 0 it is made in one
    /// piece, and not supersampled if that would take too much memory.
    int tile_side = 0;

    bool operator==(const Quality&) const = default;

    /// From the cheapest to the best.
    static std::span<const Quality> levels();
    static const Quality& best() { return levels().back(); }

    static constexpr int most_supersampling = 4;
    /// The best, with `factor` samples along each side of a pixel, from 1 to most_supersampling.
    static Quality supersampled(int factor) {
        Quality quality = best();
        quality.render_scale = factor;
        quality.tile_side = 4096;
        return quality;
    }
};

/// Finds, for each view, the best quality that can be drawn in time.
class QualityGovernor {
public:
    /// `software` is gl::Device::software.
    explicit QualityGovernor(bool software);

    [[nodiscard]] const Quality& quality(ViewMode mode) const;

    /// Reports that a frame took `seconds` to draw at quality(mode), where it may take `budget`.
    void record(ViewMode mode, double seconds, double budget);

private:
    struct Ladder {
        int level = 0;
        int frames = 0;                 ///< at this level
        int easy_frames = 0;            ///< in a row, with time to spare
        int patience = 60;              ///< the easy frames that earn a step up
        std::array<double, 5> loads{};  ///< the latest loads: drawing time / budget
        double climbed_at = 0;          ///< the load just before, if this level was reached from below
        std::vector<double> easy;       ///< for each level, the load under which the next is worth a try

        void move_to(int new_level);
    };

    [[nodiscard]] int first_guess(ViewMode mode) const;

    bool software_;
    std::map<ViewMode, Ladder> ladders_;
};

}  // namespace wavetank
