#include "gui/panels/documents/question.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "gui/panels/documents/typing.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"

namespace wavetank {
namespace {

constexpr float reply_height = 30;

float reply_width(const Gui& gui, const Question::Answer& answer) {
    return std::round(text_size(gui.font(Font::strong), answer.label).x + 26 * gui.scale());
}

float replies_width(const Gui& gui, const Question& question) {
    float width = -theme::gap * gui.scale();
    for (const Question::Answer& answer : question.answers)
        width += reply_width(gui, answer) + theme::gap * gui.scale();
    return width;
}

/// A row of buttons. Returns the one that was clicked, or null.
const Question::Answer* draw_replies(Gui& gui, const Question& question) {
    const Question::Answer* given = nullptr;
    for (const Question::Answer& answer : question.answers) {
        const bool first = &answer == question.answers.data();
        if (!first) ImGui::SameLine(0, theme::gap * gui.scale());
        const ButtonLook look{.text = first ? theme::accent : theme::text,
                              .fill = theme::raised,
                              .font = first ? Font::strong : Font::text};
        const ImVec2 size{reply_width(gui, answer), reply_height * gui.scale()};
        if (button(gui, question.name + "." + answer.name, answer.label, size, look)) given = &answer;
    }
    return given;
}

}  // namespace

void ask_in_dialog(Sheet& sheet, std::optional<Question>& question) {
    Gui& gui = sheet.gui;
    const float unit = gui.scale();
    bool open = question.has_value();
    if (begin_dialog(gui, "question", open, {440 * unit, 0})) {
        paragraph(gui.font(Font::strong), theme::text, question->text);
        paragraph(gui.font(Font::text), theme::muted, question->detail);
        ImGui::Dummy({0, theme::gap * unit});
        const float spare = ImGui::GetContentRegionAvail().x - replies_width(gui, *question);
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
        const Question::Answer* given = draw_replies(gui, *question);
        if (take_enter(gui)) given = question->answers.data();
        if (given != nullptr) {
            if (given->call) sheet.commands.emplace_back(given->call);
            open = false;
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    if (!open) question.reset();
}

Area ask_in_card(Sheet& sheet, const Question& question, Area area) {
    Gui& gui = sheet.gui;
    const float unit = gui.scale();
    const ImVec2 padding = ImVec2(14, 10) * unit;
    const ImVec2 replies{replies_width(gui, question), reply_height * unit};
    const float most = std::min(area.width() - 24 * unit, 700 * unit) - 2 * padding.x;
    const bool beside = most > replies.x + 260 * unit;
    const float room = std::max(beside ? most - replies.x - padding.x : most, 40 * unit);
    const std::string text = fitted(gui.font(Font::text), question.text, room);
    ImFont* small = gui.font(Font::small);
    const ImVec2 first = text_size(gui.font(Font::text), text);
    note_letters(question.detail);
    const ImVec2 second = small->CalcTextSizeA(font_size(small), FLT_MAX, room, question.detail.c_str());
    const ImVec2 words{std::max(first.x, second.x), first.y + 2 * unit + second.y};
    const ImVec2 inside = beside ? ImVec2(words.x + 2 * padding.x + replies.x, std::max(words.y, replies.y))
                                 : ImVec2(std::max(words.x, replies.x), words.y + padding.y + replies.y);
    const ImVec2 size = inside + padding * 2;
    const ImVec2 low{std::round(area.center().x - size.x / 2), std::round(area.high.y - size.y)};
    sheet.covered.push_back({low, low + size});

    begin_card(question.name.c_str(), sheet.covered.back(), unit);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    paint_text(list, gui.font(Font::text), low + padding, {0, 0}, theme::text, text);
    list.AddText(small, font_size(small), low + padding + ImVec2(0, first.y + 2 * unit), theme::muted,
                 question.detail.c_str(), nullptr, room);
    const ImVec2 last = low + size - padding - replies;
    ImGui::SetCursorScreenPos({last.x, beside ? low.y + (size.y - replies.y) / 2 : last.y});
    if (const Question::Answer* given = draw_replies(gui, question)) sheet.commands.emplace_back(given->call);
    ImGui::End();
    return {area.low, {area.high.x, low.y - theme::gap * unit}};
}

}  // namespace wavetank
