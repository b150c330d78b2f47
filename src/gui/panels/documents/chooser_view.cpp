#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "gui/panels/documents/chooser.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace wavetank {
namespace {

constexpr float entry_height = 28;
constexpr float places_width = 160;
constexpr float answer_width = 96;
constexpr ImU32 list_background = IM_COL32(20, 22, 26, 255);

/// Paints an icon and a text over the last item.
void paint_entry(const Gui& gui, std::string_view glyph, ImU32 glyph_color, std::string_view text) {
    const float unit = gui.scale();
    const Area row{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImFont* font = gui.font(Font::text);
    paint_text(list, font, {row.low.x + 17 * unit, row.center().y}, {0.5, 0.5}, glyph_color, glyph);
    paint_text(list, font, {row.low.x + 34 * unit, row.center().y}, {0, 0.5}, theme::text,
               fitted(font, text, row.width() - 40 * unit));
}

std::string crumb_text(const std::filesystem::path& folder) {
    return printable((folder.has_relative_path() ? folder.filename() : folder).string());
}

}  // namespace

void Chooser::draw_trail(Gui& gui) {
    const float unit = gui.scale();
    const float height = entry_height * unit;
    const float new_width = saving() ? 112 * unit : 0;
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    if (button(gui, "chooser.up", icon::raise, {32 * unit, height}, {.fill = theme::raised})) {
        next_folder_ = folder_.parent_path();
    }
    tooltip(gui, "Up one folder");

    // As many of the folders that lead here as there is room for.
    std::vector<std::pair<std::filesystem::path, float>> crumbs;
    float room = ImGui::GetContentRegionAvail().x - new_width - 56 * unit;
    for (std::filesystem::path at = folder_;; at = at.parent_path()) {
        const float width = std::min(text_size(gui.font(Font::strong), crumb_text(at)).x + 14 * unit, 220 * unit);
        if (!crumbs.empty() && width > room) break;
        crumbs.emplace_back(at, std::min(width, room));
        room -= width + 12 * unit;
        if (!at.has_relative_path()) break;
    }
    std::ranges::reverse(crumbs);
    for (std::size_t n = 0; n < crumbs.size(); ++n) {
        const auto& [folder, width] = crumbs[n];
        ImGui::SameLine(0, (n == 0 ? theme::gap : 12) * unit);
        const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(-6 * unit, height / 2);
        if (n > 0)
            paint_text(*ImGui::GetWindowDrawList(), gui.font(Font::small), at, {0.5, 0.5}, theme::faint, icon::right);
        const ButtonLook look = folder == folder_ ? ButtonLook{.font = Font::strong} : ButtonLook{.text = theme::muted};
        if (button(gui, fmt::format("chooser.trail{}", n), crumb_text(folder), {width, height}, look)) {
            next_folder_ = folder;
        }
    }
    if (!saving()) return;
    ImGui::SameLine(right - new_width);
    if (button(gui, "chooser.new_folder", fmt::format("{}  New folder", icon::plus), {new_width, height},
               {.fill = theme::raised, .font = Font::small})) {
        keep_name();
        naming_folder_ = true;
        to_replace_.clear();
        complaint_.clear();
        name_.offer("");
    }
}

void Chooser::draw_places(Gui& gui, ImVec2 size) {
    ImGui::BeginChild("places", size);
    for (std::size_t n = 0; n < places_.size(); ++n) {
        const ChooserPlace& place = places_[n];
        const bool here = place.folder == folder_;
        if (button(gui, fmt::format("chooser.place{}", n), "",
                   {ImGui::GetContentRegionAvail().x, entry_height * gui.scale()},
                   {.fill = here ? theme::raised : 0})) {
            next_folder_ = place.folder;
        }
        paint_entry(gui, place.icon, here ? theme::accent : theme::muted, place.label);
        if (ImGui::IsItemHovered()) tooltip(gui, shown_path(place.folder));
    }
    ImGui::EndChild();
}

void Chooser::draw_entry(Gui& gui, std::size_t entry, Commands& commands) {
    const auto& [name, folder] = listing_.entries[entry];
    const ImVec2 size{ImGui::GetContentRegionAvail().x, std::round(entry_height * gui.scale())};
    button(gui, "chooser.entry." + name, "", size, {.fill = selected_ == entry ? theme::pressed : 0});
    paint_entry(gui, folder ? icon::folder : icon::file, folder ? theme::accent : theme::muted, printable(name));
    if (!ImGui::IsItemClicked()) return;
    select(entry);
    if (std::exchange(pressed_, entry) == entry && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) submit(commands);
}

void Chooser::draw_entries(Gui& gui, ImVec2 size, Commands& commands) {
    const float unit = gui.scale();
    const float height = std::round(entry_height * unit);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 inset = ImVec2(4, 4) * unit;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + size, list_background, theme::rounding * unit);
    if (listing_.entries.empty() && listing_.problem.empty()) {
        paint_text(list, gui.font(Font::text), corner + size * 0.5F, {0.5, 0.5}, theme::faint,
                   all_files_ ? "This folder is empty" : "No files of this kind here");
    }
    ImGui::SetCursorScreenPos(corner + inset);
    ImGui::BeginChild("entries", size - inset * 2);
    if (const auto entry = std::exchange(scroll_to_, {})) {
        const float top = static_cast<float>(*entry) * height;
        ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), top + height - ImGui::GetWindowHeight()), top));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listing_.entries.size()), height);
    while (clipper.Step()) {
        for (int n = clipper.DisplayStart; n < clipper.DisplayEnd; ++n) {
            draw_entry(gui, static_cast<std::size_t>(n), commands);
        }
    }
    ImGui::EndChild();
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy(size);
}

