#include "gui/panels/documents/typing.hpp"

#include <GLFW/glfw3.h>
#include <imgui_internal.h>

#include <array>
#include <utility>

#include "io/text.hpp"

namespace wavetank {

bool take_enter(Gui& gui) {
    const bool keypad = gui.take_tap(GLFW_KEY_KP_ENTER);
    return gui.take_tap(GLFW_KEY_ENTER) || keypad;
}

void TypedLine::offer(std::string text) {
    text_ = std::move(text);
    ++edition_;
    selected_ = true;
    active_ = entered_ = false;
}

/// The focus takes a frame or two to arrive.
void TypedLine::take_early_keys(const Gui& gui) {
    std::string typed;
    ImVector<ImWchar>& letters = ImGui::GetIO().InputQueueCharacters;
    for (const ImWchar& letter : letters) {
        std::array<char, 8> bytes{};
        ImTextStrToUtf8(bytes.data(), bytes.size(), &letter, &letter + 1);
        if (letter >= ' ') typed += bytes.data();
    }
    letters.resize(0);
    if (typed.empty() && gui.tapped(GLFW_KEY_V) && gui.tapped(GLFW_KEY_LEFT_CONTROL)) {
        if (const char* pasted = ImGui::GetClipboardText()) typed = trim(pasted);
    }
    if (!typed.empty() && lower(typed).front() == std::exchange(shortcut_, 0)) typed.erase(0, 1);
    if (typed.empty()) return;
    if (std::exchange(selected_, false)) text_.clear();
    text_ += typed;
}

bool TypedLine::draw(Gui& gui, std::string_view name, float width, const char* hint) {
    const auto attend = [](ImGuiInputTextCallbackData* data) {
        auto& line = *static_cast<TypedLine*>(data->UserData);
        if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
            line.text_.resize(static_cast<std::size_t>(data->BufTextLen));
            data->Buf = line.text_.data();
        } else if (!line.active_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            data->CursorPos = data->SelectionEnd = data->BufTextLen;
            data->SelectionStart = line.selected_ ? 0 : data->BufTextLen;
        }
        return 0;
    };
    if (!active_) {
        take_early_keys(gui);
        if (!ImGui::IsAnyMouseDown()) focus_next_field();
    }
    ImGui::PushID(this);
    ImGui::PushID(edition_);
    ImGui::SetNextItemWidth(width);
    if (ImGui::InputTextWithHint("##line", hint, text_.data(), text_.capacity() + 1,
                                 ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_CallbackAlways, attend,
                                 this)) {
        selected_ = false;
    }
    ImGui::PopID();
    ImGui::PopID();
    note_letters(text_);
    gui.name_item(name);
    active_ = ImGui::IsItemActive();
    if (active_) shortcut_ = 0;
    if (take_enter(gui)) entered_ = true;
    return !keys_are_queued() && std::exchange(entered_, false);
}

}  // namespace wavetank
