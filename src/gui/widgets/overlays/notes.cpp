#include "gui/widgets/overlays/notes.hpp"

#include <fmt/format.h>

#include <vector>

#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "session/readings.hpp"

namespace wavetank {
namespace {

float size_of(ImVec2 offset) {
    return std::hypot(offset.x, offset.y);
}

class NotePainter {
public:
    NotePainter(const Gui& gui, const Projection& projection, const Scene& scene, const Note& note)
        : gui_(gui),
          projection_(projection),
          scene_(scene),
          note_(note),
          color_(to_imgui(note.color)),
          unit_(gui.scale()) {}

    void draw() const {
        if (note_.shape == NoteShape::label) {
            if (const auto at = projection_.at(note_.position)) words(*at, {0.5, 0.5});
            return;
        }
        const auto from = projection_.at(note_.from);
        const auto to = projection_.at(note_.to);
        if (!from || !to) return;
        if (note_.shape == NoteShape::protractor) return protractor(*from, *to);
        const ImVec2 along = (*to - *from) * (1 / std::max(size_of(*to - *from), 1e-3F));
        if (note_.shape == NoteShape::ruler) return ruler(*from, *to, along);
        if (note_.shape == NoteShape::arrow) {
            arrow(*from, *to, along);
        } else {
            line({*from, *to}, 1.5);
        }
        const float most = std::max({std::abs(along.x), std::abs(along.y), 1e-3F});
        words(*from - along * (3 * unit_), ImVec2(0.5, 0.5) + along * (0.5F / most));
    }

private:
    void line(std::initializer_list<ImVec2> points, float width) const {
        paint_edged_line(gui_, {points.begin(), points.size()}, color_, width);
    }

    void words(ImVec2 at, ImVec2 anchor) const {
        const float height = static_cast<float>(note_.height) * projection_.units_per_metre();
        const Font font = height > 22 * unit_ ? Font::large : Font::text;
        // Dark text would be lost on the plate.
        const bool dark = note_.color.red + 2 * note_.color.green + note_.color.blue / 3 < 0.7;
        paint_tag(gui_, projection_.area(), at, anchor, dark ? theme::text : color_, note_.text, font, height);
    }

    void arrow(ImVec2 from, ImVec2 to, ImVec2 along) const {
        const ImVec2 base = to - along * (12 * unit_);
        const ImVec2 side = ImVec2(-along.y, along.x) * (5 * unit_);
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        list.AddTriangle(to, base + side, base - side, theme::edge, 2.5F * unit_);
        line({from, base}, 2);
        list.AddTriangleFilled(to, base + side, base - side, color_);
    }

    void ruler(ImVec2 from, ImVec2 to, ImVec2 along) const {
        const double metres = length(note_.to - note_.from);
        const ImVec2 side = along.x >= 0 ? ImVec2(along.y, -along.x) : ImVec2(-along.y, along.x);
        const double step = round_down(30 * unit_ * metres / std::max(size_of(to - from), 1.0F));
        for (int n = 1; n < 200 && n * step < metres; ++n) {
            if (const auto at = projection_.at(note_.from + (note_.to - note_.from) * (n * step / metres))) {
                line({*at, *at - side * ((n % 5 == 0 ? 8.0F : 4.5F) * unit_)}, 1);
            }
        }
        for (const ImVec2 end : {from, to}) line({end + side * (6 * unit_), end - side * (10 * unit_)}, 1.5);
        line({from, to}, 1.5);
        std::string text = format_quantity(metres, "m");
        if (const auto count = wavelengths_between(scene_, note_.from, note_.to)) {
            // Two paths are compared by their difference, which needs the decimals.
            text += fmt::format(" = {} λ",
                                *count >= 10 && *count < 1000 ? fmt::format("{:.2f}", *count) : format_number(*count));
        }
        reading((from + to) * 0.5F, side, text);
    }

    void protractor(ImVec2 from, ImVec2 to) const {
        const auto center = projection_.at(note_.center);
        if (!center) return;
        const double degrees = angle_of(note_);
        const Vec2 arm = note_.from - note_.center;
        const double radius = std::min(
            {44.0 * unit_ / projection_.units_per_metre(), 0.7 * length(arm), 0.7 * length(note_.to - note_.center)});
        constexpr int pieces = 24;
        std::vector<ImVec2> arc;
        for (int n = 0; n <= pieces && radius > 0; ++n) {
            const Vec2 out = rotated(arm, direction(radians(degrees) * n / pieces)) * (radius / length(arm));
            arc.push_back(projection_.at(note_.center + out).value_or(*center));
        }
        paint_edged_line(gui_, arc, color_, 1);
        line({from, *center}, 1.5);
        line({*center, to}, 1.5);
        if (arc.empty()) return;
        const ImVec2 out = arc[pieces / 2] - *center;
        reading(arc[pieces / 2], out * (1 / std::max(size_of(out), 1e-3F)), fmt::format("{:.1f}°", std::abs(degrees)));
    }

    void reading(ImVec2 at, ImVec2 away, const std::string& text) const {
        const float most = std::max({std::abs(away.x), std::abs(away.y), 1e-3F});
        paint_tag(gui_, projection_.area(), at + away * (6 * unit_), ImVec2(0.5, 0.5) - away * (0.5F / most),
                  theme::text, text, Font::small);
    }

    const Gui& gui_;
    const Projection& projection_;
    const Scene& scene_;
    const Note& note_;
    ImU32 color_;
    float unit_;
};

}  // namespace

void paint_edged_line(const Gui& gui, std::span<const ImVec2> points, ImU32 color, float width) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const auto count = static_cast<int>(points.size());
    list.AddPolyline(points.data(), count, theme::edge, 0, (width + 2) * gui.scale());
    list.AddPolyline(points.data(), count, color, 0, width * gui.scale());
}

void paint_tag(const Gui& gui, Area area, ImVec2 at, ImVec2 anchor, ImU32 color, std::string_view text, Font font,
               float height) {
    if (text.empty() || !area.contains(at)) return;
    ImFont* face = gui.font(font);
    const float usual = font_size(face);
    const float zoom = height > 0 ? std::min(height / usual, 20.0F) : 1;
    const ImVec2 padding = ImVec2(6, 2) * (gui.scale() * zoom);
    const ImVec2 size = text_size(face, text) * zoom + padding * 2;
    const ImVec2 low{std::round(std::max(area.low.x, std::min(at.x - anchor.x * size.x, area.high.x - size.x))),
                     std::round(std::max(area.low.y, std::min(at.y - anchor.y * size.y, area.high.y - size.y)))};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(low, low + size, theme::scrim, theme::rounding * gui.scale());
    list.AddText(face, usual * zoom, low + padding, color, text.data(), text.data() + text.size());
}

void draw_notes(const Gui& gui, const Projection& projection, const Scene& scene) {
    for (const Note& note : scene.notes) NotePainter(gui, projection, scene, note).draw();
}

}  // namespace wavetank
