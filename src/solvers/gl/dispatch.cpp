#include "solvers/gl/dispatch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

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

void make_room(gl::Buffer& buffer, std::size_t bytes, GLenum usage) {
    constexpr std::size_t least = 4096;
    if (buffer.size() < std::max(bytes, least)) buffer.allocate(std::bit_ceil(std::max(bytes, least)), usage);
}

void overwrite(const gl::Buffer& buffer, std::span<const std::byte> bytes) {
    if (bytes.empty()) return;
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.id());
    glBufferSubData(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(bytes.size()), bytes.data());
}

void read_back(const gl::Buffer& buffer, std::span<std::byte> bytes) {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    copy_to_host(buffer, bytes);
}

void copy_to_host(const gl::Buffer& buffer, std::span<std::byte> bytes) {
    if (bytes.empty()) return;
    glBindBuffer(GL_COPY_READ_BUFFER, buffer.id());
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, static_cast<GLsizeiptr>(bytes.size()), bytes.data());
    if (gl::take_error() == GL_OUT_OF_MEMORY) {
        throw Error("the graphics device is out of memory for the wave. Try a lower resolution, or --backend cpu.");
    }
}

void dispatch_picture(GLuint texture, int width, int height, GLenum format) {
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);  // the frame before may still be reading the picture
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, format);
    glDispatchCompute(groups_for(width, 32), groups_for(height, 8), 1);
    storage_barrier(GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
    glBindImageTexture(0, 0, 0, GL_FALSE, 0, GL_WRITE_ONLY, format);
}

bool ViewedBuffer::can_show(std::size_t bytes) {
    GLint texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    return bytes <= texels * sizeof(glm::vec4);
}

void ViewedBuffer::show(int unit) const {
    const bool fresh = !view_;
    if (fresh) view_.emplace(GL_TEXTURE, "buffer view");
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, view_->id());
    if (fresh) glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, id());
    glActiveTexture(GL_TEXTURE0);
}

const gl::Program& Kernels::use(std::string_view name, std::string_view defines) {
    auto named = programs_.find(name);
    if (named == programs_.end()) named = programs_.try_emplace(std::string(name)).first;
    ByText<gl::Program>& variants = named->second;
    auto found = variants.find(defines);
    if (found == variants.end())
        found = variants.emplace(defines, gl::Program({fmt::format("sim/{}.comp", name)}, defines)).first;
    found->second.use();
    return found->second;
}

}  // namespace wavetank
