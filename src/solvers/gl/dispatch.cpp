#include "solvers/gl/dispatch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gl/loader.hpp"

namespace wavetank {

void dispatch_folded(int invocations, int group, int groups_y) {
    constexpr int most_groups = 65535;
    const int groups = groups_for(invocations, group);
    const int folds = groups_for(groups, most_groups);
    if (groups > 0) glDispatchCompute(groups_for(groups, folds), groups_y, folds);
}

void allocate_zeros(gl::Buffer& buffer, std::size_t bytes) {
    // A buffer with no storage cannot be bound.
    buffer.allocate(std::max(bytes, 4 * sizeof(float)), GL_DYNAMIC_COPY);
    glClearBufferData(GL_COPY_WRITE_BUFFER, GL_R32F, GL_RED, GL_FLOAT, nullptr);
}

void read_back(const gl::Buffer& buffer, std::span<std::byte> bytes) {
    if (bytes.empty()) return;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer.id());
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, static_cast<GLsizeiptr>(bytes.size()), bytes.data());
    if (gl::take_error() == GL_OUT_OF_MEMORY) {
        throw Error("the graphics device is out of memory for the wave. Try a lower resolution, or --backend cpu.");
    }
}

bool BufferView::holds(std::size_t bytes) {
    GLint texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    return bytes <= texels * sizeof(glm::vec4);
}

void BufferView::show(const gl::Buffer& buffer) const {
    glActiveTexture(GL_TEXTURE0 + unit_);
    glBindTexture(GL_TEXTURE_BUFFER, id());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer.id());
    glActiveTexture(GL_TEXTURE0);
}

const gl::Program& Kernels::use(std::string_view name, std::string_view defines) {
    const std::string key = fmt::format("{} {}", name, defines);
    auto found = programs_.find(key);
    if (found == programs_.end()) {
        found = programs_.emplace(key, gl::Program({fmt::format("sim/{}.comp", name)}, defines)).first;
    }
    found->second.use();
    return found->second;
}

}  // namespace wavetank
