#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <span>
#include <vector>

#include "solvers/gl/delivery.hpp"

namespace wavetank {

/// Keeps the probes' samples of each batch on the device until a fence says that they are ready, so reading them never
/// stalls it. Their buffers are used again.
class SampleQueue {
public:
    void watch(std::span<const std::uint32_t> cells);
    [[nodiscard]] std::span<const std::uint32_t> cells() const { return cells_; }

    /// Only while there are cells. Returns where the steps are to put their samples, row by row.
    const gl::Buffer& begin_batch(int steps);
    /// Follows a barrier for GL_BUFFER_UPDATE_BARRIER_BIT.
    void end_batch() { batches_.back().fence.emplace(); }

    [[nodiscard]] std::vector<float> take(bool wait);

private:
    struct Batch {
        gl::Buffer samples{"probe samples"};
        std::size_t count = 0;
        std::optional<WorkFence> fence;
    };

    std::vector<std::uint32_t> cells_;
    std::list<Batch> batches_;
    std::list<Batch> idle_;
};

}  // namespace wavetank
