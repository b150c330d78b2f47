// Holds up llvmpipe's threads where they signal a fence, as a busy machine does now and then.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>

#include "gl/context.hpp"
#include "gl/device.hpp"
#include "gl/objects.hpp"

namespace {

std::atomic<bool> holding_up = false;
std::atomic<pthread_cond_t*> being_signalled = nullptr;
std::atomic<int> hold_ups = 0;
std::atomic<int> freed_in_use = 0;

int in_c_library(const char* name, pthread_cond_t* condition) {
    void* function = dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2");  // where there are two, dlsym() may give the older
    return reinterpret_cast<int (*)(pthread_cond_t*)>(function != nullptr ? function
                                                                          : dlsym(RTLD_NEXT, name))(condition);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved
extern "C" int pthread_cond_broadcast(pthread_cond_t* condition) noexcept {
    const int result = in_c_library("pthread_cond_broadcast", condition);
    if (holding_up && gettid() != getpid()) {
        being_signalled = condition;
        ++hold_ups;
        usleep(3000);
        being_signalled = nullptr;
    }
    return result;
}

extern "C" int pthread_cond_destroy(pthread_cond_t* condition) noexcept {
    if (condition == being_signalled) ++freed_in_use;
    return in_c_library("pthread_cond_destroy", condition);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace wavetank::gl {
namespace {

TEST(Llvmpipe, FreesNoFenceThatIsStillBeingSignalled) {
    setenv("LP_NUM_THREADS", "1", 1);
    const HeadlessContext context;
    if (query_device().renderer.find("llvmpipe") == std::string::npos) GTEST_SKIP() << "another driver";
    Texture picture("picture");
    picture.resize(8, 8, GL_RGBA8);
    Framebuffer framebuffer("picture");
    framebuffer.attach(GL_COLOR_ATTACHMENT0, picture);
    framebuffer.bind(GL_FRAMEBUFFER);
    holding_up = true;
    for (int frame = 0; frame < 40; ++frame) {
        glClear(GL_COLOR_BUFFER_BIT);
        glFlush();
        usleep(1000);
        glFinish();
    }
    holding_up = false;
    EXPECT_GT(hold_ups, 20);
    EXPECT_EQ(freed_in_use, 0);
}

}  // namespace
}  // namespace wavetank::gl
