#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "gui/panels/measuring/graph_export.hpp"
#include "gui/panels/measuring/measuring_tools.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/units.hpp"

namespace wavetank {
namespace {

/// Paints the legend from `at` with the first `detail` of each caption's name, reading and comparison, or without a
/// list only measures it. Returns where it ends.
float lay_out_captions(const Gui& gui, ImDrawList* list, ImVec2 at, std::span<const Caption> captions, int detail) {
    const float unit = gui.scale();
    const ImFont* font = gui.font(Font::small);
    const auto write = [&](std::string text, ImU32 color) {
        if (text.empty()) return;
        if (list != nullptr) paint_figures(*list, font, at, color, text);
        std::ranges::replace_if(
            text, [](char letter) { return letter >= '1' && letter <= '9'; }, '0');
        at.x += text_size(font, text).x + 7 * unit;
    };
    for (const Caption& caption : captions) {
        const Stroke stroke = curve_stroke(Ground::window, pen_of(caption), unit);
        if (list != nullptr) ListPlotter(gui, *list).line(std::array{at, at + ImVec2(16 * unit, 0)}, stroke);
        at.x += 22 * unit;
        write(fitted(font, caption.name, (detail > 1 ? 130.0F : 70.0F) * unit), theme::muted);
        write(caption.warning, theme::danger);
        if (detail > 1) write(caption.reading, theme::text);
        if (detail > 1) write(caption.level, theme::text);
        if (detail > 2) write(caption.comparison, theme::warning);
        if (detail > 2 && !caption.difference.empty()) write(fmt::format("({})", caption.difference), theme::warning);
        at.x += 12 * unit;
    }
    return at.x - 19 * unit;
}

void paint_captions(const Gui& gui, Area row, const Findings& findings) {
    if (row.width() < 1) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 start{row.low.x, std::round(row.center().y)};
    int detail = 3;
    while (detail > 1 && lay_out_captions(gui, nullptr, start, findings.captions, detail) > row.high.x) --detail;
    list.PushClipRect(row.low, row.high, true);
    const float end = lay_out_captions(gui, &list, start, findings.captions, detail) + 19 * gui.scale();
    if (!findings.complaint.empty() && end < row.high.x) {
        const ImFont* font = gui.font(Font::small);
        const std::string text = fmt::format("{}  Cannot predict: {}", icon::alert, findings.complaint);
        paint_text(list, font, {end, start.y}, {0, 0.5}, theme::warning, fitted(font, text, row.high.x - end));
    }
    list.PopClipRect();
}

struct StripChoice {
    std::string key;
    std::string name;
    std::string_view kind;
    std::optional<Instrument> instrument;  ///< none for the transmission
};

std::vector<StripChoice> strip_choices(const Scene& scene, bool transmission) {
    std::vector<StripChoice> choices;
    choices.reserve(scene.screens.size());
    for (std::size_t n = 0; n < scene.screens.size(); ++n)
        choices.push_back({std::to_string(n + 1), scene.screens[n].name, "screen", Instrument{n}});
    for (const Probe& probe : scene.probes) {
        if (probe.is_array())
            choices.push_back({"array." + probe.name, probe.name, "gather", Instrument{.array = probe.name}});
    }
    if (!std::ranges::all_of(scene.probes, &Probe::is_array)) choices.push_back({"probes", "Probes", "", Instrument{}});
    if (transmission) choices.push_back({"transmission", "Transmission", "", std::nullopt});
    return choices;
}

}  // namespace

/// Returns its width.
float MeasuringTools::draw_chooser(Sheet& sheet, Area row) {
    const Scene& scene = sheet.model.session->scene();
    const float unit = sheet.gui.scale();
    const ImFont* font = sheet.gui.font(Font::strong);
    const std::vector<StripChoice> choices =
        strip_choices(scene, responses_.response(ResponseKind::transmission) != nullptr);
    const auto chosen = std::ranges::find(choices, live() ? std::optional(plots_.instrument()) : std::nullopt,
                                          &StripChoice::instrument);
    const std::string name = chosen != choices.end() ? fitted(font, chosen->name, 150 * unit) : "";
    if (choices.size() < 2) {
        return paint_text(*ImGui::GetWindowDrawList(), font, {row.low.x, row.center().y}, {0, 0.5}, theme::text, name);
    }
    const float width = text_size(font, name).x + 36 * unit;
    ImGui::SetCursorScreenPos(row.low);
    if (!begin_dropdown(sheet.gui, "plots.choose", name, {width, row.height()},
                        {.fill = theme::raised, .font = Font::strong}))
        return width;
    for (const StripChoice& choice : choices) {
        if (!menu_row(sheet.gui, "plots.choose." + choice.key, choice.name, choice.kind, 220 * unit)) continue;
        sheet.commands.emplace_back([this, instrument = choice.instrument] {
            transmission_chosen_ = !instrument;
            if (instrument) show(*instrument);
        });
    }
    ImGui::EndPopup();
    return width;
}

/// The strip's top edge, "plots.grip", by which it is dragged taller.
void MeasuringTools::draw_grip(Sheet& sheet) {
    const float unit = sheet.gui.scale();
    const Area area = sheet.area;
    ImGui::SetCursorScreenPos(area.low);
    ImGui::InvisibleButton("plots.grip", {area.width(), 6 * unit});
    sheet.gui.name_item("plots.grip");
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    tooltip(sheet.gui, "Drag to make the plots taller", "Double-click for their usual height");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddLine(area.low, {area.high.x, area.low.y}, lit ? theme::accent : theme::line);
    const ImVec2 middle{std::round(area.center().x), area.low.y + 4 * unit};
    list.AddRectFilled(middle - ImVec2(18, 1) * unit, middle + ImVec2(18, 2) * unit,
                       lit ? theme::accent : theme::pressed, 2 * unit);

    const auto remember = [&](float height) {
        sheet.commands.emplace_back(SetSetting{"window.plots_height", Value::of(std::round(1.0 * height))});
    };
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) remember(0);
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        dragged_height_ = std::max((area.high.y - ImGui::GetIO().MousePos.y) / unit + 3, 1.0F);
    } else if (dragged_height_) {
        remember(room(Slot::strip));
        sheet.commands.emplace_back([this] { dragged_height_.reset(); });
    }
}

