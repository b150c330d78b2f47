#include "gl/objects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "gl/loader.hpp"
#include "wavetank/error.hpp"

namespace wavetank::gl {
namespace {

struct TexelLayout {
    GLenum format;
    int channels;
    int bytes;
};

TexelLayout layout_of(GLenum internal_format) {
    switch (internal_format) {
        case GL_R8: return {GL_RED, 1, 1};
        case GL_R16:
        case GL_R16F: return {GL_RED, 1, 2};
        case GL_R32F: return {GL_RED, 1, 4};
        case GL_RG8: return {GL_RG, 2, 2};
        case GL_RG16:
        case GL_RG16F: return {GL_RG, 2, 4};
        case GL_RG32F: return {GL_RG, 2, 8};
        case GL_RGBA16:
        case GL_RGBA16F: return {GL_RGBA, 4, 8};
        case GL_RGBA32F: return {GL_RGBA, 4, 16};
        case GL_DEPTH_COMPONENT24:
        case GL_DEPTH_COMPONENT32F: return {GL_DEPTH_COMPONENT, 1, 4};
        default: return {GL_RGBA, 4, 4};
    }
}

void require_memory(double bytes, const std::string& label) {
    if (take_error() != GL_OUT_OF_MEMORY) return;
    throw Error(
        fmt::format("the graphics device is out of memory: it needs {:.0f} MiB more, for \"{}\". "
                    "Try a lower resolution or a smaller picture.",
                    std::max(1.0, bytes / (1 << 20)), label));
}

}  // namespace

Handle::Handle(GLenum kind, std::string_view label) : kind_(kind), label_(label) {
    switch (kind) {
        case GL_BUFFER: glGenBuffers(1, &id_); break;
        case GL_TEXTURE: glGenTextures(1, &id_); break;
        case GL_FRAMEBUFFER: glGenFramebuffers(1, &id_); break;
        case GL_VERTEX_ARRAY: glGenVertexArrays(1, &id_); break;
        case GL_PROGRAM: id_ = glCreateProgram(); break;
        default: assert(false);
    }
}

Handle& Handle::operator=(Handle&& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(id_, other.id_);
    std::swap(label_, other.label_);
    return *this;
}

Handle::~Handle() {
    if (id_ == 0) return;
    switch (kind_) {
        case GL_BUFFER: glDeleteBuffers(1, &id_); break;
        case GL_TEXTURE: glDeleteTextures(1, &id_); break;
        case GL_FRAMEBUFFER: glDeleteFramebuffers(1, &id_); break;
        case GL_VERTEX_ARRAY: glDeleteVertexArrays(1, &id_); break;
        default: glDeleteProgram(id_);
    }
}

void Handle::apply_label() const {
    constexpr std::size_t longest = 255;  // what every driver must accept
    if (!has_debug_output()) return;
    glObjectLabel(kind_, id_, static_cast<GLsizei>(std::min(label_.size(), longest)), label_.c_str());
}

Buffer::Buffer(std::string_view label) : Handle(GL_BUFFER, label) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, id());
    apply_label();
}

void Buffer::store(const void* data, std::size_t bytes, GLenum usage) {
    size_ = 0;
    glBindBuffer(GL_COPY_WRITE_BUFFER, id());
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), data, usage);
    require_memory(static_cast<double>(bytes), label());
    size_ = bytes;
}

Texture::Texture(std::string_view label) : Handle(GL_TEXTURE, label) {
    set_filter(GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    apply_label();
}

void Texture::resize(int width, int height, GLenum internal_format) {
    if (width == width_ && height == height_ && internal_format == format_) return;
    width_ = height_ = 0;
    const TexelLayout layout = layout_of(internal_format);
    glBindTexture(GL_TEXTURE_2D, id());
    if (internal_format == window_format) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
    } else {
        glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(internal_format), width, height, 0, layout.format, GL_FLOAT,
                     nullptr);
    }
    require_memory(static_cast<double>(width) * height * layout.bytes, label());
    width_ = width;
    height_ = height;
    format_ = internal_format;
}

void Texture::upload(std::span<const float> texels) {
    store(texels.data(), texels.size(), GL_FLOAT);
}

void Texture::upload(std::span<const unsigned char> texels) {
    store(texels.data(), texels.size(), GL_UNSIGNED_BYTE);
}

void Texture::store(const void* texels, [[maybe_unused]] std::size_t count, GLenum type) {
    const TexelLayout layout = layout_of(format_);
    assert(count >= static_cast<std::size_t>(width_) * height_ * layout.channels);
    glBindTexture(GL_TEXTURE_2D, id());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width_, height_, layout.format, type, texels);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

void Texture::set_filter(GLenum filter) {
    glBindTexture(GL_TEXTURE_2D, id());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, static_cast<GLint>(filter));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, static_cast<GLint>(filter));
}

void Texture::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D, id());
    glActiveTexture(GL_TEXTURE0);
}

Framebuffer::Framebuffer(std::string_view label) : Handle(GL_FRAMEBUFFER, label) {
    bind(GL_READ_FRAMEBUFFER);
    apply_label();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

void Framebuffer::attach(GLenum attachment, const Texture& texture) const {
    bind();
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture.id(), 0);
}

void Framebuffer::require_complete() const {
    bind();
    const GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status == GL_FRAMEBUFFER_COMPLETE) return;
    throw Error(fmt::format("the graphics driver cannot draw to \"{}\" (status {:#x})", label(), status));
}

VertexArray::VertexArray(std::string_view label) : Handle(GL_VERTEX_ARRAY, label) {
    bind();
    apply_label();
}

}  // namespace wavetank::gl
