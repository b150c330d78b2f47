#include "gui/panels/drawing/tool_icons.hpp"

#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"

namespace wavetank {
namespace {

/// Draws in the icon's own units, with y down.
struct Sketch {
    ImDrawList& list;
    const Gui& gui;
    ImVec2 center;
    ImU32 color;

    void line(std::initializer_list<ImVec2> points, float width = 1.5) const {
        for (const ImVec2 point : points) list.PathLineTo(center + point * gui.scale());
        list.PathStroke(color, 0, width * gui.scale());
    }

    void arc(ImVec2 middle, ImVec2 radii, float from, float to, float width = 1.5) const {
        constexpr int pieces = 24;
        for (int n = 0; n <= pieces; ++n) {
            const Vec2 out = direction(radians(std::lerp(from, to, static_cast<float>(n) / pieces)));
            const ImVec2 point(static_cast<float>(out.x) * radii.x, static_cast<float>(out.y) * radii.y);
            list.PathLineTo(center + (middle + point) * gui.scale());
        }
        list.PathStroke(color, 0, width * gui.scale());
    }

    void diamond(ImVec2 middle, float radius) const {
        list.AddNgonFilled(center + middle * gui.scale(), radius * gui.scale(), color, 4);
    }

    void glyph(std::string_view text, Font font = Font::text) const {
        paint_text(list, gui.font(font), center, {0.5, 0.5}, color, text);
    }
};

}  // namespace

void paint_tool_icon(const Gui& gui, Tool tool, ImVec2 center, ImU32 color) {
    const Sketch pen{*ImGui::GetWindowDrawList(), gui, center, color};
    switch (tool) {
        case Tool::poke: return pen.glyph(icon::pointer);
        case Tool::select: return pen.glyph(icon::select);
        case Tool::brush: return pen.glyph(icon::brush);
        case Tool::eraser: return pen.glyph(icon::eraser);
        case Tool::label: return pen.glyph("Aa", Font::strong);
        case Tool::text:
            return pen.line(
                {{0, -8}, {8, -8}, {8, -3}, {2.5, -3}, {2.5, 8}, {-2.5, 8}, {-2.5, -3}, {-8, -3}, {-8, -8}, {0, -8}},
                1.4);
        case Tool::wall: return pen.line({{-7, 7}, {7, -7}}, 3);
        case Tool::rectangle: return pen.line({{0, -6}, {8, -6}, {8, 6}, {-8, 6}, {-8, -6}, {0, -6}});
        case Tool::circle: return pen.arc({}, {7.5, 7.5}, 0, 360);
        case Tool::ellipse: return pen.arc({}, {9, 5.5}, 0, 360);
        case Tool::polygon: return pen.line({{0, 7}, {-6, 7}, {-8, -2}, {1, -8}, {8, -1}, {5, 7}, {0, 7}});
        case Tool::parabola: return pen.line({{6, -9}, {0.4, -6}, {-2.9, -3}, {-4, 0}, {-2.9, 3}, {0.4, 6}, {6, 9}}, 2);
        case Tool::arc: return pen.arc({0, 3}, {8, 8}, 170, 370, 2);
        case Tool::slits:
            for (const float y : {-9.0F, -2.0F, 5.0F}) pen.line({{0, y}, {0, y + 4}}, 3);
            return;
        case Tool::lens: pen.arc({-8, 0}, {12, 12}, -48, 48); return pen.arc({8, 0}, {12, 12}, 132, 228);
        case Tool::source:
            pen.list.AddCircleFilled(center, 2.5F * gui.scale(), color);
            pen.arc({}, {5.5, 5.5}, 0, 360, 1.1);
            return pen.arc({}, {9, 9}, 0, 360, 1);
        case Tool::line_source:
            pen.line({{-6, -8}, {-6, 8}}, 3);
            for (const float x : {-1.0F, 3.0F, 7.0F}) pen.line({{x, -8}, {x, 8}}, 1);
            return;
        case Tool::row:
            for (const float y : {-4.5F, 4.5F}) {
                pen.list.AddCircleFilled(center + ImVec2(-5, y) * gui.scale(), 2.3F * gui.scale(), color);
                for (const float radius : {6.5F, 11.5F}) pen.arc({-5, y}, {radius, radius}, -40, 40, 1);
            }
            return;
        case Tool::paths:
            pen.line({{-7, -7}, {8, -4}, {-7, 7}}, 1.2);
            for (const float y : {-7.0F, 7.0F})
                pen.list.AddCircleFilled(center + ImVec2(-7, y) * gui.scale(), 2.3F * gui.scale(), color);
            return;
        case Tool::boat:
            pen.line({{0, 2}, {9, 2}, {5.5, 7.5}, {-6.5, 7.5}, {-9, 2}, {0, 2}});
            return pen.line({{-2, 2}, {-2, -9}, {6, -1.5}, {-2, -1.5}}, 1.3);
        case Tool::floater:
            pen.arc({3, -4.5}, {3.5, 3.5}, 130, 420, 1.4);
            pen.line({{6.5, -4.5}, {10, -3.5}}, 2);
            return pen.line({{0.8, -1.8},
                             {0, 0},
                             {-5, 0},
                             {-9, -2.5},
                             {-8, 4},
                             {-4, 7.5},
                             {3, 7.5},
                             {6.5, 5},
                             {6.5, 1.5},
                             {4.8, -1.5}},
                            1.4);
        case Tool::probe: return pen.diamond({}, 6.5);
        case Tool::probe_line:
            for (const float along : {-7.5F, -2.5F, 2.5F, 7.5F}) pen.diamond({along, -along}, 3);
            return;
        case Tool::probe_ring:
            for (int n = 0; n < 8; ++n) {
                const Vec2 at = direction(pi * n / 4) * 7.5;
                pen.diamond({static_cast<float>(at.x), static_cast<float>(at.y)}, 2.5);
            }
            return;
        case Tool::screen:
            pen.line({{6, -9}, {6, 9}}, 2.5);
            for (const float y : {-6.0F, 0.0F, 6.0F}) pen.arc({5, y}, {y == 0 ? 12.0F : 6.0F, 2.8}, 90, 270, 1.2);
            return;
        case Tool::ruler:
            pen.line({{0, -4}, {9, -4}, {9, 4}, {-9, 4}, {-9, -4}, {0, -4}}, 1.2);
            for (const float x : {-4.5F, 0.0F, 4.5F}) pen.line({{x, -4}, {x, 0.5}}, 1.1);
            return;
        case Tool::protractor:
            pen.line({{9, 6}, {-8, 6}});
            pen.line({{-8, 6}, {3, -8}});
            return pen.arc({-8, 6}, {11, 11}, -52, 0, 1.1);
        case Tool::arrow: pen.line({{-7, 7}, {6, -6}}); return pen.line({{-1, -7}, {7, -7}, {7, 1}});
    }
}

}  // namespace wavetank