void MeasuringTools::draw_strip(Sheet& sheet) {
    const float unit = sheet.gui.scale();
    const Area area = sheet.area;
    draw_grip(sheet);
    const Area row{area.low + ImVec2(12, 6) * unit, {area.high.x - 12 * unit, area.low.y + 32 * unit}};
    const float chooser = draw_chooser(sheet, row);
    Area captions{{row.low.x + chooser + 18 * unit, row.low.y}, {row.high.x - 28 * unit, row.high.y}};
    const Response* transmission = shown_transmission();
    const Findings& findings = transmission != nullptr ? transmission->findings : plots_.findings();
    if (findings.chart.earlier) {
        const std::string text = fmt::format("Grey: before the source  {}", icon::close);
        const float width = text_size(sheet.gui.font(Font::small), text).x + 16 * unit;
        captions.high.x -= width;
        ImGui::SetCursorScreenPos({captions.high.x, row.low.y});
        if (button(sheet.gui, "plots.forget", text, {width, row.height()}, {.text = theme::muted, .font = Font::small}))
            sheet.commands.emplace_back([this] { plots_.forget_earlier(); });
        tooltip(sheet.gui, "The spectrum from before the source was added, on a scale of its own",
                "Click to remove it");
    }
    paint_captions(sheet.gui, captions, findings);
    ImGui::SetCursorScreenPos({row.high.x - 24 * unit, row.low.y});
    if (button(sheet.gui, "plots.hide", icon::down, {24 * unit, row.height()}, {.text = theme::muted}))
        sheet.commands.emplace_back(Action::plots);
    tooltip(sheet.gui, "Hide the plots", info_of(Action::plots).shortcut);

    const Area plots{{area.low.x, row.high.y + 2 * unit}, {row.high.x, area.high.y}};
    if (transmission != nullptr) return responses_.draw_plot(sheet, ResponseKind::transmission, plots);
    draw_live_plots(sheet, plots);
}

