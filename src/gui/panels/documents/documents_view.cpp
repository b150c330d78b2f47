#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gui/panels/documents/documents.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"

namespace wavetank {
namespace {

constexpr float file_button_width = 60;
constexpr float file_menu_width = 310;

}  // namespace

void Documents::name_window() {
    const bool unsaved = host_->session().modified() || disk_ == Disk::gone;
    std::string name = fmt::format("{}{} - wavetank", unsaved ? "*" : "", title());
    if (name == window_title_) return;
    window_title_ = std::move(name);
    glfwSetWindowTitle(host_->handle(), window_title_.c_str());
}

void Documents::draw_menu(Sheet& sheet) {
    Gui& gui = sheet.gui;
    const float unit = gui.scale();
    const ImVec2 size{std::min(file_button_width * unit, sheet.area.width()), theme::tool_side * unit};
    if (!begin_dropdown(gui, "file", "File", size, {})) return;
    if (ImGui::IsWindowAppearing()) recent_shown_ = recent();
    const float width = file_menu_width * unit;
    const auto rows = [&](std::initializer_list<Action> actions) {
        for (const Action action : actions) {
            if (menu_row(gui, action, width)) sheet.commands.emplace_back(action);
        }
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 3 * unit));
    rows({Action::new_scene, Action::open, Action::gallery});
    ImGui::Separator();
    rows({Action::song, Action::microphone});
    ImGui::Separator();
    rows({Action::save, Action::save_as, Action::export_video, Action::export_field});
    ImGui::Separator();
    rows({Action::present, Action::quit});
    if (!recent_shown_.empty()) ImGui::Separator();
    for (std::size_t n = 0; n < recent_shown_.size(); ++n) {
        const std::filesystem::path& file = recent_shown_[n];
        const std::string folder =
            fitted(gui.font(Font::small), printable(file.parent_path().filename().string()), width / 3);
        const std::string name = fmt::format("{}  {}", icon::clock, printable(file.filename().string()));
        if (menu_row(gui, fmt::format("menu.recent{}", n), name, folder, width)) {
            sheet.commands.emplace_back([this, file] { open(file.string()); });
        }
        tooltip(gui, shown_path(file));
    }
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

void Documents::draw_title(Sheet& sheet) {
    Gui& gui = sheet.gui;
    const float unit = gui.scale();
    const float room = sheet.area.width() - (file_button_width + 2) * unit;
    if (room < theme::tool_side * unit) return;
    ImGui::SameLine(0, 2 * unit);
    const ImFont* font = gui.font(Font::strong);
    const std::string name = room > 80 * unit ? fitted(font, title(), room - 52 * unit) : "";
    const float width = std::min(text_size(font, name).x + 52 * unit, room);
    if (button(gui, "scene", "", {width, theme::tool_side * unit})) sheet.commands.emplace_back(Action::gallery);
    const bool unsaved = sheet.model.session->modified() || disk_ == Disk::gone;
    const Area area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    paint_text(list, font, {area.low.x + 16 * unit, area.center().y}, {0.5, 0.5}, theme::accent, icon::grid);
    paint_text(list, font, {area.low.x + 31 * unit, area.center().y}, {0, 0.5}, theme::text, name);
    if (unsaved) list.AddCircleFilled({area.high.x - 11 * unit, area.center().y}, 3.5F * unit, theme::warning);
    if (!ImGui::IsItemHovered()) return;
    const std::string place = origin_.file.empty() ? "" : shown_path(origin_.file) + "\n";
    tooltip(gui, "Browse the gallery (G)", place + (unsaved ? "The dot marks unsaved changes" : ""));
}

/// A new tank can be drawn in at once, and until then it can be swapped for one of another kind.
Area Documents::offer_kinds(Sheet& sheet, Area area) {
    if (sheet.model.session->edits() > 0) offering_kinds_ = false;
    if (!offering_kinds_ || sheet.model.presenting) return area;
    Question question{"new", "Which waves?", "Each comes at its own size, speed and pace."};
    for (std::size_t n = 0; n < wave_names.size(); ++n) {
        const DeferredCall choose = [this, n] { host_->open(blank_scene(static_cast<WaveType>(n))); };
        question.answers.push_back({std::string(wave_names.at(n)), capitalized(wave_names.at(n)), choose});
    }
    return ask_in_card(sheet, question, area);
}

void Documents::draw_notices(Sheet& sheet) {
    // Just above the hint, and far from the window's centre even when there are plots under the tank.
    Area area{sheet.area.low, {sheet.area.high.x, sheet.gui.size().y - 90 * sheet.gui.scale()}};
    area = offer_kinds(sheet, area);
    const std::string file = printable(origin_.file.filename().string());
    if (disk_ == Disk::changed) {
        const DeferredCall keep = [this] {
            origin_.digest = digest_of(origin_.file).value_or(0);
            host_->session().mark_unsaved();
            set_disk(Disk::same);
        };
        area = ask_in_card(sheet,
                           {"changed",
                            fmt::format("{} has changed on disk", file),
                            "Reloading replaces your unsaved edits. Undo brings them back.",
                            {{"reload", "Reload", [this] { reload(); }}, {"keep", "Keep mine", keep}}},
                           area);
    } else if (!disk_trouble_.empty()) {
        area = ask_in_card(sheet,
                           {"broken",
                            fmt::format("{} has changed, and cannot be reloaded", file),
                            disk_trouble_,
                            {{"close", "Dismiss", [this] { disk_trouble_.clear(); }}}},
                           area);
    }
    if (abandoned_.empty() || sheet.model.presenting) return;
    const KeptWork& work = abandoned_.front();
    const DeferredCall discard = [this] {
        if (abandoned_.empty()) return;
        abandoned_.front().discard();
        abandoned_.erase(abandoned_.begin());
    };
    const std::size_t more = abandoned_.size() - 1;
    ask_in_card(sheet,
                {"recovery",
                 fmt::format("“{}” was not saved", work.title().empty() ? "Untitled" : work.title()),
                 more > 0 ? fmt::format("Work from {}, and {} more", work.age(), more)
                          : fmt::format("Work from {}", work.age()),
                 {{"restore", "Restore", [this] { after_asking([this] { restore(); }); }},
                  {"discard", "Discard", discard},
                  {"later", "Later", [this] { abandoned_.clear(); }}}},
                area);
}

void Documents::draw_dialogs(Sheet& sheet) {
    frames_owed_ = std::max(frames_owed_ - 1, 0);
    if (sheet.model.presenting && !as_presented_ && !at_risk()) as_presented_ = sheet.model.session->document();
    if (!sheet.model.presenting && as_presented_) {
        as_presented_.reset();
        kept_edits_.reset();
    }
    if (!sheet.model.presenting) page_.reset();
    ask_in_dialog(sheet, question_);
    chooser_.draw(sheet.gui, sheet.commands);
    if (const auto chosen = gallery_.draw(sheet.gui, origin_.builtin)) {
        sheet.commands.emplace_back(
            [this, name = std::string(*chosen)] { after_asking([this, name] { open_builtin(name); }); });
    }
}

float Documents::room(Slot slot) const {
    const bool has_pages = !origin_.builtin.empty() || !origin_.path().empty();
    return slot == Slot::pages && has_pages ? page_buttons_width : 0;
}

void Documents::draw(Slot slot, Sheet& sheet) {
    if (slot == Slot::title) {
        draw_menu(sheet);
        draw_title(sheet);
    } else if (slot == Slot::captions) {
        draw_captions(sheet, title());
    } else if (slot == Slot::pages) {
        if (!page_) page_ = page_number(origin_);
        draw_page_buttons(sheet, *page_);
    } else if (slot == Slot::over_tank) {
        draw_notices(sheet);
    } else if (slot == Slot::dialogs) {
        draw_dialogs(sheet);
    }
}

}  // namespace wavetank
