#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gl/program.hpp"

// What the compute shaders and their callers agree on.
namespace wavetank {

/// The storage bindings. OpenGL 4.3 promises only these eight.
enum class BufferSlot : GLuint { current, past, tiles, pool, pml, squares, first_extra, second_extra };

inline void bind(BufferSlot slot, const gl::Buffer& buffer) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, static_cast<GLuint>(slot), buffer.id());
}

/// The next dispatch reads, or overwrites, what earlier ones used. `also` has the bits of any other reader.
inline void storage_barrier(GLbitfield also = 0) {
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | also);
}

constexpr int groups_for(int invocations, int group) {
    return (invocations + group - 1) / group;
}

/// Runs `invocations` along x, folded along z where that takes more groups than an axis has.
void dispatch_folded(int invocations, int group, int groups_y = 1);

/// Gives a buffer this size, and fills it with zeros.
void allocate_zeros(gl::Buffer& buffer, std::size_t bytes);

/// Gives a buffer at least this size, and so soon stops allocating. The content may be lost.
void make_room(gl::Buffer& buffer, std::size_t bytes, GLenum usage);

/// Replaces the start of a buffer.
void overwrite(const gl::Buffer& buffer, std::span<const std::byte> bytes);

/// Waits for what dispatches have written to the buffer, and copies its start. Throws if the device has failed.
void read_back(const gl::Buffer& buffer, std::span<std::byte> bytes);
/// The same where the writes have been followed by a barrier for GL_BUFFER_UPDATE_BARRIER_BIT.
void copy_to_host(const gl::Buffer& buffer, std::span<std::byte> bytes);

/// Runs the program in use once for each texel of a texture, which it sees as image 0. Its groups are 32 × 8.
void dispatch_picture(GLuint texture, int width, int height, GLenum format);

/// A buffer that shaders can also read as a row of vec4 texels.
class ViewedBuffer : public gl::Buffer {
public:
    using Buffer::Buffer;

    /// Whether the device can show a buffer of this size.
    static bool can_show(std::size_t bytes);
    /// On a texture unit. The buffer must keep its size from then on.
    void show(int unit) const;

private:
    mutable std::optional<gl::Handle> view_;
};

/// The compute shaders of one context, each compiled when it is first needed.
class Kernels {
public:
    /// Puts shaders/sim/<name>.comp in use.
    const gl::Program& use(std::string_view name, std::string_view defines = {});

private:
    template <class T>
    using ByText = std::map<std::string, T, std::less<>>;

    ByText<ByText<gl::Program>> programs_;  ///< by name and then by defines, so that finding one formats nothing
};

}  // namespace wavetank
