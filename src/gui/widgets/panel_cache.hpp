#pragma once

#include <imgui.h>

#include <array>
#include <vector>

#include "render/pass.hpp"

namespace wavetank {

/// Pixels of a framebuffer, from its top-left corner. The right and the bottom are just outside.
struct PixelBox {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    [[nodiscard]] bool empty() const { return left >= right || top >= bottom; }
    bool operator==(const PixelBox&) const = default;
};

/// Keeps a picture of what ImGui draws round the tank, and draws again only the parts of it that have changed. Without
/// a GPU, the panels' thousands of small blended triangles would take a fifth of each frame.
class PanelCache {
public:
    /// Leaves framebuffer 0 as if it had been cleared to `background` outside `tank`, and `data` then drawn over it
    /// all. `data` is used up.
    void draw(ImDrawData& data, PixelBox tank, ImU32 background);

    /// Call it when the font's texture has changed.
    void forget() { size_ = {}; }

private:
    /// All that decides how one looks. It has no padding, so it is compared as bytes.
    struct Triangle {
        std::array<ImDrawVert, 3> corners;
        PixelBox box;  ///< the pixels of the band that it may touch
        int frame;     ///< 0 with the font's texture. Any other may change unseen, so it differs in each frame.
    };

    /// The part of the window on one side of the tank.
    struct Band {
        PixelBox box;
        std::vector<Triangle> drawn;
        std::vector<Triangle> wanted;

        /// Holds all the pixels in which the two may differ.
        [[nodiscard]] PixelBox damage() const;
    };

    /// The indices of a draw command, from the first triangle that touches some box to the last.
    struct Run {
        int list;
        int command;
        unsigned first;
        unsigned count;
        PixelBox clip;
    };

    template <class Visit>
    void for_each_triangle(const ImDrawData& data, PixelBox within, Visit visit) const;
    [[nodiscard]] std::vector<Run> runs_in(const ImDrawData& data, PixelBox box) const;
    static void draw_runs(ImDrawData& data, const std::vector<Run>& runs);
    void sort_into_bands(const ImDrawData& data);
    void repaint(ImDrawData& data, const std::array<PixelBox, 4>& boxes, ImU32 background);

    Target picture_{"panels"};  ///< in gl::window_format, top row first
    PixelSize size_;
    std::array<Band, 4> bands_;
};

}  // namespace wavetank
