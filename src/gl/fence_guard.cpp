#include "gl/fence_guard.hpp"

#include <glad/gl.h>

#include <atomic>
#include <ctime>
#include <string_view>

namespace wavetank::gl {
namespace {

std::atomic<bool> fences_guarded = false;

}  // namespace

void guard_llvmpipe_fences() {
    const auto* renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    if (renderer != nullptr && std::string_view(renderer).find("llvmpipe") != std::string_view::npos)
        fences_guarded = true;
}

}  // namespace wavetank::gl

#ifdef __GLIBC__
#include <dlfcn.h>
#include <pthread.h>

// A definition in the program comes before the C library's, for the driver too.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's is reserved
extern "C" int pthread_mutex_destroy(pthread_mutex_t* mutex) noexcept {
    static const auto destroy = reinterpret_cast<int (*)(pthread_mutex_t*)>(dlsym(RTLD_NEXT, "pthread_mutex_destroy"));
    if (wavetank::gl::fences_guarded) {
        const std::timespec deadline{.tv_sec = std::time(nullptr) + 5};  // in case the caller itself holds it
        if (pthread_mutex_timedlock(mutex, &deadline) == 0) pthread_mutex_unlock(mutex);
    }
    return destroy(mutex);
}
#endif
