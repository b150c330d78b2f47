#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "sim/later.hpp"
#include "solvers/gl/dispatch.hpp"

// Reading results back without waiting for the device.
namespace wavetank {

/// A point in the device's work: all that it had been given when this was made.
class WorkFence {
public:
    [[nodiscard]] bool passed() const {
        return glClientWaitSync(sync_.get(), GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
    }

private:
    struct Delete {
        void operator()(GLsync sync) const { glDeleteSync(sync); }
    };

    std::unique_ptr<std::remove_pointer_t<GLsync>, Delete> sync_{glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)};
};

Milestone device_milestone();

/// The floats that the last dispatch has written to the buffer. This ends with a storage barrier.
Later<std::vector<float>> deliver(gl::Buffer results);

/// The floats at these places in a buffer.
Later<std::vector<float>> deliver(Kernels& kernels, const gl::Buffer& plane, std::span<const std::uint32_t> places);

}  // namespace wavetank
