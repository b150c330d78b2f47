#include "gui/widgets/overlays/legends.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "color/light_color.hpp"
#include "color/palette.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/overlays/legend_places.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "render/presenter/display.hpp"
#include "scene/reference.hpp"
#include "scene/units.hpp"
#include "scene/wave_kind.hpp"

namespace wavetank {
namespace {

/// What light of a wavelength is called, if it is drawn in a false colour.
std::string_view unseen_light(const Scene& scene) {
    const Palette palette = palette_of(scene);
    if (!scene.tank.is_light() || palette.map != Colormap::wavelength) return {};
    if (palette.wavelength > longest_visible) return " (infrared)";
    return palette.wavelength < shortest_visible ? " (ultraviolet)" : "";
}

/// What the colours stand for.
std::string color_caption(const Scene& scene) {
    const Display display = scene.view.display;
    const Quantity u = quantity_of(scene.tank.wave);
    if (display == Display::displacement) return fmt::format("{}{}", u.name, unseen_light(scene));
    if (display == Display::intensity && u.unit == "m") return "Mean intensity";
    if (display == Display::intensity) return fmt::format("Mean {}²{}", u.symbol, unseen_light(scene));
    if (display == Display::decibels)
        return scene.tank.is_sound() ? "Sound level" : fmt::format("Mean {}², re 1 {}", u.symbol, u.squared_unit);
    const bool phase = display == Display::phase;
    const Source* source = reference_source(scene);
    if (source == nullptr) return phase ? "Phase: no source" : "Amplitude: no source";
    return fmt::format(fmt::runtime(phase ? "Phase at {}" : "Amplitude at {}"),
                       format_quantity(source->frequency, "Hz"));
}

/// What both legends write with.
struct LegendHand {
    explicit LegendHand(const OverlayPen& pen)
        : list(*ImGui::GetBackgroundDrawList()),
          font(pen.gui().font(Font::small)),
          unit(pen.gui().scale()),
          ink(pen.ink(theme::text)),
          muted(pen.ink(theme::muted)),
          on_paper(pen.on_paper()) {}

    void write(ImVec2 at, ImVec2 anchor, ImU32 color, std::string_view text) const {
        paint_text(list, font, at, anchor, color, text);
    }
    [[nodiscard]] float width(std::string_view text) const { return text_size(font, text).x; }

    ImDrawList& list;
    const ImFont* font;
    float unit;
    ImU32 ink;
    ImU32 muted;
    bool on_paper;
};

/// Its sizes do not depend on its numbers, so that it stays where it is while the range follows the waves.
class ColorBar : LegendHand {
public:
    ColorBar(const OverlayPen& pen, const Scene& scene, double range)
        : LegendHand(pen),
          caption_(color_caption(scene)),
          palette_(palette_of(scene)),
          scale_(scale_of(scene.view.display)) {
        const Quantity u = WaveKind(scene.tank).quantity();
        const std::array<std::string_view, 5> units{u.unit, u.squared_unit, u.decibel_unit, u.unit, "°"};
        const Display display = scene.view.display;
        const auto [low, high] = ends_of(display, range);
        const PrefixedUnit prefixed = prefixed_unit(high, units.at(static_cast<std::size_t>(display)));
        const auto shown = [&](double value) {
            const double level = std::round(value - 10 * std::log10(u.zero_decibels)) + 0.0;
            return format_round(display == Display::decibels ? level : value / prefixed.size);
        };
        low_ = shown(low);
        high_ = shown(high);
        unit_name_ = prefixed.name;
        two_sided_ = low == -high;
    }

    [[nodiscard]] std::vector<LegendForm> forms() const {
        const float words = width(caption_);
        return {{{std::max(140 * unit, words) + 20 * unit, 58 * unit},
                 ImVec2(12, 12) * unit,
                 [this](Area area) { card(area); }},
                {{50 * unit, words + 104 * unit}, ImVec2(4, 12) * unit, [this](Area area) { column(area); }},
                {{words + 204 * unit, 22 * unit}, ImVec2(12, 2) * unit, [this](Area area) { row(area); }}};
    }

private:
    void bar(Area area) const {
        paint_colormap(list, area, palette_, scale_);
        if (on_paper) list.AddRect(area.low, area.high, ink, 0, 0, std::max(unit / 2, 1.0F));
    }

    void card(Area plate) const {
        const Area area{plate.low + ImVec2(10, 27) * unit, plate.high - ImVec2(10, 5) * unit};
        const std::string top = with_unit(high_, unit_name_);
        write({area.low.x, area.low.y - 4 * unit}, {0, 1}, muted, caption_);
        bar({area.low, {area.high.x, area.low.y + 8 * unit}});
        write({area.low.x, area.high.y}, {0, 1}, ink, low_);
        if (two_sided_ && width(top) + 5 * unit < area.width() / 2)
            write({area.center().x, area.high.y}, {0.5, 1}, muted, "0");
        write(area.high, {1, 1}, ink, top);
    }

