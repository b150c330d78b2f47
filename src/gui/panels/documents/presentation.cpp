#include "gui/panels/documents/presentation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gui/panels/documents/catalogue.hpp"
#include "gui/panels/documents/paths.hpp"
#include "gui/panels/fire_row.hpp"
#include "gui/panels/setting_rows.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/schema/setting.hpp"
#include "session/history.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

std::vector<std::string> pages_from(const SceneOrigin& origin, bool forward) {
    std::vector<std::string> names;
    if (!origin.builtin.empty()) {
        const auto here = std::ranges::find(exhibits(), origin.builtin, &Exhibit::name);
        for (auto at = exhibits().begin(); at != exhibits().end(); ++at) {
            if (forward ? at > here : at < here) names.emplace_back(at->name);
        }
    } else if (!origin.path().empty()) {
        const std::filesystem::path folder = origin.path().parent_path();
        const std::string here = origin.path().filename().string();
        for (const auto& [name, is_folder] : list_folder(folder, std::vector<std::string>{".toml"}).entries) {
            const bool ahead = forward ? naturally_before(here, name) : naturally_before(name, here);
            if (!is_folder && ahead) names.push_back((folder / name).string());
        }
    }
    if (!forward) std::ranges::reverse(names);
    return names;
}

PageNumber page_number(const SceneOrigin& origin) {
    const std::size_t number = pages_from(origin, false).size() + 1;
    return {number, number + pages_from(origin, true).size()};
}

void draw_page_buttons(Sheet& sheet, PageNumber page) {
    Gui& gui = sheet.gui;
    const Area area = sheet.area;
    const float side = theme::tool_side * gui.scale();
    const auto arrow = [&](Action action, const char* name, const char* glyph, float x, bool leads_on) {
        ImGui::SetCursorScreenPos({x, std::round(area.center().y - side / 2)});
        if (button(gui, name, glyph, {side, side}, {.text = leads_on ? theme::text : theme::pressed}))
            sheet.commands.emplace_back(action);
        tooltip(gui, info_of(action).label, info_of(action).shortcut);
    };
    arrow(Action::previous_scene, "page.previous", icon::left, area.low.x, page.number > 1);
    arrow(Action::next_scene, "page.next", icon::right, area.high.x - side, page.number < page.count);
    paint_text(*ImGui::GetWindowDrawList(), gui.font(Font::text), area.center(), {0.5, 0.5}, theme::text,
               fmt::format("{} of {}", page.number, page.count));
}

bool only_sliders_moved(Scene before, const Scene& now) {
    // One slider may have made room for another, so those that are refused get a second turn.
    for (int turn = 0; turn < 2; ++turn) {
        for (const Slider& slider : now.sliders) {
            try {
                set_setting(before, slider.key, get_setting(now, slider.key).value);
            } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it stays different
            }
        }
    }
    return !Revision(std::move(before)).differs_from(Revision(now));
}

void draw_captions(Sheet& sheet, const std::string& title) {
    Gui& gui = sheet.gui;
    const Area area = sheet.area;
    ImGui::GetWindowDrawList()->AddLine({area.high.x - 1, area.low.y}, {area.high.x - 1, area.high.y}, theme::line);
    const float margin = theme::margin * gui.scale();
    begin_padded_child("words", {0, 0}, {margin, margin});
    paragraph(gui.font(Font::large), theme::text, title);
    gui.name_item("caption");
    ImGui::Spacing();
    paragraph(gui.font(Font::text), theme::text, sheet.model.session->scene().description);
    ImGui::Dummy({0, margin});
    pinned_rows(sheet);
    fire_row(sheet);
    play_back_row(sheet, sheet.model.session->scene().probes);
    ImGui::EndChild();
}

}  // namespace wavetank
