#include "gui/panels/fire_row.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"

namespace wavetank {

std::vector<std::string> burst_sources(const Scene& scene) {
    std::vector<std::string> names;
    for (const Source& source : scene.sources) {
        if (source.sends_bursts()) names.push_back(source.name);
    }
    return names;
}

void fire_row(Sheet& sheet) {
    constexpr std::size_t most_fired_alone = 3;
    const std::vector<std::string> names = burst_sources(sheet.model.session->scene());
    if (names.empty()) return;
    const bool each = names.size() > 1 && names.size() <= most_fired_alone;
    const float gap = theme::gap * sheet.gui.scale() / 2;
    const auto buttons = static_cast<float>(each ? names.size() + 1 : 1);
    const ImVec2 size{(ImGui::GetContentRegionAvail().x + gap) / buttons - gap, 28 * sheet.gui.scale()};
    const ButtonLook look{.text = theme::accent, .fill = theme::raised, .font = Font::strong};
    if (button(sheet.gui, "fire", names.size() > 1 ? "Fire all" : "Fire", size, look))
        sheet.commands.emplace_back(Action::fire);
    tooltip(sheet.gui, "Sends one more burst now", info_of(Action::fire).shortcut);
    if (!each) return;
    for (const std::string& name : names) {
        ImGui::SameLine(0, gap);
        const std::string label = fitted(sheet.gui.font(Font::text), name, size.x - 2 * gap);
        if (button(sheet.gui, "fire." + name, label, size, {.fill = theme::raised}))
            sheet.commands.emplace_back(Fire{name});
        tooltip(sheet.gui, fmt::format("Fires only {}", name));
    }
}

void play_back_row(Sheet& sheet, std::span<const Probe> probes) {
    if (std::ranges::none_of(probes, &Probe::is_array)) return;
    const ImVec2 size{ImGui::GetContentRegionAvail().x, 28 * sheet.gui.scale()};
    if (button(sheet.gui, "play_back", "Play back reversed", size,
               {.text = theme::accent, .fill = theme::raised, .font = Font::strong})) {
        for (const Probe& probe : probes) {
            if (probe.is_array()) sheet.commands.emplace_back(PlayBack{probe.name});
        }
    }
    tooltip(sheet.gui, "Sends the waves back where they came from");
}

}  // namespace wavetank
