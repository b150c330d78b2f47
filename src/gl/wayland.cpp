#include "gl/wayland.hpp"

#ifdef __linux__
#include <dlfcn.h>

#include <array>
#include <cstdint>
#include <utility>
#endif

namespace wavetank::gl {

#ifdef __linux__
namespace {

template <class Type>
Type* symbol_in(void* library, const char* name) {
    return reinterpret_cast<Type*>(dlsym(library, name));
}

/// Uses the libwayland-client that GLFW has loaded, so that the program still builds and starts without one.
class WaylandFrameCallback final : public FrameCallback {
public:
    explicit WaylandFrameCallback(void* surface) : surface_(surface) {}
    ~WaylandFrameCallback() override {
        forget();
        dlclose(library_);
    }

    void request() override {
        if (awaited()) return;
        constexpr std::uint32_t wl_surface_frame = 3;
        static constexpr std::array listener{&WaylandFrameCallback::on_done};
        callback_ = construct_(surface_, wl_surface_frame, dlsym(library_, "wl_callback_interface"), nullptr);
        if (awaited()) add_listener_(callback_, static_cast<const void*>(listener.data()), this);
    }

    [[nodiscard]] bool awaited() const override { return callback_ != nullptr; }

private:
    using Construct = void*(void* proxy, std::uint32_t opcode, const void* type, ...);
    using AddListener = int(void* proxy, const void* listener, void* data);
    using Destroy = void(void* proxy);

    static void on_done(void* self, void* /*callback*/, std::uint32_t /*milliseconds*/) {
        static_cast<WaylandFrameCallback*>(self)->forget();
    }

    void forget() {
        if (callback_ != nullptr) destroy_(std::exchange(callback_, nullptr));
    }

    void* library_ = dlopen("libwayland-client.so.0", RTLD_LAZY);
    Construct* construct_ = symbol_in<Construct>(library_, "wl_proxy_marshal_constructor");
    AddListener* add_listener_ = symbol_in<AddListener>(library_, "wl_proxy_add_listener");
    Destroy* destroy_ = symbol_in<Destroy>(library_, "wl_proxy_destroy");
    void* surface_;
    void* callback_ = nullptr;
};

}  // namespace
#endif

std::unique_ptr<FrameCallback> FrameCallback::of([[maybe_unused]] GLFWwindow* window) {
#ifdef __linux__
    // Only a GLFW that was built for Wayland has this function.
    auto* const surface_of = symbol_in<void*(GLFWwindow*)>(RTLD_DEFAULT, "glfwGetWaylandWindow");
    if (void* surface = surface_of != nullptr ? surface_of(window) : nullptr)
        return std::make_unique<WaylandFrameCallback>(surface);
#endif
    return nullptr;
}

}  // namespace wavetank::gl
