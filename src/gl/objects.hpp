#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// Owning handles. Each needs its context to be current from construction to destruction. Calls that change an
// object bind it, and leave it bound.
namespace wavetank::gl {

/// Owns one name of the kind GL_BUFFER, GL_TEXTURE, GL_PROGRAM and so on.
class Handle {
public:
    Handle(GLenum kind, std::string_view label);
    Handle(Handle&& other) noexcept
        : kind_(other.kind_), id_(std::exchange(other.id_, 0)), label_(std::move(other.label_)) {}
    Handle& operator=(Handle&& other) noexcept;
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle();

    [[nodiscard]] GLuint id() const { return id_; }
    [[nodiscard]] const std::string& label() const { return label_; }

protected:
    /// A name becomes an object that can be labelled only when it is first bound.
    void apply_label() const;

private:
    GLenum kind_;
    GLuint id_ = 0;
    std::string label_;
};

/// Is changed through GL_COPY_WRITE_BUFFER, so that no other binding is disturbed.
class Buffer : public Handle {
public:
    explicit Buffer(std::string_view label);

    /// Leaves the content undefined. Throws an Error if the memory is not there.
    void allocate(std::size_t bytes, GLenum usage) { store(nullptr, bytes, usage); }

    /// Replaces the size and the content.
    template <typename T>
    void upload(std::span<const T> data, GLenum usage) {
        store(data.data(), data.size_bytes(), usage);
    }

    /// In bytes.
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    void store(const void* data, std::size_t bytes, GLenum usage);

    std::size_t size_ = 0;
};

/// For Texture::resize(): RGBA8 with its bytes in a window's usual order. A software driver copies such a picture to
/// the window as plain memory if its top row is first too, and otherwise runs a shader for each pixel.
inline constexpr GLenum window_format = GL_BGRA;

/// Two-dimensional, filtered linearly and clamped to its edges until told otherwise.
class Texture : public Handle {
public:
    explicit Texture(std::string_view label);

    /// Does nothing if the size and the format are already these; otherwise the content becomes undefined.
    /// Throws an Error if the memory is not there.
    void resize(int width, int height, GLenum internal_format);

    /// Replaces every texel, bottom row first, with channels as the format has them.
    void upload(std::span<const float> texels);
    void upload(std::span<const unsigned char> texels);

    void set_filter(GLenum filter);
    /// Leaves unit 0 active, so that changing another texture disturbs no other unit.
    void bind(int unit) const;

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }

private:
    void store(const void* texels, std::size_t count, GLenum type);

    int width_ = 0;
    int height_ = 0;
    GLenum format_ = 0;
};

class Framebuffer : public Handle {
public:
    explicit Framebuffer(std::string_view label);

    void attach(GLenum attachment, const Texture& texture) const;
    /// Throws an Error if the driver cannot draw to what is attached.
    void require_complete() const;
    void bind(GLenum target = GL_FRAMEBUFFER) const { glBindFramebuffer(target, id()); }
};

class VertexArray : public Handle {
public:
    explicit VertexArray(std::string_view label);

    void bind() const { glBindVertexArray(id()); }
};

}  // namespace wavetank::gl
