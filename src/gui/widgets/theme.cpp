#include "gui/widgets/theme.hpp"

#include <initializer_list>

namespace wavetank::theme {

ImGuiStyle style(float scale) {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {12, 10};
    style.FramePadding = {gap, 4};
    style.ItemSpacing = {gap, 5};
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = rounding;
    style.PopupRounding = gap;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);
    style.WindowMinSize = {1, 1};

    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(text, {ImGuiCol_Text});
    paint(muted, {ImGuiCol_TextDisabled});
    paint(surface, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(raised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header});
    paint(hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    paint(pressed, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_Border,
                    ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(line, {ImGuiCol_Separator});
    paint(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_NavHighlight});
    paint((accent & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 90), {ImGuiCol_TextSelectedBg});
    paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg});
    style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.55F};
    return style;
}

}  // namespace wavetank::theme
