#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "solvers/gl/dispatch.hpp"

namespace wavetank {

/// Samples cells at every step. A batch's samples stay on the device until a fence says that they are ready, so
/// reading them never stalls it.
class SampleQueue {
public:
    void watch(std::span<const std::uint32_t> cells);
    [[nodiscard]] std::span<const std::uint32_t> cells() const { return cells_; }

    void begin_batch(int steps);
    /// Samples the plane that is bound as BufferSlot::current.
    void sample(Kernels& kernels, int step) const;
    void end_batch();

    [[nodiscard]] std::vector<float> take(bool wait);

private:
    struct DeleteFence {
        void operator()(GLsync fence) const { glDeleteSync(fence); }
    };
    struct Batch {
        gl::Buffer samples{"probe samples"};
        std::unique_ptr<std::remove_pointer_t<GLsync>, DeleteFence> fence;
    };

    std::vector<std::uint32_t> cells_;
    gl::Buffer cell_buffer_{"watched cells"};
    std::deque<Batch> batches_;
};

}  // namespace wavetank
