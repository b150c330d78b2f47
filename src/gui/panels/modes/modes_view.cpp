#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "gui/panels/measuring/chart.hpp"
#include "gui/panels/measuring/tab_rows.hpp"
#include "gui/panels/modes/modes_panel.hpp"
#include "gui/panels/setting_rows.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"

namespace wavetank {
namespace {

constexpr std::size_t tiles_in_row = 4;

ButtonLook switch_look(bool on) {
    return {.text = on ? theme::accent : theme::text, .fill = on ? theme::pressed : theme::raised};
}

bool is_degenerate(const Mode& mode) {
    return mode.degeneracy > 1;
}

/// Empty for a mode that has its frequency to itself.
std::string degeneracy_name(const Mode& mode) {
    if (mode.degeneracy == 1) return {};
    return mode.degeneracy == 2 ? "Degenerate pair" : fmt::format("{} degenerate modes", mode.degeneracy);
}

std::string q_label(const Mode& mode) {
    if (!mode.q) return {};
    return *mode.q < 9.95 ? fmt::format("Q {:.1f}", *mode.q) : fmt::format("Q {:.0f}", *mode.q);
}

std::string mode_help(const Mode& mode) {
    std::string help = fmt::format("{:.5g} Hz. Click to see it swing.", mode.frequency);
    if (mode.degeneracy > 1)
        help +=
            fmt::format(" Degenerate: {} shapes share this frequency, and so does any blend of them.", mode.degeneracy);
    if (mode.q)
        help += fmt::format(" It falls to half its height in {} swings.", format_number(*mode.q * std::log(2) / pi));
    return help;
}

std::string change_label(double change) {
    if (std::isnan(change)) return "not found";
    const std::string percent = format_to_within(100 * change, std::abs(change) < 1e-3 ? 0.001 : 0.01);
    return fmt::format("{}{} %", change >= 5e-6 ? "+" : "", percent);
}

std::string changes_in_words(std::span<const double> changes) {
    double most = NAN;
    for (const double change : changes) most = std::fmax(most, std::abs(change));
    if (std::isnan(most)) return "With cells of half the size, none of these shapes was found again.";
    return fmt::format("They change by up to {} % with cells of half the size.", format_round(100 * most));
}

/// `change` is that on a finer grid, if it is known. Returns whether it was clicked.
bool draw_mode_tile(Gui& gui, std::size_t number, const Mode& mode, const gl::Texture& picture, ImVec2 size,
                    bool chosen, const std::string& change) {
    const float unit = gui.scale();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const bool clicked =
        button(gui, fmt::format("modes.{}", number + 1), "", size, {.fill = chosen ? theme::pressed : theme::raised});
    tooltip(gui, mode_help(mode));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float inset = std::round(4 * unit);
    list.AddImage(texture_id(picture.id()), at + ImVec2(inset, inset), at + ImVec2(size.x - inset, size.x - inset),
                  {0, 1}, {1, 0}, ImGui::GetColorU32(IM_COL32_WHITE));
    if (chosen) list.AddRect(at, at + size, theme::accent, theme::rounding * unit, 0, 1.5F * unit);
    const ImFont* font = gui.font(Font::small);
    const auto write = [&](float line, ImU32 color, std::string_view text) {
        paint_text(list, font, at + ImVec2(size.x / 2, size.x + line * unit), {0.5, 0.5}, ImGui::GetColorU32(color),
                   fitted(font, text, size.x));
    };
    write(6, theme::text, format_quantity(mode.frequency, "Hz"));
    const float second_line = change.empty() ? 20 : 34;
    write(20, theme::accent, change);
    if (mode.degeneracy > 1)
        write(second_line, theme::muted, mode.degeneracy == 2 ? "pair" : fmt::format("1 of {}", mode.degeneracy));
    write(size.y / unit - size.x / unit - 10, theme::muted, q_label(mode));
    return clicked;
}

const Source* first_tuned_source(const Scene& scene) {
    const auto source = std::ranges::find_if(
        scene.sources, [](const Source& each) { return each.has_frequency() && each.name != driver_name; });
    return source != scene.sources.end() ? &*source : nullptr;
}

/// Whether all that is drawn is one solid shape, which has no inside to ring.
bool is_one_solid(const Scene& scene) {
    if (scene.objects.size() != 1) return false;
    const Object& object = scene.objects.front();
    constexpr std::array closed{Shape::circle, Shape::ellipse, Shape::rectangle, Shape::polygon};
    const bool reflects = object.material == Material::fixed || object.material == Material::free;
    return reflects && !object.invert && !object.outline && !object.moves() &&
           std::ranges::count(closed, object.shape) > 0;
}

}  // namespace

void ModesPanel::draw_check(Sheet& sheet) {
    if (check_.running()) {
        if (progress_row(sheet.gui, "modes", checking_text, check_.progress()))
            sheet.commands.emplace_back([this] { cancel(); });
    } else if (!changes().empty()) {
        paragraph(sheet.gui.font(Font::small), theme::text, changes_in_words(changes()));
    } else if (!searching() && !stale_ && !listing_->modes.list.empty() && finer_grid_button(sheet.gui, "modes")) {
        sheet.commands.emplace_back([this] { check(); });
    }
}

void ModesPanel::draw_choices(Sheet& sheet) {
    const auto ask = [&](const ModeRequest& request) {
        sheet.commands.emplace_back([this, request] { search(request); });
    };
    ModeRequest request = request_;
    if (const Source* source = first_tuned_source(sheet.model.session->scene())) {
        const double target = request_.target > 0 ? request_.target : source->frequency;
        const std::string label = fmt::format("Near {}", format_quantity(target, "Hz"));
        const std::array<Segment, 2> choices{{{"lowest", "Lowest"}, {"near", label, "The source's frequency"}}};
        const std::size_t now = request_.target > 0 ? 1 : 0;
        if (const auto picked = segments(sheet.gui, "modes.which", choices, now, row_button_size(sheet.gui)))
            ask({.count = batch, .target = *picked == 1 ? target : 0, .outside = request_.outside});
    }
    const bool more = std::ssize(listing_->modes.list) >= request_.count && request_.count + batch <= most_modes;
    const bool outside = listing_->modes.outside_left_out || request_.outside;
    const ImVec2 size = row_button_size(sheet.gui, 1 + static_cast<int>(more) + static_cast<int>(outside));
    if (more) {
        request.count += batch;
        if (button(sheet.gui, "modes.more", "More", size, {.fill = theme::raised})) ask(request);
        ImGui::SameLine();
    }
    if (outside) {
        if (button(sheet.gui, "modes.outside", "Outside too", size, switch_look(request_.outside)))
            ask({.count = request_.count, .target = request_.target, .outside = !request_.outside});
        tooltip(sheet.gui, "Also lists the modes of what lies round the closed shapes");
        ImGui::SameLine();
    }
    if (button(sheet.gui, "modes.close", "Close", size, {.fill = theme::raised}))
        sheet.commands.emplace_back([this] { close(); });
}

void ModesPanel::draw_buttons(Sheet& sheet) {
    Gui& gui = sheet.gui;
    const ImVec2 size = row_button_size(gui, 3);
    if (button(gui, "modes.hear", fmt::format("{}  Hear", icon::sound), size, switch_look(player_.has_value())))
        sheet.commands.emplace_back([this] { toggle_sound(); });
    tooltip(gui, "Plays the note of each mode that you click");
    ImGui::SameLine();
    const bool driving = showing_ == Showing::drive && chosen_;
    if (button(gui, "modes.drive", "Drive", size, switch_look(driving))) {
        sheet.commands.emplace_back([this, driving] {
            if (driving || !chosen_) swing(chosen_.value_or(0));
            if (!driving) drive();
        });
    }
    tooltip(gui, "Puts a source where the mode swings most, at its frequency, and starts from calm");
    ImGui::SameLine();
    if (button(gui, "modes.sand", "Sand", size, switch_look(sand_.has_value())))
        sheet.commands.emplace_back([this] { toggle_sand(); });
    tooltip(gui, "Sprinkles sand, which is shaken off wherever the surface moves, and gathers on the nodal lines");
}

void ModesPanel::draw_tiles(Sheet& sheet) {
    const std::vector<Mode>& list = listing_->modes.list;
    const float unit = sheet.gui.scale();
    const float gap = std::round(4 * unit);
    const float side = std::floor((ImGui::GetContentRegionAvail().x + gap) / tiles_in_row) - gap;
    const bool paired = std::ranges::any_of(list, is_degenerate);
    const bool lossy = std::ranges::any_of(list, [](const Mode& mode) { return mode.q.has_value(); });
    const bool checked = !changes().empty();
    const auto lines = static_cast<float>(std::ranges::count(std::array{paired, lossy, checked}, true));
    const ImVec2 size{side, side + std::round((16 + 14 * lines) * unit)};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(gap, gap));
    for (std::size_t n = 0; n < list.size(); ++n) {
        if (n % tiles_in_row != 0) ImGui::SameLine();
        const std::string change = checked ? change_label(changes()[n]) : "";
        if (draw_mode_tile(sheet.gui, n, list[n], listing_->pictures[n], size, chosen_ == n, change))
            sheet.commands.emplace_back([this, n] { swing(n); });
    }
    ImGui::PopStyleVar();
}

