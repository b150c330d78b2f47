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
    /// The tiles of one variant of the general kernel.
    struct Group {
        std::string defines;
        TileRange range;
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
    [[nodiscard]] const gl::Buffer& pool() const { return pool_; }
    [[nodiscard]] TileRange all() const { return {0, listed_}; }
    [[nodiscard]] TileRange open() const { return open_; }
    [[nodiscard]] std::span<const Group> general() const { return general_; }
    /// The same tiles, grouped only by their PML.
    [[nodiscard]] std::span<const Group> beds() const { return beds_; }

    /// Shares out the tiles for `steps` fused steps. `busy` marks, for each tile, whether it has a source or a probe.
    const Split& split(const Problem& problem, const std::vector<bool>& busy, int steps);

private:
    gl::Buffer tiles_{"tiles"};
    gl::Buffer pool_{"coefficients"};
    std::vector<TileEntry> entries_;  ///< each tile once, and then the lists of the split
    int listed_ = 0;
    TileRange open_;
    std::vector<Group> general_;
    std::vector<Group> beds_;
    Split split_;
    std::vector<bool> split_for_;
};

}  // namespace wavetank
