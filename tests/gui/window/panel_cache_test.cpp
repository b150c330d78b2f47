#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <utility>
#include <vector>

#include "gl/glfw.hpp"
#include "gui/widgets/gui.hpp"
#include "gui/widgets/theme.hpp"

namespace wavetank {
namespace {

/// Draws the same frames with the cache and without.
class CachedPanels : public testing::Test {
protected:
    static constexpr PixelSize size{320, 200};

    CachedPanels() { paint_picture(255); }

    void paint_picture(unsigned char red) {
        picture.resize(1, 1, GL_RGBA8);
        picture.upload(std::vector<unsigned char>{red, 90, 0, 255});
    }

    void begin() {
        gui.begin_picture({size.width / density, size.height / density});
        ImGui::GetIO().DisplayFramebufferScale = {static_cast<float>(density), static_cast<float>(density)};
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        list.AddText({5, 3}, theme::text, label);
        list.AddLine({10, 30}, {10, 60}, theme::text);
        if (card) list.AddRectFilled({20, 8}, {110, 70}, theme::scrim, 6);
        list.PushClipRect({0, 0}, {300, clip});
        list.AddCircleFilled(disc, 14, disc_color);
        list.PopClipRect();
        if (pictured) list.AddImage(texture_id(picture.id()), {2, 80}, {12, 95});
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    }

    static void clear(PixelBox box, ImU32 color) {
        const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(color);
        glEnable(GL_SCISSOR_TEST);
        glScissor(box.left, size.height - box.bottom, box.right - box.left, box.bottom - box.top);
        glClearColor(parts.x, parts.y, parts.z, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        glDisable(GL_SCISSOR_TEST);
    }

    static std::vector<std::uint8_t> pixels() {
        std::vector<std::uint8_t> rgb(std::size_t{3} * size.width * size.height);
        glReadPixels(0, 0, size.width, size.height, GL_RGB, GL_UNSIGNED_BYTE, rgb.data());
        return rgb;
    }

    /// The most that a colour differs, out of 255.
    int difference() {
        constexpr ImU32 water = IM_COL32(0, 120, 200, 255);
        begin();
        clear({0, 0, size.width, size.height}, theme::surface);
        clear(tank, water);
        gui.end();
        const std::vector<std::uint8_t> plain = pixels();
        begin();
        clear({0, 0, size.width, size.height}, water);
        gui.end_cached(tank);
        const std::vector<std::uint8_t> cached = pixels();
        int most = 0;
        for (std::size_t i = 0; i < plain.size(); ++i) most = std::max(most, std::abs(plain[i] - cached[i]));
        return most;
    }

    gl::GlfwWindow window{size.width, size.height, "panels", true};
    Gui gui{nullptr, 1};
    gl::Texture picture{"picture"};
    PixelBox tank{40, 30, 250, 170};
    int density = 1;
    const char* label = "t = 1.25 s";
    ImVec2 disc{270, 100};
    ImU32 disc_color = theme::accent;
    float clip = 200;
    bool card = false;
    bool pictured = false;
};

TEST_F(CachedPanels, ShowEveryKindOfChange) {
    const std::vector<std::function<void()>> changes{[] {},
                                                     [] {},
                                                     [&] { label = "t = 1.3 s"; },
                                                     [&] { card = true; },
                                                     [&] {
                                                         disc = {245, 165};
                                                     },
                                                     [&] { disc_color = theme::text; },
                                                     [&] { clip = 174.5; },
                                                     [&] { pictured = true; },
                                                     [&] { paint_picture(20); },
                                                     [&] { card = false; },
                                                     [&] {
                                                         tank = {60, 10, 230, 150};
                                                     },
                                                     [&] { density = 2; },
                                                     [&] {
                                                         tank = {0, 0, size.width, size.height};
                                                     }};
    for (std::size_t n = 0; n < changes.size(); ++n) {
        changes[n]();
        EXPECT_LE(difference(), 2) << "after change " << n;
    }
}

TEST_F(CachedPanels, AreNotDrawnAgainWhileTheyStayTheSame) {
    static int clears = 0;
    const auto clears_in_frame = [&] {
        begin();
        clears = 0;
        const auto real = std::exchange(glad_glClear, [](GLbitfield) { ++clears; });
        gui.end_cached(tank);
        glad_glClear = real;
        return clears;
    };
    EXPECT_EQ(clears_in_frame(), 4);
    EXPECT_EQ(clears_in_frame(), 0);
    label = "t = 1.3 s";
    EXPECT_EQ(clears_in_frame(), 1);
}

}  // namespace
}  // namespace wavetank
