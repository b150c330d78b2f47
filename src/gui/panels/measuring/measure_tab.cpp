#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "gui/panels/measuring/measuring_tools.hpp"
#include "gui/panels/measuring/tab_rows.hpp"
#include "gui/panels/setting_rows.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/reference.hpp"
#include "scene/row.hpp"
#include "scene/theory.hpp"
#include "session/interference.hpp"

namespace wavetank {
namespace {

bool icon_row(Sheet& sheet, std::string_view name, std::string_view symbol, std::string_view text) {
    return wide_button(sheet.gui, name, fmt::format("{}  {}", symbol, text));
}

void action_row(Sheet& sheet, std::string_view name, Action action, std::string_view text, std::string_view help) {
    if (icon_row(sheet, name, info_of(action).icon, text)) sheet.commands.emplace_back(action);
    tooltip(sheet.gui, help, info_of(action).shortcut);
}

void draw_reference_row(Sheet& sheet) {
    const Scene& scene = sheet.model.session->scene();
    const float unit = sheet.gui.scale();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x - 110 * unit, ImGui::GetFrameHeight()};
    paint_text(*ImGui::GetWindowDrawList(), sheet.gui.font(Font::text), {at.x, at.y + size.y / 2}, {0, 0.5},
               theme::muted, "Reference");
    ImGui::SetCursorScreenPos({at.x + 110 * unit, at.y});
    if (!begin_dropdown(sheet.gui, "view.reference", reference_source(scene)->name, size, {.fill = theme::raised}))
        return;
    for (const Source& source : scene.sources) {
        if (!source.has_signal()) continue;
        const std::string frequency = format_quantity(source.frequency, "Hz");
        if (menu_row(sheet.gui, "view.reference." + source.name, source.name, frequency, 220 * unit)) {
            sheet.commands.emplace_back(SetSetting{"view.reference", Value::of(source.name)});
        }
    }
    ImGui::EndPopup();
}

void draw_display_rows(Sheet& sheet) {
    const Scene& scene = sheet.model.session->scene();
    setting_row(sheet, "view.display");
    const bool tuned = scene.view.display == Display::amplitude || scene.view.display == Display::phase;
    const auto references = std::ranges::count_if(scene.sources, &Source::has_signal);
    if (tuned && references > 1) draw_reference_row(sheet);
    setting_row(sheet, "view.range");
    if (scene.view.nodal_lines || has_nodal_lines(scene)) setting_row(sheet, "view.nodal_lines");
    if (tuned && references == 0)
        remark(sheet, "Amplitude and phase are taken at a source's frequency, and no source has one.");
}

void draw_comparisons(Sheet& sheet, const Findings& findings) {
    ImFont* font = sheet.gui.font(Font::small);
    if (!findings.complaint.empty())
        paragraph(font, theme::warning, fmt::format("Cannot predict: {}", findings.complaint));
    if (findings.comparisons.empty()) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float width = ImGui::GetContentRegionAvail().x;
    const float height = 19 * sheet.gui.scale();
    const ImVec2 start = ImGui::GetCursorScreenPos();
    ImVec2 at = start + ImVec2(0, height / 2);
    const bool several = findings.comparisons.front().subject != findings.comparisons.back().subject;
    const auto write_row = [&](std::string_view subject, std::array<std::string_view, 3> cells, ImU32 color) {
        paint_text(list, font, at, {0, 0.5}, theme::muted, fitted(font, subject, 0.2F * width));
        constexpr std::array ends{0.46F, 0.74F, 1.0F};
        for (std::size_t n = 0; n < cells.size(); ++n)
            paint_text(list, font, at + ImVec2(ends.at(n) * width, 0), {1, 0.5}, color, cells.at(n));
        at.y += height;
    };
    write_row("Peak", {"Theory", "Measured", "Difference"}, theme::muted);
    int number = 0;
    for (const Comparison& row : findings.comparisons) {
        write_row(several ? row.subject : std::to_string(++number), {row.predicted, row.measured, row.difference},
                  theme::text);
    }
    ImGui::Dummy({width, at.y - start.y - height / 2});
    sheet.gui.name_item("comparisons");
}

/// In full, since a narrow plot may have no room to label them all.
void draw_peak_lists(Sheet& sheet, const Findings& findings) {
    constexpr std::size_t most_listed = 40;
    for (const Caption& caption : findings.captions) {
        if (caption.peaks.size() < 2) continue;
        const PrefixedUnit unit = prefixed_unit(caption.peaks.front().place, "Hz");
        std::string list;
        for (const Peak& peak : std::span(caption.peaks).first(std::min(caption.peaks.size(), most_listed)))
            list += fmt::format("{}{}", list.empty() ? "" : ", ", format_number(peak.place / unit.size));
        if (caption.peaks.size() > most_listed) list += ", …";
        remark(sheet, fmt::format("Peaks at {}, in {}: {}", caption.name, unit.name, list));
    }
}

/// Paints what a probe reads, or what is wrong with it, up to `right`. Returns the width.
float paint_probe_reading(const Gui& gui, ImVec2 right, const std::vector<Caption>& captions,
                          const std::string& probe) {
    const auto caption = std::ranges::find(captions, probe, &Caption::name);
    if (caption == captions.end()) return 0;
    const bool warns = !caption->warning.empty();
    return paint_text(*ImGui::GetWindowDrawList(), gui.font(Font::small), right, {1, 0.5},
                      warns ? theme::danger : theme::text, warns ? caption->warning : caption->reading);
}

}  // namespace

