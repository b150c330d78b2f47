#include "gui/widgets/paint.hpp"

#include <cfloat>

namespace wavetank {
namespace {

/// Newer versions of ImGui load glyphs on first use, so measuring and drawing take a font that can change.
ImFont* loadable(const ImFont* font) {
    return const_cast<ImFont*>(font);
}

}  // namespace

ImU32 to_imgui(const Color& color) {
    return ImGui::ColorConvertFloat4ToU32(
        {static_cast<float>(color.red), static_cast<float>(color.green), static_cast<float>(color.blue), 1});
}

ImVec2 text_size(const ImFont* font, std::string_view text) {
    if (text.empty()) return {0, font_size(font)};
    note_letters(text);
    return loadable(font)->CalcTextSizeA(font_size(font), FLT_MAX, 0, text.data(), text.data() + text.size());
}

float paint_text(ImDrawList& list, const ImFont* font, ImVec2 at, ImVec2 anchor, ImU32 color, std::string_view text) {
    if (text.empty()) return 0;
    const ImVec2 size = text_size(font, text);
    const ImVec2 corner{std::round(at.x - anchor.x * size.x), std::round(at.y - anchor.y * size.y)};
    list.AddText(loadable(font), font_size(font), corner, color, text.data(), text.data() + text.size());
    return size.x;
}

void paint_text_upwards(ImDrawList& list, const ImFont* font, ImVec2 center, ImU32 color, std::string_view text) {
    const auto whole = [](ImVec2 point) { return ImVec2(std::round(point.x), std::round(point.y)); };
    // It is written where none of it will be clipped away, and then turned into place.
    const ImVec2 start = whole((list.GetClipRectMin() + list.GetClipRectMax()) * 0.5F);
    const int first = list.VtxBuffer.Size;
    paint_text(list, font, start, {0.5, 0.5}, color, text);
    for (int n = first; n < list.VtxBuffer.Size; ++n) {
        const ImVec2 offset = list.VtxBuffer[n].pos - start;
        list.VtxBuffer[n].pos = whole(center) + ImVec2(offset.y, -offset.x);
    }
}

float paint_figures(ImDrawList& list, const ImFont* font, ImVec2 at, ImU32 color, std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    const float cell = std::round(text_size(font, "0").x);
    float x = at.x;
    while (!text.empty()) {
        const std::size_t letters = std::min(text.find_first_of(digits), text.size());
        if (letters > 0) {
            x += paint_text(list, font, {x, at.y}, {0, 0.5}, color, text.substr(0, letters));
        } else {
            paint_text(list, font, {std::round(x) + cell / 2, at.y}, {0.5, 0.5}, color, text.substr(0, 1));
            x = std::round(x) + cell;
        }
        text.remove_prefix(std::max<std::size_t>(letters, 1));
    }
    return x - at.x;
}

std::string fitted(const ImFont* font, std::string_view text, float width) {
    text = text.substr(0, text.find('\n'));
    if (text_size(font, text).x <= width) return std::string(text);
    const char* end = text.data();
    loadable(font)->CalcTextSizeA(font_size(font), width - text_size(font, "…").x, 0, text.data(),
                                  text.data() + text.size(), &end);
    return std::string(text.data(), end) + "…";
}

void paint_colormap(ImDrawList& list, Area area, const Palette& palette, ColorScale scale) {
    constexpr int pieces = 32;
    const double lowest = scale == ColorScale::sequential ? 0 : -1;
    const auto color = [&](int piece) {
        return to_imgui(colormap_color(palette, lowest + (1 - lowest) * piece / pieces, scale));
    };
    for (int n = 0; n < pieces; ++n) {
        const ImU32 low = color(n);
        const ImU32 high = color(n + 1);
        const auto x = [&](int piece) { return area.low.x + area.width() * static_cast<float>(piece) / pieces; };
        const auto y = [&](int piece) { return area.high.y - area.height() * static_cast<float>(piece) / pieces; };
        if (area.height() > area.width()) {
            list.AddRectFilledMultiColor({area.low.x, y(n + 1)}, {area.high.x, y(n)}, high, high, low, low);
        } else {
            list.AddRectFilledMultiColor({x(n), area.low.y}, {x(n + 1), area.high.y}, low, high, high, low);
        }
    }
}

}  // namespace wavetank
