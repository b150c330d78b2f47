#pragma once

#include <cstddef>
#include <unordered_map>

#include "scene/scene.hpp"
#include "sim/grid/problem.hpp"

namespace wavetank {

/// About how much memory a copy of the scene takes.
[[nodiscard]] std::size_t scene_bytes(const Scene& scene);

/// Adds up the memory of some Problems. They share most of their tiles, and each is counted once.
class Ledger {
public:
    /// The problem must last until it has been released as often as it was held.
    void hold(const Problem& problem) { count(problem, 1); }
    void release(const Problem& problem) { count(problem, -1); }

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    void count(const Problem& problem, int change);
    /// Returns whether the block has just come or gone.
    bool count(const void* block, std::size_t size, int change);

    std::unordered_map<const void*, int> holders_;
    std::size_t bytes_ = 0;
};

}  // namespace wavetank
