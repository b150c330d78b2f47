#include "gui/panels/drawing/guides.hpp"

#include <span>

#include "gui/widgets/overlays/notes.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "session/boats.hpp"

namespace wavetank {
namespace {

constexpr ImU32 chosen_color = IM_COL32(255, 214, 102, 255);
constexpr ImU32 hover_color = IM_COL32(255, 255, 255, 230);
constexpr ImU32 hidden_color = IM_COL32(255, 255, 255, 110);
/// Beyond this, only the box round the selection is drawn.
constexpr std::size_t most_outlines = 200;

Path rim_of(Box box) {
    return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}, box.low};
}

class Guides {
public:
    Guides(const Gui& gui, Area area, const Scene& scene)
        : list_(*ImGui::GetBackgroundDrawList()),
          gui_(gui),
          scene_(scene),
          projection_(area, scene),
          unit_(gui.scale()) {}

    [[nodiscard]] double reach() const { return reach_in(gui_, projection_); }

    void path(const Path& points, ImU32 color, float width) const {
        std::vector<ImVec2> shown;
        for (const Vec2 point : points) {
            if (const auto at = projection_.at(point)) shown.push_back(*at);
        }
        if (shown.size() == 1) ring(shown.front(), 11 * unit_, color);
        // ImGui numbers the vertices of one line with 16 bits.
        constexpr std::size_t longest = 2000;
        for (std::size_t n = 0; n + 1 < shown.size(); n += longest - 1) {
            paint_edged_line(gui_, std::span(shown).subspan(n, std::min(longest, shown.size() - n)), color, width);
        }
    }

    void outline(const Item& item, ImU32 color) const {
        const auto* note = std::get_if<Note>(&item);
        if (note != nullptr && note->shape == NoteShape::label && !note->text.empty()) return frame_label(*note, color);
        for (const Path& one : figure_of(item, scene_.tank).paths) path(one, color, 1.5);
    }

    void handle(const Handle& handle) const {
        const auto at = projection_.at(handle.at);
        if (!at) return;
        const bool hot = std::hypot(at->x - ImGui::GetIO().MousePos.x, at->y - ImGui::GetIO().MousePos.y) < 9 * unit_;
        const float size = (hot ? 5.5F : 4.0F) * unit_;
        const ImU32 fill = hot ? chosen_color : IM_COL32_WHITE;
        if (handle.kind == Handle::Kind::size) {
            list_.AddRectFilled(*at - ImVec2(size + unit_, size + unit_), *at + ImVec2(size + unit_, size + unit_),
                                theme::edge, unit_);
            list_.AddRectFilled(*at - ImVec2(size, size), *at + ImVec2(size, size), fill);
            return;
        }
        const float radius = handle.kind == Handle::Kind::turn ? 9 * unit_ : size + 0.5F * unit_;
        list_.AddCircleFilled(*at, radius + 1.2F * unit_, theme::edge);
        list_.AddCircleFilled(*at, radius, fill);
        if (handle.kind == Handle::Kind::turn) {
            paint_text(list_, gui_.font(Font::small), *at, {0.5, 0.5}, theme::surface, icon::undo);
        }
    }

    void nib(Vec2 point, double width) const {
        if (const auto at = projection_.at(point)) {
            ring(*at, std::max(static_cast<float>(width / 2) * projection_.units_per_metre(), 2 * unit_), hover_color);
        }
    }

    void cross(Vec2 point) const {
        const auto at = projection_.at(point);
        if (!at) return;
        for (const ImVec2 arm : {ImVec2(7 * unit_, 0), ImVec2(0, 7 * unit_)}) {
            paint_edged_line(gui_, std::array{*at - arm, *at + arm}, hover_color, 1);
        }
    }

private:
    void ring(ImVec2 at, float radius, ImU32 color) const {
        list_.AddCircle(at, radius, theme::edge, 40, 3.5F * unit_);
        list_.AddCircle(at, radius, color, 40, 1.5F * unit_);
    }

    void frame_label(const Note& label, ImU32 color) const {
        const auto at = projection_.at(label.position);
        if (!at) return;
        const ImFont* font = gui_.font(Font::text);
        const float height = static_cast<float>(label.height) * projection_.units_per_metre();
        const float zoom = height > 0 ? height / text_size(font, "").y : 1;
        const ImVec2 half = (text_size(font, label.text) * 0.5F + ImVec2(7, 3) * unit_) * zoom;
        list_.AddRect(*at - half, *at + half, color, theme::rounding * unit_, 0, 1.5F * unit_);
    }

    ImDrawList& list_;
    const Gui& gui_;
    const Scene& scene_;
    Projection projection_;
    float unit_;
};

/// With the poke in hand the tank looks as it will in a picture.
void outline_hidden(const Guides& guides, const Editor& editor, const Scene& scene) {
    if (editor.tool() == Tool::poke) return;
    std::size_t drawn = 0;
    for (const Object& object : scene.objects) {
        if (!object.visible && drawn++ < most_outlines) guides.outline(object, hidden_color);
    }
}

void draw_cursor(const Guides& guides, const Editor& editor, const Pointer& pointer) {
    const Tool tool = editor.tool();
    if (tool == Tool::brush || tool == Tool::eraser) {
        guides.nib(pointer.point, tool == Tool::brush ? editor.pen.thickness : editor.pen.eraser);
    } else if (tool != Tool::poke && tool != Tool::select) {
        guides.cross(editor.snapped(pointer));
    }
}

}  // namespace

double reach_in(const Gui& gui, const Projection& projection) {
    return 7.0 * gui.scale() / projection.camera().pixels_per_metre();
}

void draw_guides(Sheet& sheet, const Editor& editor) {
    const Session& session = *sheet.model.session;
    const bool has_hulls = std::ranges::any_of(session.scene().sources, &Source::is_hull);
    const std::optional<Scene> seen = has_hulls ? std::optional(as_seen(session.simulation())) : std::nullopt;
    const Scene& scene = seen ? *seen : session.scene();
    const Guides guides(sheet.gui, sheet.area, scene);
    ImGui::GetBackgroundDrawList()->PushClipRect(sheet.area.low, sheet.area.high);
    outline_hidden(guides, editor, scene);
    if (const auto id = editor.hovered()) guides.outline(*find_item(scene, *id), hover_color);
    const std::vector<Item> items = find_items(scene, editor.selection());
    if (items.size() <= most_outlines) {
        for (const Item& item : items) guides.outline(item, chosen_color);
    }
    if (items.size() > 1) {
        const Box box = box_of(items, scene.tank);
        const Vec2 margin = Vec2{1.5, 1.5} * guides.reach();
        guides.path(rim_of({box.low - margin, box.high + margin}), hover_color, 0.75);
    }
    for (const Handle& handle : editor.handles(guides.reach())) guides.handle(handle);
    if (const auto box = editor.marquee()) guides.path(rim_of(*box), hover_color, 1);
    if (Path corners = editor.corners(); !corners.empty()) {
        guides.path({corners.front()}, chosen_color, 1.5);
        if (editor.pointer()) corners.push_back(editor.snapped(*editor.pointer()));
        guides.path(corners, chosen_color, 1.5);
    }
    if (const auto id = editor.steered(); id && find_item(scene, *id)) {
        const Vec2 goal = anchors_of(*find_item(session.scene(), *id)).front();
        guides.path({anchors_of(*find_item(scene, *id)).front(), goal}, hover_color, 0.75);
    }
    if (editor.pointer()) draw_cursor(guides, editor, *editor.pointer());
    ImGui::GetBackgroundDrawList()->PopClipRect();
}

}  // namespace wavetank
