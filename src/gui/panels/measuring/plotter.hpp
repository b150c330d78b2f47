#pragma once

#include <span>
#include <string_view>

#include "gl/objects.hpp"
#include "gui/widgets/gui.hpp"
#include "io/image.hpp"

namespace wavetank {

struct Stroke {
    ImU32 color = 0;
    float width = 1;
    std::span<const float> dashes;  ///< drawn and left out in turn, as multiples of the width; none for a solid line
};

/// What a graph is drawn with, so that the window, a PNG and an SVG share one layout. Places are in ImGui's units, and
/// text is measured with the fonts of gui().
class Plotter {
public:
    explicit Plotter(const Gui& gui) : gui_(&gui) {}
    Plotter(const Plotter&) = delete;
    Plotter& operator=(const Plotter&) = delete;
    virtual ~Plotter() = default;

    [[nodiscard]] const Gui& gui() const { return *gui_; }

    virtual void line(std::span<const ImVec2> points, const Stroke& stroke) = 0;
    virtual void box(Area area, ImU32 color) = 0;
    virtual void triangle(ImVec2 a, ImVec2 b, ImVec2 c, ImU32 color) = 0;
    virtual void dot(ImVec2 center, float radius, ImU32 color) = 0;
    /// Narrow boxes that stand side by side.
    virtual void band(std::span<const Area> columns, ImU32 color) = 0;
    /// The colours spread evenly from left to right.
    virtual void shades(Area area, std::span<const ImU32> colors) = 0;
    virtual void shades_upwards(Area area, std::span<const ImU32> colors) = 0;
    /// Stretched to fill the area.
    virtual void picture(Area area, const Image& image) = 0;
    /// As paint_text(). `anchor.x` is 0, 0.5 or 1.
    virtual void text(Font font, ImVec2 at, ImVec2 anchor, ImU32 color, std::string_view words) = 0;
    virtual void text_upwards(Font font, ImVec2 center, ImU32 color, std::string_view words) = 0;
    /// Until unclip(), nothing shows outside the area.
    virtual void clip(Area area) = 0;
    virtual void unclip() = 0;

private:
    const Gui* gui_;
};

/// Draws with Dear ImGui.
class ListPlotter final : public Plotter {
public:
    /// To draw a picture, of which there can be one, it needs a texture that lasts until the list has been drawn.
    ListPlotter(const Gui& gui, ImDrawList& list, gl::Texture* texture = nullptr)
        : Plotter(gui), list_(&list), texture_(texture) {}

    void line(std::span<const ImVec2> points, const Stroke& stroke) override;
    void box(Area area, ImU32 color) override;
    void triangle(ImVec2 a, ImVec2 b, ImVec2 c, ImU32 color) override;
    void dot(ImVec2 center, float radius, ImU32 color) override;
    void band(std::span<const Area> columns, ImU32 color) override;
    void shades(Area area, std::span<const ImU32> colors) override;
    void shades_upwards(Area area, std::span<const ImU32> colors) override;
    void picture(Area area, const Image& image) override;
    void text(Font font, ImVec2 at, ImVec2 anchor, ImU32 color, std::string_view words) override;
    void text_upwards(Font font, ImVec2 center, ImU32 color, std::string_view words) override;
    void clip(Area area) override;
    void unclip() override;

private:
    ImDrawList* list_;
    gl::Texture* texture_;
};

}  // namespace wavetank
