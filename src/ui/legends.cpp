#include "ui/legends.hpp"

#include "ui/format.hpp"
#include "ui/paint.hpp"
#include "ui/theme.hpp"

namespace wavetank {
namespace {

/// A card in a bottom corner of `area`. Returns the part inside its padding.
Area legend_card(const Gui& gui, Area area, float width, bool right) {
    const float unit = gui.scale();
    const ImVec2 size = ImVec2(width, 26 * unit) + ImVec2(20, 14) * unit;
    const float inset = 12 * unit;
    const ImVec2 low{std::round(right ? area.high.x - inset - size.x : area.low.x + inset),
                     std::round(area.high.y - inset - size.y)};
    ImGui::GetBackgroundDrawList()->AddRectFilled(low, low + size, theme::scrim, theme::gap * unit);
    return {low + ImVec2(10, 9) * unit, low + size - ImVec2(10, 5) * unit};
}

void draw_color_bar(const Gui& gui, Area area, Colormap colormap, double range) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const Area card = legend_card(gui, area, 140 * gui.scale(), false);
    paint_colormap(list, {card.low, {card.high.x, card.low.y + 8 * gui.scale()}}, colormap);
    const ImFont* font = gui.font(Font::small);
    paint_text(list, font, {card.low.x, card.high.y}, {0, 1}, theme::text, format_round(-range));
    paint_text(list, font, {card.center().x, card.high.y}, {0.5, 1}, theme::muted, "0");
    paint_text(list, font, card.high, {1, 1}, theme::text, with_unit(format_round(range), "m"));
}

void draw_scale_bar(const Gui& gui, Area area, const Camera& camera) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const float unit = gui.scale();
    const double metres = round_down(120 * unit / camera.pixels_per_metre());
    const Area card = legend_card(gui, area, static_cast<float>(metres * camera.pixels_per_metre()), true);
    const float thick = std::round(1.5F * unit);
    const float bottom = card.low.y + 8 * unit;
    list.AddRectFilled({card.low.x, bottom - thick}, {card.high.x, bottom}, theme::text);
    list.AddRectFilled(card.low, {card.low.x + thick, bottom}, theme::text);
    list.AddRectFilled({card.high.x - thick, card.low.y}, {card.high.x, bottom}, theme::text);
    paint_text(list, gui.font(Font::small), {card.center().x, card.high.y}, {0.5, 1}, theme::text,
               with_unit(format_round(metres), "m"));
}

}  // namespace

void draw_legends(const Gui& gui, Area area, const Scene& scene, const Camera& camera, double range) {
    draw_color_bar(gui, area, scene.view.colormap, range);
    if (area.width() > 340 * gui.scale()) draw_scale_bar(gui, area, camera);
}

}  // namespace wavetank
