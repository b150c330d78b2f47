#include "files/presentation.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include "editor/history.hpp"
#include "files/catalogue.hpp"
#include "files/paths.hpp"
#include "scene/setting.hpp"
#include "ui/paint.hpp"
#include "ui/setting_rows.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr float caption_inset = 12;
constexpr float sliders_width = 300;
constexpr float narrowest_words = 210;
constexpr float widest_words = 560;

}  // namespace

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

Area Captions::draw_words(Sheet& sheet, const std::string& title, float room) {
    Gui& gui = sheet.gui;
    const float unit = gui.scale();
    const ImVec2 padding = ImVec2(16, 10) * unit;
    const float width = std::max(room - 2 * padding.x, 1.0F);
    const std::string& description = sheet.model.session->scene().description;
    const ImFont* font = gui.font(Font::text);
    const float line = text_size(font, "").y;
    const ImFont* large = gui.font(Font::large);
    const std::string headline = fitted(large, title, 2 * width);
    const ImVec2 top = large->CalcTextSizeA(text_size(large, "").y, FLT_MAX, width, headline.c_str());
    ImVec2 rest;
    if (!folded_ && !description.empty()) {
        rest = font->CalcTextSizeA(line, FLT_MAX, width, description.c_str());
        const float above_legend = std::max(sheet.area.height() - top.y - 96 * unit, 0.0F);
        rest.y = std::min(rest.y, std::floor(above_legend / line) * line) + 4 * unit;
    }
    const ImVec2 low = sheet.area.low + ImVec2(1, 1) * std::round(caption_inset * unit);
    const Area card{low, low + ImVec2(std::max(top.x, rest.x), top.y + rest.y) + padding * 2};
    begin_card("caption", card, unit);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(large, text_size(large, "").y, low + padding, theme::text, headline.c_str(), nullptr, width);
    if (rest.y > 0) {
        const ImVec4 clip{card.low.x, card.low.y, card.high.x, card.high.y - padding.y};
        const ImVec2 at = low + padding + ImVec2(0, top.y + 2 * unit);
        list.AddText(font, line, {std::round(at.x), std::round(at.y)}, theme::text, description.c_str(), nullptr, width,
                     &clip);
    }
    ImGui::SetCursorScreenPos(low);
    if (ImGui::InvisibleButton("fold", card.high - low)) folded_ = !folded_;
    gui.name_item("caption");
    if (!description.empty()) tooltip(gui, folded_ ? "Click to show the description" : "Click to hide the description");
    ImGui::End();
    return card;
}

void Captions::draw(Sheet& sheet, const std::string& title) {
    const float unit = sheet.gui.scale();
    const float inset = std::round(caption_inset * unit);
    const float room = sheet.area.width() - 2 * inset;
    if (room < 100 * unit || sheet.area.height() < 100 * unit) return;
    const auto sliders = static_cast<float>(sheet.model.session->scene().sliders.size());
    const float width = std::min(sliders_width * unit, room);
    const bool beside = sliders > 0 && room > 2 * width;
    ImGui::PushStyleColor(ImGuiCol_WindowBg, theme::scrim);
    ImGui::PushStyleColor(ImGuiCol_Border, IM_COL32(255, 255, 255, 18));
    // Where the tank leaves a margin, the words go there and hide none of the wave.
    const Vec2 tank = sheet.model.session->scene().tank.size;
    const float margin = (sheet.area.width() - sheet.area.height() * static_cast<float>(tank.x / tank.y)) / 2 - inset;
    const float most = margin > 150 * unit ? std::max(margin - inset / 2, narrowest_words * unit) : room;
    const Area words =
        draw_words(sheet, title, std::min({beside ? room - width - inset : room, widest_words * unit, most}));
    sheet.covered.push_back(words);
    if (sliders > 0) {
        const ImGuiStyle& style = ImGui::GetStyle();
        const float rows = sliders * ImGui::GetFrameHeightWithSpacing() - style.ItemSpacing.y;
        const float height = std::min(rows + 2 * style.WindowPadding.y, sheet.area.height() / 2);
        const ImVec2 low{sheet.area.high.x - inset - width, beside ? words.low.y : words.high.y + inset};
        sheet.covered.push_back({low, low + ImVec2(width, height)});
        begin_card("pinned", sheet.covered.back(), unit);
        ImGui::BeginChild("rows", {0, height - 2 * style.WindowPadding.y + 1});
        pinned_rows(sheet);
        ImGui::EndChild();
        ImGui::End();
    }
    ImGui::PopStyleColor(2);
}

}  // namespace wavetank
