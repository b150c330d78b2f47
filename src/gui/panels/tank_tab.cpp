#include <fmt/format.h>

#include "gui/panels/setting_rows.hpp"
#include "gui/panels/tabs.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"

namespace wavetank {
namespace {

void size_row(Sheet& sheet, const std::string& name, std::string_view label, double Vec2::*part, bool contents) {
    const Session& session = *sheet.model.session;
    ParamInfo info = schema<Tank>().find("size")->info;
    info.label = label;
    const auto value = sheet.properties.row(name, info, Value::of(session.scene().tank.size.*part),
                                            Value::of(session.baseline().tank.size.*part));
    if (value) sheet.commands.emplace_back(Resize{part, *value, contents});
}

void size_rows(Sheet& sheet, bool& contents) {
    size_row(sheet, "tank.width", "Width", &Vec2::x, contents);
    size_row(sheet, "tank.height", "Height", &Vec2::y, contents);
    const ParamInfo info{.label = "Scale contents",
                         .help =
                             "A new width or height scales the other too, with all that is in the tank and its "
                             "clock. The waves start again.",
                         .kind = ParamKind::flag};
    if (sheet.properties.row("tank.scale_contents", info, Value::of(contents), Value::of(contents)))
        contents = !contents;
}

void edge_rows(Sheet& sheet) {
    const std::array<Edge, 4> now = sheet.model.session->scene().tank.edges.all();
    const auto name_of = [](Edge edge) {
        return Value::of(std::string(edge_names.at(static_cast<std::size_t>(edge))));
    };
    ParamInfo info{.key = "edges",
                   .help = schema<Tank>().find("edges")->info.help,
                   .choices = {edge_names.begin(), edge_names.end()},
                   .kind = ParamKind::choice};
    info = with_slider(std::move(info), *sheet.model.session);
    constexpr std::array<std::string_view, 4> labels{"Left", "Right", "Bottom", "Top"};
    for (std::size_t side = 0; side < now.size(); ++side) {
        info.label = labels.at(side);
        const auto kind =
            sheet.properties.row(fmt::format("tank.edges.{}", side_names.at(side)), info, name_of(now.at(side)),
                                 name_of(sheet.model.session->original().tank.edges.all().at(side)));
        if (!kind) continue;
        Value edges = with_side(encode(sheet.model.session->scene().tank.edges), side_names.at(side), *kind);
        // Periodic edges come and go in pairs.
        if (*kind == name_of(Edge::periodic) || now.at(side) == Edge::periodic) {
            edges = with_side(edges, side_names.at(side ^ 1U), *kind);
        }
        sheet.commands.emplace_back(SetSetting{"tank.edges", std::move(edges)});
    }
}

void lag_remarks(const Sheet& sheet, const PhaseLag& lag) {
    if (!lag.path || lag.path->wavelengths < 1) return;
    const double degrees = std::abs(lag.path->angle) / radians(1);
    std::string text = fmt::format("The grid shifts a wave's phase by {:.{}f}° over {:.1f} wavelengths", degrees,
                                   degrees < 10 ? 1 : 0, lag.path->wavelengths);
    if (lag.layers && lag.layers->change >= 0.01)
        text += fmt::format(", and the power through the layers by up to {:.0f} % of what arrives",
                            100 * lag.layers->change);
    remark(sheet, text + ".");
}

void backend_row(Sheet& sheet) {
    const ParamInfo info{.label = "Runs on",
                         .help = "The graphics card, through OpenGL, or the processor. Both give the same waves.",
                         .choices = {"gl", "cpu"},
                         .choice_labels = {"Graphics", "Processor"},
                         .kind = ParamKind::choice};
    const Value now = Value::of(std::string(sheet.model.session->backend_name()));
    ImGui::BeginDisabled(!sheet.model.device->compute);
    if (const auto picked = sheet.properties.row("backend", info, now, now)) {
        sheet.commands.emplace_back(picked->text == "gl" ? Backend::gl : Backend::cpu);
    }
    ImGui::EndDisabled();
    if (!sheet.model.device->compute) {
        remark(sheet, "These graphics cannot compute waves, which takes OpenGL 4.3.");
    } else {
        remark(sheet, sheet.model.device->software ? "No graphics card is in use here, so the processor is faster."
                                                   : sheet.model.device->renderer);
    }
}

}  // namespace

void draw_tank_tab(Sheet& sheet, bool& scale_contents) {
    heading(sheet.gui, "Size");
    size_rows(sheet, scale_contents);
    const Problem& problem = sheet.model.session->simulation().problem();
    remark(sheet, fmt::format("{} × {} cells of {}\nA step lasts {}", problem.grid.x.cells, problem.grid.y.cells,
                              format_quantity(problem.grid.cell, "m"), format_quantity(problem.dt, "s")));
    lag_remarks(sheet, sheet.model.readouts->lag);
    const Tank& tank = sheet.model.session->scene().tank;
    if (tank.is_water()) {
        heading(sheet.gui, "Water");
        setting_rows(sheet, {"tank.gravity", "tank.surface_tension", "tank.density", "tank.viscosity", "tank.surf"});
    }
    if (tank.is_sound() || tank.is_light()) heading(sheet.gui, "Outside any medium");
    if (tank.is_sound()) setting_row(sheet, "tank.density");
    if (tank.is_light()) setting_rows(sheet, {"tank.speed", "tank.damping"});
    heading(sheet.gui, "Edges");
    edge_rows(sheet);
    if (tank.is_water() && std::ranges::count(tank.edges.all(), Edge::fixed) > 0)
        caution(sheet, "Nothing can pin the surface of water, so a fixed edge acts as a free one.");
    if (sheet.model.session->scene().rain.rate > 0) {
        heading(sheet.gui, "Raindrops");
        setting_rows(sheet, {"rain.radius", "rain.amplitude"});
    }
    heading(sheet.gui, "Computing");
    backend_row(sheet);
}

}  // namespace wavetank
