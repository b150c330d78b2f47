#include "solvers/gl/sample_queue.hpp"

namespace wavetank {

void SampleQueue::watch(std::span<const std::uint32_t> cells) {
    cells_.assign(cells.begin(), cells.end());
    idle_.splice(idle_.end(), batches_);
}

const gl::Buffer& SampleQueue::begin_batch(int steps) {
    if (idle_.empty()) idle_.emplace_back();
    Batch& batch = idle_.front();
    batch.count = steps * cells_.size();
    make_room(batch.samples, batch.count * sizeof(float), GL_STREAM_READ);
    batches_.splice(batches_.end(), idle_, idle_.begin());
    return batch.samples;
}

std::vector<float> SampleQueue::take(bool wait) {
    std::vector<float> samples;
    while (!batches_.empty() && (wait || batches_.front().fence.value().passed())) {
        const Batch& batch = batches_.front();
        samples.resize(samples.size() + batch.count);
        copy_to_host(batch.samples, std::as_writable_bytes(std::span(samples).last(batch.count)));
        idle_.splice(idle_.begin(), batches_, batches_.begin());
    }
    return samples;
}

}  // namespace wavetank