void MeasuringTools::draw_live_plots(Sheet& sheet, Area area) {
    using enum Plots::Side;
    const Plots::Side larger = plots_.main_side(sheet.model.session->scene());
    const std::array sides{larger, larger == wave ? findings : wave};
    // The mean of a pulse says little, and a spectrum needs room for its labels.
    const float line_share = larger == wave ? 0.72F : 0.6F;
    const float share = plots_.on_points() ? 0.54F : line_share;
    const std::array edges{area.low.x, std::round(std::lerp(area.low.x, area.high.x, share)), area.high.x};
    for (std::size_t n = 0; n < sides.size(); ++n) {
        const Plots::Side side = sides.at(n);
        const Area part{{edges.at(n), area.low.y}, {edges.at(n + 1), area.high.y}};
        if (plots_.chart(side).key.empty()) continue;
        const auto kind = plots_.plot(side).draw(sheet.gui, part, plots_.chart(side));
        if (!kind) continue;
        sheet.commands.emplace_back([this, side, kind = *kind] {
            Session& session = host_->session();
            export_graph(*host_, plots_.graph(side, session), plots_.table(side, session), kind);
        });
    }
}

/// A row with the reading, and the buttons "<name>.run" and "<name>.reset".
void MeasuringTools::draw_timer(Sheet& sheet, const std::string& name) {
    const Session& session = *sheet.model.session;
    const float unit = sheet.gui.scale();
    const ImVec2 size = ImVec2(32, 28) * unit;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const double dt = session.simulation().problem().dt;
    const PrefixedUnit shown = prefixed_unit(dt < 1e-4 ? 1000 * dt : 1, "s");
    const std::string reading = format_to_within(timer_.reading(session.time()) / shown.size, dt / shown.size);
    paint_figures(*ImGui::GetWindowDrawList(), sheet.gui.font(Font::text), {at.x, at.y + size.y / 2}, theme::text,
                  fmt::format("{}  {} {}", icon::clock, reading, shown.name));
    ImGui::SetCursorScreenPos({at.x + width - 2 * size.x - 4 * unit, at.y});
    if (button(sheet.gui, name + ".run", timer_.running() ? icon::pause : icon::play, size, {.fill = theme::raised})) {
        sheet.commands.emplace_back([this, now = session.time()] { timer_.start_or_stop(now); });
    }
    tooltip(sheet.gui, "Start or stop the stopwatch", "It counts the tank's time");
    ImGui::SameLine(0, 4 * unit);
    if (button(sheet.gui, name + ".reset", icon::undo, size, {.fill = theme::raised})) {
        sheet.commands.emplace_back([this] { timer_ = {}; });
    }
    tooltip(sheet.gui, "Stop, and go back to 0");
}

void MeasuringTools::draw_cards(Sheet& sheet) {
    const float unit = sheet.gui.scale();
    ImVec2 corner{std::round(sheet.area.high.x - 12 * unit), std::round(sheet.area.low.y + 12 * unit)};
    const auto begin = [&](const char* name, ImVec2 size) {
        const Area card{{corner.x - size.x, corner.y}, {corner.x, corner.y + size.y}};
        sheet.covered.push_back(card);
        corner.y += size.y + theme::gap * unit;
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(10, 6) * unit);
        begin_card(name, card, unit);
        ImGui::PopStyleVar();
        return card;
    };
    if (timer_.in_use()) {
        begin("stopwatch", ImVec2(196, 40) * unit);
        draw_timer(sheet, "stopwatch.card");
        ImGui::End();
    }
    if (!skip_) return;
    const Area card = begin("skipping", ImVec2(232, 50) * unit);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    paint_text(list, sheet.gui.font(Font::text), card.low + ImVec2(12, 19) * unit, {0, 0.5}, theme::text,
               "Skipping to steady state");
    const Area bar{card.low + ImVec2(12, 36) * unit, card.high - ImVec2(12, 10) * unit};
    list.AddRectFilled(bar.low, bar.high, theme::hovered, 2 * unit);
    list.AddRectFilled(bar.low, {bar.low.x + bar.width() * static_cast<float>(skip_->progress()), bar.high.y},
                       theme::accent, 2 * unit);
    ImGui::SetCursorScreenPos({card.high.x - 32 * unit, card.low.y + 7 * unit});
    if (button(sheet.gui, "steady.cancel", icon::close, ImVec2(24, 24) * unit, {.text = theme::muted})) {
        sheet.commands.emplace_back([this] { skip_.reset(); });
    }
    tooltip(sheet.gui, "Stop skipping", info_of(Action::steady).shortcut);
    ImGui::End();
}

}  // namespace wavetank
