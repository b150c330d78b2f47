#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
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

/// The next dispatch reads, or overwrites, what earlier ones used.
inline void storage_barrier() {
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
}

constexpr int groups_for(int invocations, int group) {
    return (invocations + group - 1) / group;
}

/// Runs `invocations` along x, folded along z where that takes more groups than an axis has.
void dispatch_folded(int invocations, int group, int groups_y = 1);

/// Gives a buffer this size, and fills it with zeros.
void allocate_zeros(gl::Buffer& buffer, std::size_t bytes);

/// Waits for what dispatches have written to the buffer, and copies its start. Throws if the device has failed.
void read_back(const gl::Buffer& buffer, std::span<std::byte> bytes);

/// A buffer seen as a row of vec4 texels, on a texture unit.
class BufferView : gl::Handle {
public:
    explicit BufferView(int unit) : Handle(GL_TEXTURE, "buffer view"), unit_(unit) {}

    /// Whether the device can show a buffer of this size.
    static bool holds(std::size_t bytes);
    void show(const gl::Buffer& buffer) const;

private:
    int unit_;
};

/// The compute shaders of one context, each compiled when it is first needed.
class Kernels {
public:
    /// Puts shaders/sim/<name>.comp in use.
    const gl::Program& use(std::string_view name, std::string_view defines = {});

private:
    std::map<std::string, gl::Program> programs_;
};

}  // namespace wavetank