void ModesPanel::draw_remarks(const Sheet& sheet) const {
    if (const Mode* mode = chosen()) {
        const std::string partners = degeneracy_name(*mode);
        if (!partners.empty()) remark(sheet, fmt::format("{}: different shapes with one frequency.", partners));
        if (player_ && listing_->octaves != 0) {
            const char* words =
                listing_->octaves > 0 ? "Heard {} octaves higher, at {}." : "Heard {} octaves lower, at {}.";
            remark(sheet, fmt::format(fmt::runtime(words), std::abs(listing_->octaves),
                                      format_quantity(pitch_of(*mode), "Hz")));
        }
    }
    if (!chosen_ && std::ranges::any_of(listing_->modes.list, is_degenerate))
        remark(sheet, "Click one to see it swing. Modes that share a frequency are degenerate.");
    if (showing_ != Showing::nothing) remark(sheet, "One mode is on show. Restart brings back the scene's own waves.");
    for (const std::string& warning : listing_->modes.warnings) caution(sheet, capitalized(warning) + ".");
}

void ModesPanel::draw_tab(Sheet& sheet) {
    heading(sheet.gui, "Modes");
    if (std::exchange(just_listed_, false)) ImGui::SetScrollY(0);
    if (job_.running()) {
        if (progress_row(sheet.gui, "modes", "Finding the modes…", job_.progress()))
            sheet.commands.emplace_back([this] { cancel(); });
    } else if (!listing_ || stale_) {
        const char* label = stale_ ? "The tank has changed: find them again" : "Find the modes";
        if (wide_button(sheet.gui, "modes.find", label)) sheet.commands.emplace_back([this] { search(request_); });
        tooltip(sheet.gui, "Lists the shapes in which what you have drawn swings by itself, with their frequencies");
    } else if (!listing_->modes.list.empty()) {
        draw_buttons(sheet);
    }
    if (const Scene& scene = sheet.model.session->scene(); is_one_solid(scene)) {
        const char* label = scene.tank.wave == WaveType::membrane ? "Make it a drum, and find its modes"
                                                                  : "Find the modes inside the shape";
        if (wide_button(sheet.gui, "modes.inside", label)) sheet.commands.emplace_back([this] { search_inside(); });
        tooltip(sheet.gui, "The shape is solid. This turns it inside out, so that the waves are within it.");
    }
    if (!listing_) return;
    ImGui::BeginDisabled(stale_);
    draw_tiles(sheet);
    ImGui::EndDisabled();
    draw_choices(sheet);
    draw_check(sheet);
    draw_remarks(sheet);
}

void ModesPanel::draw(Slot slot, Sheet& sheet) {
    if (slot == Slot::measure_tab && !listing_) draw_tab(sheet);
    if (slot == Slot::over_tank && sand_)
        sand_picture_.draw(*sand_, sheet.gui, sheet.area, sheet.model.session->scene(),
                           sheet.model.session->simulation().problem());
}

void ModesPanel::draw_in_picture(const Gui& gui, const Scene& scene) {
    if (sand_) sand_picture_.draw(*sand_, gui, {{}, gui.size()}, scene, host_->session().simulation().problem());
}

}  // namespace wavetank
