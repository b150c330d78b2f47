#include "gui/widgets/overlays/legends.hpp"

#include <fmt/format.h>

#include <array>
#include <string>

#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "render/light_color.hpp"
#include "render/presenter/display.hpp"
#include "render/presenter/palette.hpp"
#include "scene/units.hpp"
#include "scene/wave_kind.hpp"

namespace wavetank {
namespace {

/// A card in a bottom corner of `area`. Returns the part inside its padding and below `headroom`.
Area legend_card(const Gui& gui, Area area, float width, bool right, float headroom = 0) {
    const float unit = gui.scale();
    const ImVec2 size = ImVec2(width, 26 * unit) + ImVec2(20, 14) * unit;
    const float inset = 12 * unit;
    const ImVec2 low{std::round(right ? area.high.x - inset - size.x : area.low.x + inset),
                     std::round(area.high.y - inset - size.y)};
    ImGui::GetBackgroundDrawList()->AddRectFilled({low.x, low.y - headroom}, low + size, theme::scrim,
                                                  theme::gap * unit);
    return {low + ImVec2(10, 9) * unit, low + size - ImVec2(10, 5) * unit};
}

/// What light of a wavelength is called, if it is drawn in a false colour.
std::string_view unseen_light(const Scene& scene) {
    const Palette palette = palette_of(scene);
    if (!scene.tank.is_light() || palette.map != Colormap::wavelength) return {};
    if (palette.wavelength > longest_visible) return " (infrared)";
    return palette.wavelength < shortest_visible ? " (ultraviolet)" : "";
}

/// What the colours stand for. The height of a surface goes without saying.
std::string color_caption(const Scene& scene) {
    const Display display = scene.view.display;
    const Quantity u = quantity_of(scene.tank.wave);
    if (display == Display::displacement) return u.unit == "m" ? "" : fmt::format("{}{}", u.name, unseen_light(scene));
    if (display == Display::intensity) return fmt::format("Mean {}²{}", u.symbol, unseen_light(scene));
    if (display == Display::decibels)
        return scene.tank.is_sound() ? "Sound level" : fmt::format("Mean {}², re 1 {}", u.symbol, u.squared_unit);
    const bool phase = display == Display::phase;
    const Source* source = reference_source(scene);
    if (source == nullptr) return phase ? "Phase: no source" : "Amplitude: no source";
    return fmt::format(fmt::runtime(phase ? "Phase at {}" : "Amplitude at {}"),
                       format_quantity(source->frequency, "Hz"));
}

void draw_color_bar(const Gui& gui, Area area, const Scene& scene, double range) {
    const Quantity u = WaveKind(scene.tank).quantity();
    const std::array<std::string_view, 5> units{u.unit, u.squared_unit, u.decibel_unit, u.unit, "°"};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const float unit = gui.scale();
    const Display display = scene.view.display;
    const ImFont* font = gui.font(Font::small);
    const std::string caption = color_caption(scene);
    const float headroom = caption.empty() ? 0 : 18 * unit;
    const auto [low, high] = ends_of(display, range);
    const PrefixedUnit scale = prefixed_unit(high, units.at(static_cast<std::size_t>(display)));
    const auto shown = [&](double value) {
        const double level = std::round(value - 10 * std::log10(u.zero_decibels)) + 0.0;
        return format_round(display == Display::decibels ? level : value / scale.size);
    };
    const std::string top = with_unit(shown(high), scale.name);
    const Area card = legend_card(gui, area, std::max(140 * unit, text_size(font, caption).x), false, headroom);
    paint_text(list, font, {card.low.x, card.low.y - 4 * unit}, {0, 1}, theme::muted, caption);
    paint_colormap(list, {card.low, {card.high.x, card.low.y + 8 * unit}}, palette_of(scene), scale_of(display));
    paint_text(list, font, {card.low.x, card.high.y}, {0, 1}, theme::text, shown(low));
    const bool roomy = text_size(font, top).x + 5 * unit < card.width() / 2;
    if (low == -high && roomy) paint_text(list, font, {card.center().x, card.high.y}, {0.5, 1}, theme::muted, "0");
    paint_text(list, font, card.high, {1, 1}, theme::text, top);
}

void draw_scale_bar(const Gui& gui, Area area, const Camera& camera, double contour_interval) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const float unit = gui.scale();
    const double metres = round_down(120 * unit / camera.pixels_per_metre());
    const auto length = static_cast<float>(metres * camera.pixels_per_metre());
    const ImFont* font = gui.font(Font::small);
    const std::string caption = contour_interval > 0 ? "Depth contours: " + format_round(contour_interval, "m") : "";
    const float spare = std::round(std::max(text_size(font, caption).x - length, 0.0F) / 2);
    Area card = legend_card(gui, area, length + 2 * spare, true, caption.empty() ? 0 : 18 * unit);
    paint_text(list, font, {card.center().x, card.low.y - 4 * unit}, {0.5, 1}, theme::muted, caption);
    card.low.x += spare;
    card.high.x -= spare;
    const std::string label = format_round(metres, "m");
    const float thick = std::round(1.5F * unit);
    const float bottom = card.low.y + 8 * unit;
    list.AddRectFilled({card.low.x, bottom - thick}, {card.high.x, bottom}, theme::text);
    list.AddRectFilled(card.low, {card.low.x + thick, bottom}, theme::text);
    list.AddRectFilled({card.high.x - thick, card.low.y}, {card.high.x, bottom}, theme::text);
    paint_text(list, font, {card.center().x, card.high.y}, {0.5, 1}, theme::text, label);
}

}  // namespace

void draw_legends(const Gui& gui, Area area, const Scene& scene, const Camera& camera, double range,
                  double contour_interval) {
    const bool mapped = scene.view.mode != ViewMode::water || scene.view.display != Display::displacement;
    if (mapped) draw_color_bar(gui, area, scene, range);
    if (area.width() > 340 * gui.scale()) draw_scale_bar(gui, area, camera, camera.is_flat() ? contour_interval : 0);
}

}  // namespace wavetank
