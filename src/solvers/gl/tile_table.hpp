#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/grid/problem.hpp"
#include "solvers/gl/dispatch.hpp"

namespace wavetank {

/// A tile as shaders/sim/tiles.glsl reads it.
struct TileEntry {
    std::int32_t place;
    std::int32_t pml;
    std::int32_t first;
    std::int32_t second;
};

/// Consecutive entries in the list of tiles.
struct TileRange {
    int first = 0;
    int count = 0;

    [[nodiscard]] glm::ivec2 uniform() const { return {first, count}; }
};

/// A Problem on the device: its tiles, listed by the kernel that steps them, and their coefficients.
class TileTable {
public:
    /// What any of the tiles have, so that kernels can leave out the rest.
    struct Features {
        int greatest_kind = 0;  ///< uniform, with a medium or a bed, or with walls
        bool pml_x = false;
        bool pml_y = false;
    };

    /// How the tiles are shared out when several steps are fused.
    struct Split {
        TileRange fused;     ///< open water, far from any object, source or probe
        TileRange single;    ///< uniform, and stepped singly because they are near something, or next to one that is
        TileRange leftover;  ///< every tile that is not fused
    };

    /// The size of the largest storage block that the problem needs.
    static std::size_t largest_block(const Problem& problem);

    explicit TileTable(const Problem& problem);

    void bind_buffers() const;
    [[nodiscard]] const ViewedBuffer& pool() const { return pool_; }
    [[nodiscard]] TileRange all() const { return {0, listed_}; }
    [[nodiscard]] TileRange open() const { return open_; }
    /// All but the open ones, with like tiles together.
    [[nodiscard]] TileRange general() const { return {open_.count, listed_ - open_.count}; }
    [[nodiscard]] Features features() const { return features_; }

    /// Shares out the tiles for `steps` fused steps. `busy` marks, for each tile, whether it has a source or a probe.
    const Split& split(const Problem& problem, const std::vector<bool>& busy, int steps);

private:
    gl::Buffer tiles_{"tiles"};
    ViewedBuffer pool_{"coefficients"};
    std::vector<TileEntry> entries_;  ///< each tile once, and then the lists of the split
    int listed_ = 0;
    TileRange open_;
    Features features_;
    Split split_;
    std::vector<bool> split_for_;
};

}  // namespace wavetank
