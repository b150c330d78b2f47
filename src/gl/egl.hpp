#pragma once

namespace wavetank::gl {

/// An OpenGL context from EGL, with no surface. The library is loaded at run time.
class EglContext {
public:
    /// Makes it current. Throws an Error that gives the reason in a few words.
    EglContext();
    EglContext(const EglContext&) = delete;
    EglContext(EglContext&&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    EglContext& operator=(EglContext&&) = delete;
    ~EglContext();

    void make_current() const;

private:
    bool open(void* display);
    void close();

    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace wavetank::gl
