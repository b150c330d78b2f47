// The row for a colour map, with its editor. The rest of Properties is in properties.cpp.
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <vector>

#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/properties.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"

namespace wavetank {
namespace {

constexpr const char* own_colors_label = "Your own";

/// Shows a colour map in the last item, after its name.
void paint_ramp_swatch(const Gui& gui, const ColorRamp& ramp) {
    const float unit = gui.scale();
    const Area item{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    paint_colormap(
        *ImGui::GetWindowDrawList(),
        {{item.low.x + 80 * unit, item.center().y - 5 * unit}, {item.high.x - 26 * unit, item.center().y + 5 * unit}},
        ramp);
}

/// So that a scene file can write it in hexadecimal.
Color in_bytes(const Color& color) {
    const auto rounded = [](double part) { return std::round(255 * part) / 255; };
    return {rounded(color.red), rounded(color.green), rounded(color.blue)};
}

/// The same map as `count` colours, as nearly as they can give it.
ColorRamp resampled_ramp(const ColorRamp& ramp, std::size_t count) {
    std::vector<Color> colors;
    for (std::size_t n = 0; n < count; ++n) {
        const double along = static_cast<double>(n) / static_cast<double>(count - 1);
        colors.push_back(in_bytes(colormap_color(ramp, 2 * along - 1)));
    }
    return ColorRamp(std::move(colors));
}

std::optional<ColorRamp> choose_ramp(Gui& gui, const std::string& name, const ParamInfo& info, const ColorRamp& now) {
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    const auto& labels = info.choice_labels.empty() ? info.choices : info.choice_labels;
    const auto named = static_cast<std::size_t>(now.named);
    const bool own = !now.colors.empty();
    const std::string_view label = labels.at(named).empty() ? "Light" : labels[named];
    std::optional<ColorRamp> picked;
    if (begin_dropdown(gui, name, own ? own_colors_label : capitalized(label), size, {.fill = theme::raised})) {
        const auto offer = [&](std::string_view key, const std::string& text, const ColorRamp& ramp) {
            const ButtonLook look{.text = ramp == now ? theme::accent : theme::text, .align = 0};
            if (button(gui, fmt::format("{}.{}", name, key), text, {size.x - 12 * gui.scale(), size.y}, look)) {
                picked = ramp;
                ImGui::CloseCurrentPopup();
            }
        };
        for (std::size_t n = 0; n < info.choices.size(); ++n) {
            if (labels[n].empty()) continue;
            offer(info.choices[n], capitalized(labels[n]), static_cast<Colormap>(n));
            paint_ramp_swatch(gui, static_cast<Colormap>(n));
        }
        offer("own", fmt::format("{} colours…", own_colors_label), own ? now : resampled_ramp(now, 3));
        ImGui::EndPopup();
    }
    paint_ramp_swatch(gui, now);
    return picked;
}

/// The popup of one colour of the list. Returns whether the list has changed.
bool edit_ramp_stop(Gui& gui, const std::string& name, std::vector<Color>& colors, std::size_t n) {
    const float width = 182 * gui.scale();
    const auto at = colors.begin() + static_cast<std::ptrdiff_t>(n);
    std::array parts{static_cast<float>(at->red), static_cast<float>(at->green), static_cast<float>(at->blue)};
    ImGui::SetNextItemWidth(width);
    const bool changed = ImGui::ColorPicker3("##picker", parts.data(),
                                             ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex |
                                                 ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions);
    gui.name_item(name + ".picker");
    if (changed) *at = in_bytes({parts[0], parts[1], parts[2]});
    if (colors.size() <= 2 || !menu_row(gui, name + ".remove", "Remove this colour", "", width)) return changed;
    colors.erase(at);
    return true;
}

/// A button for each colour, from trough to crest, and one that adds another.
std::optional<ColorRamp> edit_ramp_colors(Gui& gui, const std::string& name, const ColorRamp& now) {
    constexpr std::size_t per_line = 8;
    const float gap = 3 * gui.scale();
    const std::size_t count = now.colors.size();
    const auto across = static_cast<float>(std::min(count + 1, per_line));
    const ImVec2 size{(ImGui::GetContentRegionAvail().x - gap * (across - 1)) / across, ImGui::GetFrameHeight()};
    std::vector<Color> colors = now.colors;
    bool changed = false;
    for (std::size_t n = 0; n < count; ++n) {
        const std::string stop = fmt::format("{}.{}", name, n + 1);
        if (n % per_line != 0) ImGui::SameLine(0, gap);
        if (button(gui, stop, "", size, {.fill = theme::hovered})) ImGui::OpenPopup(stop.c_str());
        tooltip(gui, "From the troughs on the left to the crests on the right. Click to change it.");
        const ImVec2 rim = ImVec2(2, 2) * gui.scale();
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin() + rim, ImGui::GetItemRectMax() - rim,
                                                  to_imgui(now.colors[n]), 3 * gui.scale());
        if (!ImGui::BeginPopup(stop.c_str())) continue;
        changed = edit_ramp_stop(gui, stop, colors, n);
        ImGui::EndPopup();
    }
    if (count % per_line != 0) ImGui::SameLine(0, gap);
    if (button(gui, name + ".add", icon::plus, size, {.text = theme::muted, .fill = theme::raised}) &&
        count < ColorRamp::most_colors) {
        colors.push_back(colors.back());
        changed = true;
    }
    tooltip(gui, "Add a colour");
    return changed ? std::optional(ColorRamp(std::move(colors))) : std::nullopt;
}

}  // namespace

std::optional<Value> Properties::ramp(const std::string& name, const ParamInfo& info, const Value& value) {
    ColorRamp now = Colormap::gray;
    decode(value, info, now);
    std::optional<ColorRamp> wanted = choose_ramp(*gui_, name, info, now);
    if (!now.colors.empty()) {
        if (auto edited = edit_ramp_colors(*gui_, name, now)) wanted = std::move(edited);
    }
    return wanted ? std::optional(encode(*wanted, info)) : std::nullopt;
}

}  // namespace wavetank
