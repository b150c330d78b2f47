#include "solvers/gl/delivery.hpp"

namespace wavetank {

Milestone device_milestone() {
    return [fence = std::make_shared<WorkFence>()] { return fence->passed(); };
}

Later<std::vector<float>> deliver(gl::Buffer results) {
    storage_barrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    return {device_milestone(), [buffer = std::make_shared<gl::Buffer>(std::move(results))] {
                std::vector<float> values(buffer->size() / sizeof(float));
                copy_to_host(*buffer, std::as_writable_bytes(std::span(values)));
                return values;
            }};
}

Later<std::vector<float>> deliver(Kernels& kernels, const gl::Buffer& plane, std::span<const std::uint32_t> places) {
    if (places.empty()) return Later(std::vector<float>());
    gl::Buffer listed("listed cells");
    gl::Buffer results("gathered cells");
    listed.upload(places, GL_STREAM_DRAW);
    results.allocate(places.size() * sizeof(float), GL_STREAM_READ);
    bind(BufferSlot::current, plane);
    bind(BufferSlot::first_extra, listed);
    bind(BufferSlot::second_extra, results);
    kernels.use("gather").set("count", static_cast<int>(places.size()));
    dispatch_folded(static_cast<int>(places.size()), 64);
    return deliver(std::move(results));
}

}  // namespace wavetank
