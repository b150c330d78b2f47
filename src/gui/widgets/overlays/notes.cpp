#include "gui/widgets/overlays/notes.hpp"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "session/interference.hpp"
#include "session/readings.hpp"
#include "session/surfaces.hpp"

namespace wavetank {
namespace {

float size_of(ImVec2 offset) {
    return std::hypot(offset.x, offset.y);
}

/// Tags may cover them.
void draw_dashes(OverlayPen& pen, std::span<const ImVec2> points, ImU32 color, float width) {
    constexpr int most_dashes = 4000;
    const float pitch = 12 * pen.gui().scale();
    float ahead = 0;  // to the next dash
    for (std::size_t n = 1; n < points.size(); ++n) {
        const float span = size_of(points[n] - points[n - 1]);
        if (!(span > 0)) continue;
        const ImVec2 along = (points[n] - points[n - 1]) * (1 / span);
        for (int count = 0; ahead < span && count < most_dashes; ++count) {
            const ImVec2 start = points[n - 1] + along * ahead;
            if (pen.area().contains(start))
                pen.line(std::array{start, start + along * (pitch / 2)}, color, width, false);
            ahead += pitch;
        }
        ahead = std::max(ahead - span, 0.0F);
    }
}

std::string paths_text(const Paths& paths) {
    const auto [nearer, farther] = paths.metres;
    std::string difference = format_quantity(farther - nearer < 1e-9 * farther ? 0 : farther - nearer, "m");
    if (paths.wavelengths)
        difference += fmt::format(" = {:.2f} λ", std::abs((*paths.wavelengths)[1] - (*paths.wavelengths)[0]));
    return fmt::format("Paths {} and {}\nDifference {}", format_quantity(nearer, "m"), format_quantity(farther, "m"),
                       difference);
}

class NotePainter {
public:
    NotePainter(OverlayPen& pen, const Projection& projection, const Scene& scene, const Note& note)
        : pen_(pen),
          projection_(projection),
          scene_(scene),
          note_(note),
          color_(to_imgui(note.color)),
          unit_(pen.gui().scale()) {}

    void draw() const {
        if (note_.shape == NoteShape::label) {
            if (const auto at = projection_.at(note_.position)) words(*at, {});
            return;
        }
        if (note_.shape == NoteShape::paths) return paths();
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
        words(*from, along * -1);
    }

private:
    void line(std::initializer_list<ImVec2> points, float width) const {
        pen_.line({points.begin(), points.size()}, color_, width);
    }

    void words(ImVec2 at, ImVec2 away) const {
        const float height = static_cast<float>(note_.height) * projection_.units_per_metre();
        const Font font = height > 22 * unit_ ? Font::large : Font::text;
        pen_.tag({note_.text, at, away, 3, color_, font, height});
    }

    void arrow(ImVec2 from, ImVec2 to, ImVec2 along) const {
        const ImVec2 base = to - along * (12 * unit_);
        const ImVec2 side = ImVec2(-along.y, along.x) * (5 * unit_);
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        list.AddTriangle(to, base + side, base - side, pen_.edge(), 2.5F * unit_);
        line({from, base}, 2);
        list.AddTriangleFilled(to, base + side, base - side, pen_.ink(color_));
        pen_.keep_clear(base, to, 4);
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

    /// The angle between two arms of the protractor, on an arc that is `size` from its centre if they are long enough.
    void angle(ImVec2 center, Vec2 first, Vec2 second, float size) const {
        const double degrees = angle_of({.from = first, .to = second});
        const double radius =
            std::min({1.0 * size * unit_ / projection_.units_per_metre(), 0.9 * length(first), 0.9 * length(second)});
        if (!(radius > 0)) return;
        constexpr int pieces = 24;
        std::vector<ImVec2> arc;
        for (int n = 0; n <= pieces; ++n) {
            const Vec2 out = rotated(first, direction(radians(degrees) * n / pieces)) * (radius / length(first));
            arc.push_back(projection_.at(note_.center + out).value_or(center));
        }
        pen_.line(arc, color_, 1);
        const ImVec2 out = arc[pieces / 2] - center;
        reading(arc[pieces / 2], out * (1 / std::max(size_of(out), 1e-3F)), fmt::format("{:.1f}°", std::abs(degrees)));
    }

    void protractor(ImVec2 from, ImVec2 to) const {
        const auto center = projection_.at(note_.center);
        if (!center) return;
        const std::array arms{note_.from - note_.center, note_.to - note_.center};
        const double reach = std::max(length(arms[0]), length(arms[1]));
        const std::optional<Vec2> normal = normal_at(scene_, note_.center, note_.from);
        for (const double side : {reach, -reach}) {
            const auto end = normal ? projection_.at(note_.center + *normal * side) : std::nullopt;
            if (end) draw_dashes(pen_, std::array{*center, *end}, color_, 1);
        }
        line({from, *center}, 1.5);
        line({*center, to}, 1.5);
        angle(*center, arms[0], arms[1], 44);
        // With an arm along the normal, that reading is the angle from it already.
        const auto is_normal = [&](Vec2 arm) { return std::abs(cross(arm, *normal)) <= radians(0.05) * length(arm); };
        if (!normal || std::ranges::any_of(arms, is_normal)) return;
        for (const Vec2 arm : arms) angle(*center, *normal * std::copysign(reach, dot(arm, *normal)), arm, 104);
    }

    void paths() const {
        const auto at = projection_.at(note_.position);
        if (!at) return;
        const std::optional<Paths> found = paths_to(scene_, note_.position);
        std::string text = "Needs two sources or slits";
        if (found) {
            for (const Vec2 origin : found->origins) line({projection_.at(origin).value_or(*at), *at}, 1.5);
            text = paths_text(*found);
        }
        pen_.dot(*at, 4, color_);
        // The text stands beside the point, away from the two paths.
        const ImVec2 out = found ? *at - projection_.at(found->origins[0]).value_or(*at) : ImVec2(0, -1);
        reading(*at, out * (1 / std::max(size_of(out), 1e-3F)), text);
    }

    void reading(ImVec2 at, ImVec2 away, const std::string& text) const {
        pen_.tag({.text = text, .at = at, .away = away, .gap = 6});
    }

    OverlayPen& pen_;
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

void draw_notes(OverlayPen& pen, const Projection& projection, const Scene& scene) {
    for (const Note& note : scene.notes) NotePainter(pen, projection, scene, note).draw();
}

void draw_nodal_lines(OverlayPen& pen, const Projection& projection, const Scene& scene) {
    if (!scene.view.nodal_lines) return;
    for (const std::vector<Vec2>& line : nodal_lines(scene)) {
        std::vector<ImVec2> shown;
        for (const Vec2 point : line) {
            if (const auto at = projection.at(point, 0)) shown.push_back(*at);
        }
        draw_dashes(pen, shown, IM_COL32_WHITE, 1.2F);
    }
}

}  // namespace wavetank