void MeasuringTools::draw_screen_rows(Sheet& sheet) {
    const Scene& scene = sheet.model.session->scene();
    const std::size_t number = plots_.screen().value_or(0);
    if (number >= scene.screens.size()) return;
    const Screen& screen = scene.screens[number];
    std::optional<std::string> proposal = slits_prediction(scene, screen);
    if (!proposal) proposal = sources_prediction(scene);
    const bool bare = screen.predicted_intensity.empty() && screen.predicted_peaks.empty();
    const bool broken = plots_.screen() && !plots_.findings().complaint.empty();
    const bool compared = broken || !plots_.findings().comparisons.empty();
    if (!bare && !compared && live() && plots_.screen()) return;
    heading(sheet.gui, screen.name);
    if (proposal && (bare || broken)) {
        if (icon_row(sheet, "theory.slits", icon::plus, "Compare with theory")) {
            sheet.commands.emplace_back([this, number, formula = *proposal] {
                Scene next = host_->session().scene();
                if (number >= next.screens.size()) return;
                next.screens[number].predicted_intensity = formula;
                next.screens[number].predicted_peaks.clear();
                next.screens[number].fit_height = true;
                host_->session().edit(std::move(next));
                show({number});
            });
        }
        tooltip(sheet.gui,
                "Draws the textbook's pattern for these slits or sources beside the measured one. It follows as you "
                "change them.");
    } else if (bare) {
        remark(sheet,
               "Select the screen to give it a prediction. Behind slits, or for a pair or row of sources, one is "
               "offered here.");
    }
    if (!plots_shown_) return;
    if (live() && plots_.screen()) {
        draw_comparisons(sheet, plots_.findings());
    } else if (icon_row(sheet, "plots.screen", icon::chart, "Plot the screen")) {
        sheet.commands.emplace_back([this, number] { show({number}); });
    }
}

void MeasuringTools::draw_listen_button(Sheet& sheet, const Probe& probe, ImVec2 size) {
    const bool heard = listener_ && listener_->probe() == probe.name;
    const ButtonLook look{.text = heard ? theme::accent : theme::muted,
                          .fill = heard ? theme::pressed : theme::raised,
                          .font = Font::small};
    if (button(sheet.gui, "listen." + probe.name, fmt::format("{}  Listen", icon::sound), size, look)) {
        sheet.commands.emplace_back([this, name = probe.name] { listen(name); });
    }
    tooltip(sheet.gui, "Plays the peaks of its spectrum, shifted by whole octaves to where they can be heard");
    if (!heard || listener_->octaves() == 0) return;
    remark(sheet, fmt::format("Heard at {:g} times its frequency.", std::ldexp(1.0, listener_->octaves())));
}

