// Random input to the real window. WAVETANK_MONKEY=ACTIONS and WAVETANK_MONKEY_SEED=N make a longer or another run.
#include <gtest/gtest.h>
#include <malloc.h>

#include <random>

#include "gui/window/driver.hpp"
#include "gui/window/fake_input.hpp"
#include "gui/window/own_heap.hpp"
#include "io/text.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"

namespace wavetank {
namespace {

int number_in_environment(const char* name, int usual) {
    const char* text = std::getenv(name);
    return static_cast<int>(parse_number(text != nullptr ? text : "").value_or(usual));
}

Scene playground() {
    return parse_scene(R"(tank = {resolution = 64, size = [12, 8], damping = 0.1}
        view = {mode = "flat", cubes = 16}
        object = [{shape = "slits", from = [5, 0], to = [5, 8], spacing = 2, width = 1}]
        source = [{position = [2, 4], frequency = 0.5}]
        probe = [{position = [8, 4]}, {name = "ring", shape = "ring", center = [8, 4], radius = 1.5, count = 12}]
        screen = [{from = [10, 0], to = [10, 8], predicted_peaks = ["0"]}])");
}

class Monkey {
public:
    explicit Monkey(unsigned seed) : driver(playground()), random_(seed) { start_afresh(); }

    void act() {
        const unsigned roll = below(1000);
        if (roll < 12 && !driver.window.editor().dragging()) {
            driver.window.post(
                SetSetting{"tank.wave", Value::of(std::string(wave_names.at(below(2) == 0 ? below(4) : 1)))});
        } else if (roll < 40) {
            driver.window.post([this, part = share()] {
                Session& session = driver.window.session();
                session.seek(std::lerp(session.past().begin(), session.past().end().time, part));
            });
        } else if (roll < 50) {
            measure_something();
        } else if (roll < 250) {
            press_key();
        } else if (roll < 500) {
            work_a_widget();
        } else if (roll < 985) {
            use_the_pointer();
        } else {
            disturb_the_window();
        }
        // A frame that is recorded or fills the screen costs many times an ordinary one.
        if (glfwGetWindowMonitor(driver.window.handle()) != nullptr && below(3) == 0)
            driver.window.post(Action::full_screen);
        if (driver.window.recording() && below(10) == 0) driver.window.post(Action::record);
        frame();
    }

    /// So that the work stays small, and memory can be compared like with like.
    void start_afresh() {
        input_.release_all();
        for (int n = 0; n < 4; ++n) {
            input_.tap("Escape");
            frame();
        }
        glfwSetWindowSize(driver.window.handle(), 680, 440);
        driver.window.post(SetSetting{"window.quality", Value::of(std::string("low"))});
        driver.window.open(playground());
        frame();
        // Opening a scene cancels a measurement, whose thread then lets go of its memory.
        const ResponsePanel& responses = driver.window.measuring().responses();
        for (const Stopwatch patience; !responses.at_rest() && patience.seconds() < 30;)
            driver.window.measuring().update(0);
        EXPECT_TRUE(responses.at_rest());
    }

    /// With the panels put away, since their cache is as large as whatever they happen to show.
    std::int64_t bytes_held() {
        Interface& interface = driver.window.interface();
        const bool shown = interface.panels_shown();
        if (shown) interface.toggle_panels();
        frame();
        const std::int64_t bytes = own_heap_bytes();
        if (shown) interface.toggle_panels();
        frame();
        return bytes;
    }

    Driver driver;

private:
    unsigned below(std::size_t count) { return random_() % count; }
    float share() { return static_cast<float>(below(1000)) / 1000; }

