// The window on drivers that wait for the display, and through slow work. The linker sends swaps and the clock here.
#include <gmock/gmock.h>

#include <atomic>
#include <chrono>
#include <ctime>
#include <thread>

#include "gl/loader.hpp"
#include "gui/window/driver.hpp"

namespace {

std::function<void()> after_swap;
/// A stand-in for a driver waits by putting the clock forward, so that no test depends on real time.
std::atomic<int> seconds_skipped = 0;

}  // namespace

void real_swap(GLFWwindow* window) asm("__real_glfwSwapBuffers");
void watched_swap(GLFWwindow* window) asm("__wrap_glfwSwapBuffers");
std::chrono::steady_clock::time_point skipping_clock() asm("__wrap__ZNSt6chrono3_V212steady_clock3nowEv");

void watched_swap(GLFWwindow* window) {
    real_swap(window);
    if (after_swap) after_swap();
}

std::chrono::steady_clock::time_point skipping_clock() {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return std::chrono::steady_clock::time_point(std::chrono::seconds(now.tv_sec + seconds_skipped) +
                                                 std::chrono::nanoseconds(now.tv_nsec));
}

namespace wavetank {
namespace {

/// Calls `before` ahead of each call of an OpenGL function, for as long as it lives.
template <auto& Function>
class Interception {
public:
    explicit Interception(std::function<void()> before) {
        hook = std::move(before);
        real = std::exchange(Function, [](auto... arguments) {
            hook();
            return real(arguments...);
        });
    }
    Interception(const Interception&) = delete;
    Interception& operator=(const Interception&) = delete;
    ~Interception() { Function = real; }

private:
    static inline std::function<void()> hook;
    static inline std::remove_reference_t<decltype(Function)> real;
};

Scene flat_pond() {
    return {
        .tank = {.resolution = 64}, .view = {.mode = ViewMode::flat}, .pokes = {{.position = {4, 5}, .radius = 0.5}}};
}

class Desktop : public testing::Test {
protected:
    ~Desktop() override {
        after_swap = {};
        seconds_skipped = 0;
    }

    Driver driver{flat_pond()};
};

TEST_F(Desktop, TheWaitForTheDisplayIsNoWork) {
    constexpr int refresh = 1000;
    enum class Waits { in_swap, at_next_call, at_next_drawing, at_next_finish };
    for (const Waits waits : {Waits::in_swap, Waits::at_next_call, Waits::at_next_drawing, Waits::at_next_finish}) {
        bool swapped = false;
        const auto wait_if = [&](std::initializer_list<Waits> here) {
            return [&, applies = std::ranges::count(here, waits) > 0] {
                if (applies && std::exchange(swapped, false)) seconds_skipped += refresh;
            };
        };
        after_swap = [&] {
            swapped = true;
            wait_if({Waits::in_swap})();
        };
        const Interception<glad_glBindFramebuffer> bind(wait_if({Waits::at_next_call}));
        const Interception<glad_glClear> clear(wait_if({Waits::at_next_call, Waits::at_next_drawing}));
        const Interception<glad_glDrawArrays> draw(wait_if({Waits::at_next_call, Waits::at_next_drawing}));
        const Interception<glad_glFinish> finish(wait_if({Waits::at_next_call, Waits::at_next_finish}));
        const Stopwatch watch;
        driver.frames(2);
        after_swap = {};
        ASSERT_GE(watch.seconds(), refresh) << "the stand-in has waited";
        const FrameCosts& costs = driver.window.costs();
        EXPECT_LT(costs.play + costs.draw + costs.other, refresh) << static_cast<int>(waits);
    }
}

TEST_F(Desktop, ItDrawsAndKeepsInputWhileTheGridChanges) {
    driver.window.post(Backend::gl);
    driver.window.post(Action::pause);
    driver.frames(1);
    ShownSimulation twin(driver.simulation(), solver_factory({Backend::cpu}, {}));
    const ImVec2 cubes = driver.place("view.cubes");

    // The new grid's first buffer takes until the window has drawn a few frames, and been clicked in the first.
    std::atomic<int> frames = 0;
    after_swap = [&] {
        if (frames++ > 0) return;
        const std::string words =
            fmt::format("xdotool mousemove {:.0f} {:.0f} click 1 mousemove 400 300 key 5", cubes.x, cubes.y);
        EXPECT_EQ(std::system(words.c_str()), 0);
    };
    {
        const Interception<glad_glBufferData> slow([&] {
            for (const Stopwatch patience; frames < 3 && patience.seconds() < 30;)
                std::this_thread::sleep_for(std::chrono::milliseconds(5));
        });
        driver.window.session().set("tank.resolution", Value::of(720.0));
    }
    after_swap = {};
    EXPECT_GE(frames, 3);
    EXPECT_EQ(driver.scene().view.mode, ViewMode::flat) << "nothing touches the scene meanwhile";

    twin.set("tank.resolution", Value::of(720.0));
    EXPECT_THAT(driver.field().values,
                testing::Pointwise(testing::FloatNear(1e-5F), twin.field(twin.problem().grid.tank()).values));
    driver.frames(3);
    EXPECT_EQ(driver.scene().view.mode, ViewMode::cubes);
    EXPECT_NE(driver.scene().view.look, Look::studio);
    EXPECT_THAT(driver.toasts(), testing::IsEmpty());
}

}  // namespace
}  // namespace wavetank
