#pragma once

#include <imgui.h>

namespace wavetank {

/// Makes an ImGui context the current one until the end of the scope.
class ContextScope {
public:
    explicit ContextScope(ImGuiContext* context) { ImGui::SetCurrentContext(context); }
    ContextScope(const ContextScope&) = delete;
    ContextScope& operator=(const ContextScope&) = delete;
    ~ContextScope() { ImGui::SetCurrentContext(outer_); }

private:
    ImGuiContext* outer_ = ImGui::GetCurrentContext();
};

}  // namespace wavetank
