#pragma once

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>

#include "base/stopwatch.hpp"
#include "gui/window/window.hpp"
#include "support/temp_dir.hpp"

namespace wavetank {

/// Runs the real window on a fixed clock, and works it with real X input.
class Driver {
public:
    static constexpr double frame_time = 1.0 / 30;

    explicit Driver(Scene scene, Documents::Setup documents = {})
        : window(std::move(scene),
                 {{1000, 640}, {}, folder / "captures", folder / "settings.toml", std::move(documents)}) {
        glfwSetWindowPos(window.handle(), 0, 0);
        glfwFocusWindow(window.handle());
        frames(2);
    }

    void frames(int count) {
        for (int n = 0; n < count; ++n) {
            glfwPollEvents();
            window.frame(frame_time);
        }
    }

    [[nodiscard]] bool until(const std::function<bool()>& condition) {
        for (const Stopwatch patience; !condition() && patience.seconds() < 30;) frames(1);
        return condition();
    }

    /// xdotool returns once the server has its events. ImGui then takes a frame to see them and one to answer.
    void input(const std::string& words) {
        ASSERT_EQ(std::system(("xdotool " + words).c_str()), 0);
        frames(1);
        ASSERT_TRUE(until([] { return !keys_are_queued(); }));
        frames(2);
    }

    void move(ImVec2 to) { input(fmt::format("mousemove {:.0f} {:.0f}", to.x, to.y)); }

    /// A place on a named item, `along` of the way across it.
    ImVec2 place(std::string_view name, float along = 0.5) {
        EXPECT_TRUE(until([&] { return window.gui().item(name).has_value(); })) << "there is no " << name;
        const Area area = window.gui().item(name).value_or(Area{});
        return {area.low.x + along * (area.width() - 1), area.center().y};
    }

    void click(std::string_view name, float along = 0.5) {
        move(place(name, along));
        input("click 1");
    }

    void type(const std::string& name, std::string_view text) {
        click(name + ".number");
        ASSERT_TRUE(until([] { return ImGui::GetIO().WantTextInput; }));
        input(fmt::format("type -- '{}'", text));
        input("key Return");
        ASSERT_TRUE(until([&] { return !window.interface().typing(); }));
        frames(1);
    }

    /// Answers the file chooser with a file in `folder`.
    std::filesystem::path choose(const std::string& name) {
        std::filesystem::path path = folder / name;
        place("chooser.name");
        EXPECT_TRUE(until([] { return ImGui::GetIO().WantTextInput; }));
        input(fmt::format("type --delay 0 -- '{}'", path.string()));
        input("key Return");
        EXPECT_TRUE(until([&] { return !window.gui().item("chooser.name"); }));
        frames(2);
        return path;
    }

    /// Where the window shows a point of calm water.
    [[nodiscard]] ImVec2 shown_at(Vec2 point) {
        const Area area = window.interface().tank_area();
        const Camera camera(scene().view, scene().tank.true_size(),
                            {static_cast<int>(area.width()), static_cast<int>(area.height())});
        const Pixel pixel = camera.project(point).value_or(Pixel{});
        return {area.low.x + static_cast<float>(pixel.x - 0.5), area.low.y + static_cast<float>(pixel.y - 0.5)};
    }

    /// Where the editor's tools take a point to be.
    [[nodiscard]] ImVec2 handled_at(Vec2 point) {
        const ImVec2 at = Projection(window.interface().tank_area(), scene()).at(point).value_or(ImVec2());
        return {at.x - 0.5F, at.y - 0.5F};
    }

    void click_at(Vec2 point) {
        move(handled_at(point));
        input("click 1");
    }

    void drag(Vec2 from, Vec2 to) {
        move(handled_at(from));
        input("mousedown 1");
        move(handled_at(to));
        input("mouseup 1");
    }

    [[nodiscard]] const Scene& scene() { return window.session().scene(); }
    [[nodiscard]] ShownSimulation& simulation() { return window.session().simulation(); }
    [[nodiscard]] Patch field() { return simulation().field(simulation().problem().grid.tank()); }
    [[nodiscard]] const std::vector<Toasts::Toast>& toasts() { return window.interface().toasts().all(); }

    TempDir folder;
    Window window;
};

}  // namespace wavetank