    /// A file chooser may lead anywhere on the disk, so the monkey never works one.
    void frame() {
        driver.frames(1);
        for (int tries = 0; driver.window.gui().item("chooser.cancel") && tries < 20; ++tries) {
            input_.tap("Escape");
            driver.frames(2);
        }
        ASSERT_FALSE(driver.window.gui().item("chooser.cancel"));
        if (driver.scene().tank.resolution * driver.scene().tank.rows() > 100'000) driver.window.open(playground());
    }

    void press_key() {
        constexpr std::array plain{"p",      "v",      "v",    "v",     "w",     "i",      "q",      "c",      "y",
                                   "b",      "e",      "s",    "l",     "o",     "n",      "m",      "t",      "a",
                                   "1",      "2",      "3",    "3",     "3",     "4",      "5",      "d",      "k",
                                   "r",      "g",      "0",    "minus", "space", "period", "Return", "Escape", "Escape",
                                   "Escape", "Delete", "Left", "Up",    "Home",  "F1",     "F2",     "F5",     "Tab",
                                   "h",      "h",      "f",    "comma", "comma", "z",      "End",    "F6"};
        constexpr std::array with_control{"z", "z", "z", "y", "a", "c", "v", "x", "d", "Up", "Down", "n", "o", "s"};
        constexpr std::array rare{"F8", "F9", "F11", "F12", "Next"};
        const unsigned roll = below(100);
        if (roll < 68) return input_.tap(plain.at(below(plain.size())));
        if (roll < 99) return input_.tap(with_control.at(below(with_control.size())), "Control_L");
        input_.tap(rare.at(below(rare.size())));
    }

    /// Their buttons are at the foot of a tab, where it would seldom find them.
    void measure_something() {
        if (below(4) == 0) return driver.window.measuring().plots().choose({.array = "ring"});
        const auto kind = static_cast<ResponseKind>(below(3));
        driver.window.interface().show_tab(Panel::Tab::measure);
        if (kind == ResponseKind::far_field && !driver.window.editor().dragging())
            driver.window.post(SetSetting{"tank.edges", Value::of(std::string("absorbing"))});
        driver.window.post([this, kind] { driver.window.measuring().responses().open(kind); });
    }

    void work_a_widget() {
        const auto& items = driver.window.gui().items();
        if (items.empty()) return input_.tap("Escape");
        const auto [name, area] = *std::next(items.begin(), below(items.size()));
        input_.move(area.low.x + share() * area.width(), area.center().y);
        frame();
        input_.button(1, true);
        frame();
        if (below(2) == 0) input_.move(area.low.x + share() * area.width(), area.center().y);
        input_.button(1, false);
    }

    void use_the_pointer() {
        const Area tank = driver.window.interface().tank_area();
        input_.move(tank.low.x + (1.1F * share() - 0.05F) * tank.width(), tank.low.y + share() * tank.height());
        const unsigned roll = below(20);
        if (roll < 11) input_.button(1, !input_.held(1));
        if (roll == 11 || roll == 12) input_.button(roll - 9, !input_.held(roll - 9));
        if (roll == 13) input_.click(4 + below(2));
    }

    void disturb_the_window() {
        GLFWwindow* window = driver.window.handle();
        const unsigned roll = below(10);
        if (roll == 0) {
            glfwIconifyWindow(window);
            frame();
            glfwRestoreWindow(window);
            glfwFocusWindow(window);
        } else if (roll < 4) {
            glfwSetWindowSize(window, static_cast<int>(1 + below(roll == 1 ? 3 : 400)),
                              static_cast<int>(1 + below(300)));
            for (int n = 0; n < 3; ++n) frame();
            glfwSetWindowSize(window, 680, 440);
        } else if (roll < 7) {
            driver.window.post(below(2) == 0 ? Backend::gl : Backend::cpu);
        } else {
            driver.window.post(Action::pause);
        }
    }

    std::mt19937 random_;
    FakeInput input_;
};

TEST(Monkey, BreaksNothing) {
    const int actions = number_in_environment("WAVETANK_MONKEY", 400);
    Monkey monkey(number_in_environment("WAVETANK_MONKEY_SEED", 1));
    std::size_t edits = 0;
    double early_megabytes = 0;
    std::int64_t bytes = monkey.bytes_held();
    std::int64_t last_growth = 0;
    for (int done = 0; done < actions;) {
        for (const int until = std::min(done + 200, actions); done < until; ++done) {
            const std::size_t before = monkey.driver.window.session().edits();
            monkey.act();
            edits += monkey.driver.window.session().edits() != before ? 1 : 0;
            ASSERT_FALSE(HasFatalFailure());
            if (done % 10 == 0) {
                ASSERT_LT(monkey.driver.simulation().read().peak, 1e9) << "after " << done << " actions";
            }
        }
        const Scene document = monkey.driver.window.session().document();
        ASSERT_EQ(scene_text(parse_scene(scene_text(document))), scene_text(document));
        monkey.start_afresh();

        // The window is as it began. What is made on first use takes room in one round, and a leak in every round.
        const std::int64_t growth = monkey.bytes_held() - bytes;
        ASSERT_LT(std::min(growth, last_growth), 100'000) << "bytes leak in a round, after " << done << " actions";
        bytes += growth;
        last_growth = growth;
        // The driver compiles each shader when it is first used, so the whole heap settles only after some thousand
        // actions.
        const struct mallinfo2 heap = mallinfo2();
        const double megabytes = static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
        if (done <= std::max(actions / 4, 5000)) early_megabytes = std::max(early_megabytes, megabytes);
        ASSERT_LT(megabytes, 1.25 * early_megabytes + 1) << "after " << done << " actions";
        if (done % 2000 == 0) fmt::print(stderr, "{} actions, {} edits, {:.0f} MB\n", done, edits, megabytes);
    }
    EXPECT_GT(edits, actions / 50);
}

}  // namespace
}  // namespace wavetank