void MeasuringTools::draw_probe_row(Sheet& sheet, const Probe& probe) {
    const float unit = sheet.gui.scale();
    const ImVec2 size{84 * unit, ImGui::GetFrameHeight()};
    const float width = ImGui::GetContentRegionAvail().x;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const std::optional<std::size_t> color = plots_.color_of(probe.name);
    const bool on_points = plots_.on_points() && shown_transmission() == nullptr;
    if (toggle(sheet.gui, "plots.probe." + probe.name, color && on_points)) {
        sheet.commands.emplace_back([this, on_points, name = probe.name] {
            if (on_points || !plots_.color_of(name)) plots_.toggle(name);
            if (!on_points) show({});
        });
    }
    tooltip(sheet.gui, "Plot this probe", fmt::format("Up to {} at a time", curve_colors));
    const ImFont* font = sheet.gui.font(Font::text);
    float end = width - size.x - theme::gap * unit;
    if (live() && on_points)
        end -= paint_probe_reading(sheet.gui, at + ImVec2(end, size.y / 2), plots_.findings().captions, probe.name);
    paint_text(*ImGui::GetWindowDrawList(), font, at + ImVec2(42 * unit, size.y / 2), {0, 0.5},
               color ? curve_color({*color}) : theme::muted, fitted(font, probe.name, end - 46 * unit));
    if (sheet.model.session->scene().tank.is_light()) return;
    ImGui::SameLine(0, width - size.x - 32 * unit);
    draw_listen_button(sheet, probe, size);
}

void MeasuringTools::draw_probe_rows(Sheet& sheet) {
    const Scene& scene = sheet.model.session->scene();
    const auto listed = [&](const Probe& probe) {
        return !probe.is_array() || !live() || plots_.instrument().array != probe.name;
    };
    if (std::ranges::none_of(scene.probes, listed)) return;
    heading(sheet.gui, "Probes");
    if (live() && plots_.on_points()) draw_comparisons(sheet, plots_.findings());
    for (const Probe& probe : scene.probes) {
        if (!probe.is_array()) {
            draw_probe_row(sheet, probe);
        } else if (listed(probe) &&
                   icon_row(sheet, "plots.array." + probe.name, icon::chart, fmt::format("Plot “{}”", probe.name))) {
            sheet.commands.emplace_back([this, name = probe.name] { show({.array = name}); });
        }
    }
    if (live()) draw_peak_lists(sheet, plots_.findings());
}

void MeasuringTools::draw_tab(Sheet& sheet) {
    // While it is open it has the top, where the rows that come and go with the wave do not move it about.
    if (responses_.is_open()) responses_.draw_tab(sheet);
    heading(sheet.gui, "Field");
    draw_display_rows(sheet);
    action_row(sheet, "steady", Action::steady, skip_ ? "Stop skipping" : "Skip to steady state",
               "Runs as fast as it can until the pattern stops changing");
    action_row(sheet, "export.field", Action::export_field, info_of(Action::export_field).label,
               "Saves what is shown as a NumPy array, a value for each cell");
    heading(sheet.gui, "Stopwatch");
    draw_timer(sheet, "stopwatch");
    if (!has_instruments()) {
        heading(sheet.gui, "Plots");
        remark(sheet,
               "Place a probe to plot the wave at a point, with its spectrum, or a screen to plot it along a line.");
    } else if (!plots_shown_) {
        action_row(sheet, "plots.show", Action::plots, "Show the plots", "Brings back the strip under the tank");
    }
    draw_screen_rows(sheet);
    draw_probe_rows(sheet);
    if (!responses_.is_open() && !sheet.model.session->scene().sources.empty()) responses_.draw_tab(sheet);
}

}  // namespace wavetank
