#pragma once

#include <imgui.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gui/widgets/extra_letters.hpp"
#include "gui/widgets/panel_cache.hpp"
#include "render/pixels.hpp"

struct GLFWwindow;

namespace wavetank {

/// A rectangle in ImGui's units, which are the window's, from its top-left corner.
struct Area {
    ImVec2 low;
    ImVec2 high;

    [[nodiscard]] float width() const { return high.x - low.x; }
    [[nodiscard]] float height() const { return high.y - low.y; }
    [[nodiscard]] ImVec2 center() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
    [[nodiscard]] bool contains(ImVec2 p) const { return p.x >= low.x && p.x < high.x && p.y >= low.y && p.y < high.y; }
};

enum class Font { text, small, strong, large };

/// Dear ImGui with our fonts and theme, for a window or for a picture. There can be one at a time.
class Gui {
public:
    /// `window` is null for pictures. Its own GLFW callbacks must be installed already.
    Gui(GLFWwindow* window, double scale);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Tells of a key that went down since the last frame, and may be up again.
    void note_key(int key, bool control);
    /// Whether a key, by GLFW's number, went down or repeated just before this frame.
    [[nodiscard]] bool tapped(int key) const { return std::ranges::count(taps_, key) > 0; }
    /// As tapped(), and consumes the tap.
    bool take_tap(int key) { return std::erase(taps_, key) > 0; }
    /// Tells that the left button went down or up here, during a wait so long that the pointer may have moved on.
    void note_late_button(ImVec2 position, bool down) { late_buttons_.push_back({position, down}); }
    /// Makes everything in the window this much larger, from the next frame.
    void set_zoom(float zoom) { zoom_ = zoom; }
    /// Starts a frame of the window, at the scale of the display that it is on.
    void begin_window();
    void begin_picture(PixelSize size);
    /// Begins a picture and calls `draw`, and does so again if its text had letters that were not yet loaded.
    void compose_picture(PixelSize size, const std::function<void()>& draw);
    /// Draws the frame to the framebuffer that is bound.
    void end();
    /// Draws the frame to the window, with the panels' background everywhere but in `tank`. See PanelCache.
    void end_cached(PixelBox tank);

    /// What to multiply the theme's sizes by to get ImGui's units.
    [[nodiscard]] float scale() const { return scale_; }
    [[nodiscard]] ImVec2 size() const { return size_; }
    [[nodiscard]] ImFont* font(Font which) const { return fonts_.at(static_cast<std::size_t>(which)); }

    /// About text since the last call whose letters cannot be shown.
    [[nodiscard]] std::vector<std::string> take_warnings() { return extra_letters_.take_warnings(); }

    /// Records where the last item is, under a name that stays the same from frame to frame.
    void name_item(std::string_view name);
    /// Where an item was in the latest frame. Tests click on items by name.
    [[nodiscard]] std::optional<Area> item(std::string_view name) const;
    [[nodiscard]] const std::map<std::string, Area, std::less<>>& items() const { return items_; }

private:
    struct Button {
        ImVec2 position;
        bool down;
    };

    /// `density` is pixels for each ImGui unit.
    void set_scale(float scale, float density);
    void hold_tapped_keys();
    void replay_late_button();
    void begin();

    GLFWwindow* window_;
    float scale_ = 0;
    float density_ = 0;
    float zoom_ = 1;
    ImVec2 size_;
    std::array<ImFont*, 4> fonts_{};
    ImVector<ImWchar> icon_ranges_;
    ExtraLetters extra_letters_;
    std::vector<int> tapped_keys_;
    std::vector<int> held_keys_;
    std::vector<int> taps_;
    PanelCache cache_;
    std::vector<Button> late_buttons_;
    std::map<std::string, Area, std::less<>> items_;
};

// What differs between versions of ImGui.

/// Whether typed keys have yet to reach ImGui, which since 1.87 spreads a burst of them over several frames.
[[nodiscard]] bool keys_are_queued();
/// Gives the keyboard to the text field that is drawn next, in a frame or two.
void focus_next_field();
/// The height of a line, in ImGui's units.
[[nodiscard]] float font_size(const ImFont* font);
[[nodiscard]] ImTextureID texture_id(unsigned gl_name);
/// Begins a child window with padding and no border. ImGui::EndChild() ends it.
void begin_padded_child(const char* name, ImVec2 size, ImVec2 padding);

}  // namespace wavetank
