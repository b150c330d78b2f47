// Faults of the graphics device, made by standing in for glGetError.
#include <gmock/gmock.h>

#include "gl/loader.hpp"
#include "gui/window/driver.hpp"

namespace wavetank {
namespace {

/// Reports `Code` for as long as it lives.
template <GLenum Code>
class DeviceFault {
public:
    DeviceFault() : real_(std::exchange(glad_glGetError, []() -> GLenum { return Code; })) {}
    DeviceFault(const DeviceFault&) = delete;
    DeviceFault& operator=(const DeviceFault&) = delete;
    ~DeviceFault() { glad_glGetError = real_; }

private:
    PFNGLGETERRORPROC real_;
};

Scene poked_tank() {
    return {
        .tank = {.resolution = 64}, .view = {.mode = ViewMode::flat}, .pokes = {{.position = {4, 5}, .radius = 0.5}}};
}

TEST(Faults, AGridThatTheDeviceCannotHoldLeavesTheWaveAsItWas) {
    Driver driver(poked_tank());
    driver.window.post(Backend::gl);
    driver.window.post(Action::pause);
    driver.frames(2);
    const std::vector<float> before = driver.field().values;
    {
        const DeviceFault<GL_OUT_OF_MEMORY> full;
        driver.window.post(SetSetting{"tank.resolution", Value::of(128.0)});
        driver.frames(1);
    }
    EXPECT_THAT(driver.toasts().at(0).text, testing::HasSubstr("device is out of memory"));
    EXPECT_EQ(driver.scene().tank.resolution, 64);
    EXPECT_EQ(driver.field().values, before);
}

TEST(Faults, ALostContextEndsTheWindowAndItsWorkIsKept) {
    const TempDir kept;
    {
        Driver driver(poked_tank(), {.folder = kept / ""});
        driver.window.session().set("tank.speed", Value::of(1.25));
        const DeviceFault<0x0507> lost;
        EXPECT_THROW(driver.frames(1), gl::ContextLost);
        driver.window.documents().keep_work();
    }
    Driver next(poked_tank(), {.folder = kept / ""});
    next.click("recovery.restore");
    EXPECT_EQ(next.scene().tank.speed, 1.25);
}

}  // namespace
}  // namespace wavetank
