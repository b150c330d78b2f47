#include "solvers/gl/sample_queue.hpp"

namespace wavetank {

void SampleQueue::watch(std::span<const std::uint32_t> cells) {
    cells_.assign(cells.begin(), cells.end());
    batches_.clear();
    if (!cells.empty()) cell_buffer_.upload(cells, GL_STATIC_DRAW);
}

void SampleQueue::begin_batch(int steps) {
    if (cells_.empty()) return;
    batches_.emplace_back().samples.allocate(steps * cells_.size() * sizeof(float), GL_STREAM_READ);
}

void SampleQueue::sample(Kernels& kernels, int step) const {
    if (cells_.empty()) return;
    const int count = static_cast<int>(cells_.size());
    bind(BufferSlot::first_extra, cell_buffer_);
    bind(BufferSlot::second_extra, batches_.back().samples);
    kernels.use("watch").set("row", glm::ivec2(step * count, count));
    dispatch_folded(count, 64);
}

void SampleQueue::end_batch() {
    if (cells_.empty()) return;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    batches_.back().fence.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
}

std::vector<float> SampleQueue::take(bool wait) {
    std::vector<float> samples;
    for (; !batches_.empty(); batches_.pop_front()) {
        const Batch& batch = batches_.front();
        if (!wait && glClientWaitSync(batch.fence.get(), GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_TIMEOUT_EXPIRED) break;
        const std::size_t first = samples.size();
        samples.resize(first + batch.samples.size() / sizeof(float));
        read_back(batch.samples, std::as_writable_bytes(std::span(samples).subspan(first)));
    }
    return samples;
}

}  // namespace wavetank