    void column(Area plate) const {
        const ImVec2 middle = plate.center();
        write({middle.x, plate.low.y + 5 * unit}, {0.5, 0}, ink, high_);
        bar({{middle.x + 4 * unit, plate.low.y + 24 * unit}, {middle.x + 13 * unit, plate.high.y - 24 * unit}});
        paint_text_upwards(list, font, {middle.x - 8 * unit, middle.y}, muted,
                           fmt::format("{} ({})", caption_, unit_name_));
        write({middle.x, plate.high.y - 5 * unit}, {0.5, 1}, ink, low_);
    }

    void row(Area plate) const {
        const float y = plate.center().y;
        const std::string top = with_unit(high_, unit_name_);
        const float left = plate.low.x + width(caption_) + 58 * unit;
        const float right = plate.high.x - std::max(66 * unit, width(top) + 12 * unit);
        write({plate.low.x + 8 * unit, y}, {0, 0.5}, muted, caption_);
        write({left - 5 * unit, y}, {1, 0.5}, ink, low_);
        bar({{left, y - 4 * unit}, {right, y + 4 * unit}});
        write({right + 5 * unit, y}, {0, 0.5}, ink, top);
    }

    std::string caption_;
    Palette palette_;
    ColorScale scale_;
    std::string low_;
    std::string high_;
    std::string unit_name_;
    bool two_sided_ = false;
};

class ScaleBar : LegendHand {
public:
    ScaleBar(const OverlayPen& pen, const Camera& camera, double contour_interval)
        : LegendHand(pen), pixels_per_metre_(camera.pixels_per_metre()) {
        if (camera.is_flat() && contour_interval > 0)
            caption_ = "Depth contours: " + format_round(contour_interval, "m");
    }

    [[nodiscard]] std::vector<LegendForm> forms() const {
        return {card(120, 10, 12), card(70, 7, 4), card(44, 4, 2), row()};
    }

private:
    struct Length {
        float pixels;
        std::string label;
    };

    [[nodiscard]] Length round_length(float longest) const {
        const double metres = round_down(longest * unit / pixels_per_metre_);
        return {static_cast<float>(metres * pixels_per_metre_), format_round(metres, "m")};
    }

    void bracket(ImVec2 low, float pixels) const {
        const float thick = std::round(1.5F * unit);
        const ImVec2 high = low + ImVec2(pixels, 8 * unit);
        list.AddRectFilled({low.x, high.y - thick}, high, ink);
        list.AddRectFilled(low, {low.x + thick, high.y}, ink);
        list.AddRectFilled({high.x - thick, low.y}, high, ink);
    }

    [[nodiscard]] LegendForm card(float longest, float padding, float inset) const {
        const Length bar = round_length(longest);
        const auto paint = [this, bar](Area plate) {
            const float middle = plate.center().x;
            const float top = plate.high.y - 31 * unit;
            write({middle, top - 4 * unit}, {0.5, 1}, muted, caption_);
            bracket({std::round(middle - bar.pixels / 2), top}, bar.pixels);
            write({middle, plate.high.y - 5 * unit}, {0.5, 1}, ink, bar.label);
        };
        const float widest = std::max({bar.pixels, width(caption_), width(bar.label)});
        return {
            {widest + 2 * padding * unit, (caption_.empty() ? 40.0F : 58.0F) * unit}, ImVec2(inset, 12) * unit, paint};
    }

    [[nodiscard]] LegendForm row() const {
        const Length bar = round_length(120);
        const float before = caption_.empty() ? 8 * unit : width(caption_) + 20 * unit;
        const auto paint = [this, bar, before](Area plate) {
            const float y = std::round(plate.center().y);
            write({plate.low.x + 8 * unit, y}, {0, 0.5}, muted, caption_);
            bracket({std::round(plate.low.x + before), y - 4 * unit}, bar.pixels);
            write({plate.high.x - 8 * unit, y}, {1, 0.5}, ink, bar.label);
        };
        return {{before + bar.pixels + width(bar.label) + 14 * unit, 22 * unit}, ImVec2(12, 2) * unit, paint};
    }

    double pixels_per_metre_;
    std::string caption_;
};

}  // namespace

void draw_legends(OverlayPen& pen, const Projection& projection, const Scene& scene, double range,
                  double contour_interval) {
    LegendPlaces places(pen, projection, scene);
    const bool mapped = scene.view.mode != ViewMode::water || scene.view.display != Display::displacement;
    if (mapped) places.place(ColorBar(pen, scene, range).forms(), false);
    if (pen.area().width() > 340 * pen.gui().scale())
        places.place(ScaleBar(pen, projection.camera(), contour_interval).forms(), true);
}

}  // namespace wavetank
