#pragma once

#include <glad/gl.h>

#include <array>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace wavetank {

/// Stands before the driver while it lives, and notes each use of a storage buffer that OpenGL leaves undefined for
/// want of a barrier. Mesa's software drivers never show one. A block that is not declared readonly counts as written.
class BarrierAudit {
public:
    /// It acts as if no barrier had the bits `ignored`.
    explicit BarrierAudit(GLbitfield ignored = 0) : ignored_(ignored) {
        self = this;
        glad_glDispatchCompute = [](GLuint x, GLuint y, GLuint z) {
            self->note_dispatch();
            self->dispatch_(x, y, z);
        };
        glad_glMemoryBarrier = [](GLbitfield bits) {
            if ((bits & ~self->ignored_ & GL_SHADER_STORAGE_BARRIER_BIT) != 0) self->uses_.clear();
            if ((bits & ~self->ignored_ & GL_BUFFER_UPDATE_BARRIER_BIT) != 0) self->unreadable_.clear();
            self->barrier_(bits);
        };
        glad_glGetBufferSubData = [](GLenum target, GLintptr offset, GLsizeiptr size, void* data) {
            if (self->unreadable_.contains(integer(target))) self->hazards.emplace("a read-back");
            self->read_(target, offset, size, data);
        };
    }
    BarrierAudit(const BarrierAudit&) = delete;
    BarrierAudit& operator=(const BarrierAudit&) = delete;
    ~BarrierAudit() {
        glad_glDispatchCompute = dispatch_;
        glad_glMemoryBarrier = barrier_;
        glad_glGetBufferSubData = read_;
    }

    /// Such as "sim/open.comp, sim/settle.comp".
    std::set<std::string> hazards;

private:
    struct Use {
        std::string kernel;
        GLint buffer = 0;
        bool writes = false;
    };

    static GLint integer(GLenum name) {
        GLint value = 0;
        glGetIntegerv(name, &value);
        return value;
    }

    static std::vector<Use> uses_of(GLuint program) {
        GLuint shader = 0;
        std::string source(1U << 15U, '\0');
        std::array<char, 256> label{};
        GLint blocks = 0;
        glGetAttachedShaders(program, 1, nullptr, &shader);
        glGetShaderSource(shader, static_cast<GLsizei>(source.size()), nullptr, source.data());
        glGetObjectLabel(GL_PROGRAM, program, label.size(), nullptr, label.data());
        glGetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks);
        std::vector<Use> uses;
        for (GLint block = 0; block < blocks; ++block) {
            constexpr GLenum property = GL_BUFFER_BINDING;
            GLint binding = 0;
            glGetProgramResourceiv(program, GL_SHADER_STORAGE_BLOCK, block, 1, &property, 1, nullptr, &binding);
            const std::string read_only = "binding = " + std::to_string(binding) + ") restrict readonly buffer";
            uses.push_back({label.data(), 0, source.find(read_only) == std::string::npos});
            glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, binding, &uses.back().buffer);
        }
        return uses;
    }

    void note_dispatch() {
        const std::vector<Use> uses = uses_of(integer(GL_CURRENT_PROGRAM));
        for (const Use& use : uses) {
            if (use.writes) unreadable_.insert(use.buffer);
            for (const Use& earlier : uses_) {
                if (earlier.buffer == use.buffer && (earlier.writes || use.writes))
                    hazards.insert(earlier.kernel + ", " + use.kernel);
            }
        }
        uses_.insert(uses_.end(), uses.begin(), uses.end());
    }

    static inline BarrierAudit* self = nullptr;
    GLbitfield ignored_;
    PFNGLDISPATCHCOMPUTEPROC dispatch_ = glad_glDispatchCompute;
    PFNGLMEMORYBARRIERPROC barrier_ = glad_glMemoryBarrier;
    PFNGLGETBUFFERSUBDATAPROC read_ = glad_glGetBufferSubData;
    std::vector<Use> uses_;       ///< since the last storage barrier
    std::set<GLint> unreadable_;  ///< written since the last barrier for read-backs
};

}  // namespace wavetank
