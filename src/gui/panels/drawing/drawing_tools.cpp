#include "gui/panels/drawing/drawing_tools.hpp"

#include <GLFW/glfw3.h>

#include <utility>

#include "gui/panels/drawing/guides.hpp"
#include "gui/panels/drawing/toolbox.hpp"
#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

std::optional<Pointer> DrawingTools::pointer_at(Area tank, ImVec2 place, bool shift, bool control) const {
    const Projection projection(tank, host_->session().scene());
    const std::optional<Vec2> point = projection.under(place);
    if (!point) return std::nullopt;
    return Pointer{*point, reach_in(host_->gui(), projection), shift, control};
}

void DrawingTools::key(int code, bool shift, Area tank) {
    if (code == GLFW_KEY_ESCAPE) return editor_->escape();
    if (code == GLFW_KEY_ENTER || code == GLFW_KEY_KP_ENTER) return editor_->finish();
    for (const ToolInfo& info : all_tools()) {
        if (info.key != 0 && info.key == code) return editor_->choose(info.tool);
    }
    if (code < GLFW_KEY_RIGHT || code > GLFW_KEY_UP || editor_->dragging()) return;
    constexpr std::array<Vec2, 4> arrows{{{1, 0}, {-1, 0}, {0, -1}, {0, 1}}};
    const double reach = reach_in(host_->gui(), Projection(tank, host_->session().scene()));
    editor_->nudge(arrows.at(code - GLFW_KEY_RIGHT) * round_number(reach * (shift ? 1.2 : 0.12)));
}

void DrawingTools::started(bool another_scene) {
    if (!another_scene) return;
    const bool snapping = !editor_ || editor_->snapping;
    editor_.emplace(host_->session());
    editor_->snapping = snapping;
    inspector_ = {};
}

void DrawingTools::copy() {
    if (editor_->selection().empty()) return;
    glfwSetClipboardString(host_->handle(), items_text(host_->session().scene(), editor_->selection()).c_str());
}

void DrawingTools::paste() {
    const char* clipboard = glfwGetClipboardString(host_->handle());
    const std::string text = to_utf8(clipboard != nullptr ? clipboard : "");
    if (trim(text).empty())
        throw InputError("there is no text to paste; to use a drawing, save it as a PNG and open that");
    if (auto items = items_in_text(text, host_->session().scene())) return editor_->insert(std::move(*items));
    links_.open_text(text);
}

bool DrawingTools::act(Action action) {
    Session& session = host_->session();
    // Nothing may come between a gesture and its one step of undo.
    const bool free = !editor_->dragging();
    switch (action) {
        case Action::undo:
            if (free && !editor_->corners().empty()) {
                editor_->remove();
            } else if (free) {
                session.undo();
            }
            break;
        case Action::redo:
            if (free) session.redo();
            break;
        case Action::copy: copy(); break;
        case Action::cut: copy(); [[fallthrough]];
        case Action::remove: editor_->remove(); break;
        case Action::paste: paste(); break;
        case Action::duplicate: editor_->insert(find_items(session.scene(), editor_->selection())); break;
        case Action::select_all: editor_->select(all_ids(session.scene())); break;
        case Action::bring_forward:
        case Action::send_backward: editor_->reorder(action == Action::bring_forward); break;
        default: return false;
    }
    return true;
}

void DrawingTools::update(double /*seconds*/) {
    editor_->settle();
    if (editor_->dragging()) return;
    const Tool tool = editor_->tool();
    const Tool before = std::exchange(last_tool_, tool);
    const bool selected = editor_->selection() != std::exchange(shown_, editor_->selection()) && !shown_.empty();
    if (selected || (tool != before && tool != Tool::poke && tool != Tool::boat)) links_.show_tab();
    if (selected && (before == Tool::label || before == Tool::text)) inspector_.type_into("text");
}

float DrawingTools::room(Slot slot) const {
    return slot == Slot::tools ? toolbox_width(host_->gui()) : 0;
}

void DrawingTools::draw(Slot slot, Sheet& sheet) {
    if (slot == Slot::tools) draw_toolbox(sheet, *host_, *editor_);
    if (slot == Slot::edit_tab) inspector_.draw(sheet, *host_, *editor_);
    if (slot != Slot::over_tank) return;
    if (!sheet.model.presenting) return draw_guides(sheet, *editor_);
    if (editor_->tool() != Tool::poke) sheet.commands.emplace_back([this] { editor_->choose(Tool::poke); });
}

}  // namespace wavetank