/// A button "chooser.format.<extension>" for each kind of file, which ends the name so.
void Chooser::draw_formats(Gui& gui, ImVec2 size) {
    const std::vector<std::string>& extensions = request_.extensions;
    const std::string typed = lower_extension(name_.text());
    const bool known = std::ranges::count(extensions, typed) > 0;
    for (const std::string& extension : extensions) {
        const bool chosen = extension == (known ? typed : extensions.front());
        ImGui::SameLine(0, theme::gap * gui.scale());
        const ButtonLook look{.text = chosen ? theme::accent : theme::muted, .fill = theme::raised};
        if (!button(gui, "chooser.format" + extension, extension, size, look)) continue;
        name_.offer(name_.text().substr(0, name_.text().size() - (known ? typed.size() : 0)) + extension);
        to_replace_.clear();
        complaint_.clear();
    }
}

void Chooser::draw_footer(Gui& gui, Commands& commands) {
    const float unit = gui.scale();
    const float gap = theme::gap * unit;
    const float width = ImGui::GetContentRegionAvail().x;
    const bool filters = !request_.extensions.empty() && !saving();
    const ImVec2 answer{answer_width * unit, 30 * unit};
    const bool formats = saving() && !naming_folder_ && request_.extensions.size() > 1;
    const ImVec2 format{48 * unit, answer.y};
    const float beside = formats ? static_cast<float>(request_.extensions.size()) * (format.x + gap) : 0;
    const std::string before = name_.text();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(gap, (answer.y - ImGui::GetFontSize()) / 2));
    bool accepted = name_.draw(gui, "chooser.name", width - (filters ? answer.x + gap : beside),
                               naming_folder_ ? "The new folder's name" : "Type a name, or paste a path");
    ImGui::PopStyleVar();
    if (name_.text() != before) {
        to_replace_.clear();
        complaint_.clear();
        const std::string start = lower(name_.text());
        const auto found = std::ranges::find_if(
            listing_.entries, [&](const FolderListing::Entry& entry) { return lower(entry.name).starts_with(start); });
        if (found != listing_.entries.end()) scroll_to_ = found - listing_.entries.begin();
    }
    if (formats) draw_formats(gui, format);
    if (filters) {
        ImGui::SameLine(0, gap);
        if (button(gui, "chooser.all", "All files", answer,
                   {.text = all_files_ ? theme::accent : theme::muted, .fill = theme::raised})) {
            all_files_ = !all_files_;
            next_folder_ = folder_;
        }
    }

    ImGui::Dummy({0, 2 * unit});
    std::string note = complaint_.empty() ? listing_.problem : complaint_;
    std::string_view verb = saving() ? "Save" : "Open";
    if (naming_folder_) verb = "Create";
    const float room = width - 2 * (answer.x + gap);
    const ImFont* font = gui.font(Font::small);
    if (!to_replace_.empty()) {
        note = fitted(font, printable(to_replace_.filename().string()), room - 190 * unit) +
               " exists already. Replace it?";
        verb = "Replace";
    }
    paint_text(*ImGui::GetWindowDrawList(), font, ImGui::GetCursorScreenPos() + ImVec2(0, answer.y / 2), {0, 0.5},
               theme::warning, fitted(font, note, room));
    ImGui::Dummy({std::max(room, 1.0F), answer.y});
    if (!note.empty()) gui.name_item("chooser.note");
    ImGui::SameLine(0, gap);
    if (button(gui, "chooser.cancel", "Cancel", answer, {.fill = theme::raised})) open_ = false;
    ImGui::SameLine(0, gap);
    const ButtonLook look{
        .text = to_replace_.empty() ? theme::accent : theme::warning, .fill = theme::raised, .font = Font::strong};
    if (button(gui, "chooser.accept", verb, answer, look)) accepted = true;
    if (accepted) submit(commands);
}

void Chooser::draw(Gui& gui, Commands& commands) {
    const float unit = gui.scale();
    const bool aside = naming_folder_ || !to_replace_.empty();
    if (open_ && aside && gui.take_tap(GLFW_KEY_ESCAPE)) {
        name_.offer(naming_folder_ ? kept_name_ : name_.text());
        naming_folder_ = false;
        to_replace_.clear();
    }
    if (!open_) request_.chosen = nullptr;  // it may hold a whole field, or a picture of the tank
    if (!begin_dialog(gui, "chooser", open_, ImVec2(760, 520) * unit)) return;
    take_keys(gui);
    paragraph(gui.font(Font::strong), theme::text, request_.title);
    ImGui::Dummy({0, 2 * unit});
    draw_trail(gui);
    ImGui::Dummy({0, 0});

    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float height = std::max(room.y - 86 * unit, entry_height * unit);
    const float side = room.x > 3 * places_width * unit ? places_width * unit : 0;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
    if (side > 0) {
        draw_places(gui, {side - theme::gap * unit, height});
        ImGui::SameLine(0, theme::gap * unit);
    }
    draw_entries(gui, {std::max(room.x - side, 16 * unit), height}, commands);
    ImGui::PopStyleVar();
    ImGui::Dummy({0, 6 * unit});
    draw_footer(gui, commands);
    if (next_folder_) {
        keep_name();
        look_at(*next_folder_);
    }
    // Whatever was chosen may open a dialog of its own.
    if (!open_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace wavetank
