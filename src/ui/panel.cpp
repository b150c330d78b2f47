#include "ui/panel.hpp"

#include <fmt/core.h>

#include "scene/schema.hpp"
#include "scene/setting.hpp"
#include "ui/format.hpp"
#include "ui/paint.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace wavetank {
namespace {

constexpr std::size_t most_sources_listed = 8;
constexpr float energy_height = 44;

/// The content of the tabs, for one frame.
class Tabs {
public:
    Tabs(Gui& gui, Properties& properties, const Model& model, Commands& commands)
        : gui_(gui),
          properties_(properties),
          model_(model),
          scene_(model.session->scene()),
          original_(model.session->original()),
          commands_(commands) {}

    void waves() {
        paragraph(gui_.font(Font::small), theme::muted, scene_.description);
        heading(gui_, "Water");
        settings({"tank.speed", "tank.damping", "view.time_scale"});
        for (std::size_t n = 0; n < std::min(scene_.sources.size(), most_sources_listed); ++n) {
            const Source& source = scene_.sources[n];
            heading(gui_, "Source: " + source.name);
            if (source.signal != Signal::formula) setting(fmt::format("source.{}.frequency", source.name));
            setting(fmt::format("source.{}.amplitude", source.name));
        }
        heading(gui_, "Poke");
        fields(finger_schema(), {"radius", "strength"}, model_.finger, Finger::suiting(original_));
        heading(gui_, "Rain");
        setting("rain.rate");
        ImGui::BeginDisabled(scene_.rain.rate == 0);
        settings({"rain.radius", "rain.amplitude"});
        ImGui::EndDisabled();
    }

    void tank() {
        heading(gui_, "Size");
        size_part("tank.width", "Width", &Vec2::x);
        size_part("tank.height", "Height", &Vec2::y);
        setting("tank.resolution");
        const Problem& problem = model_.session->simulation().problem();
        note(fmt::format("{} × {} cells of {} m\nA step lasts {} s", problem.grid.x.cells, problem.grid.y.cells,
                         format_number(problem.grid.cell), format_number(problem.dt)));
        heading(gui_, "Edges");
        edges();
        heading(gui_, "Solver");
        backend();
    }

    void look() {
        const ViewMode mode = scene_.view.mode;
        heading(gui_, "Waves");
        settings({"view.colormap", "view.range"});
        if (mode != ViewMode::flat) {
            settings({"view.height_scale", "view.shadows"});
            if (mode == ViewMode::cubes) setting("view.cubes");
            heading(gui_, "Material");
            settings({"view.color", "view.colormap_mix", "view.smoothness", "view.metalness"});
        }
        heading(gui_, "Window");
        fields(preferences_schema(), {"quality", "overlays"}, *model_.preferences, {});
        heading(gui_, "Capture");
        fields(preferences_schema(), {"capture_panels"}, *model_.preferences, {});
        note("Saved in " + model_.capture_folder);
    }

private:
    void note(std::string_view text) { paragraph(gui_.font(Font::small), theme::faint, text); }

    void setting(const std::string& key) {
        const Setting now = get_setting(scene_, key);
        if (auto value = properties_.row(key, *now.info, now.value, get_setting(original_, key).value)) {
            commands_.emplace_back(SetSetting{key, std::move(*value)});
        }
    }

    void settings(std::initializer_list<const char*> keys) {
        for (const char* key : keys) setting(key);
    }

    /// Rows for a struct that is no part of the scene.
    template <class T>
    void fields(const Schema<T>& table, std::initializer_list<std::string_view> keys, const T& now, const T& original) {
        for (const std::string_view key : keys) {
            const Param<T>& param = *table.find(key);
            const std::string name = fmt::format("{}.{}", table.name, key);
            if (auto value = properties_.row(name, param.info, param.get(now), param.get(original))) {
                commands_.emplace_back(SetSetting{name, std::move(*value)});
            }
        }
    }

    void size_part(const std::string& name, std::string_view label, double Vec2::*part) {
        ParamInfo info = schema<Tank>().find("size")->info;
        info.label = label;
        const auto value =
            properties_.row(name, info, Value::of(scene_.tank.size.*part), Value::of(original_.tank.size.*part));
        if (!value) return;
        Value size = Value::of(scene_.tank.size);
        size.items[part == &Vec2::x ? 0 : 1] = *value;
        commands_.emplace_back(SetSetting{"tank.size", std::move(size)});
    }

    void edges() {
        const std::array<Edge, 4> now = scene_.tank.edges.all();
        const auto name_of = [](Edge edge) {
            return Value::of(std::string(edge_names.at(static_cast<std::size_t>(edge))));
        };
        ParamInfo info{.help = schema<Tank>().find("edges")->info.help,
                       .choices = {edge_names.begin(), edge_names.end()},
                       .kind = ParamKind::choice};
        constexpr std::array<std::string_view, 4> labels{"Left", "Right", "Bottom", "Top"};
        for (std::size_t side = 0; side < now.size(); ++side) {
            info.label = labels.at(side);
            const auto kind = properties_.row(fmt::format("tank.edges.{}", side_names.at(side)), info,
                                              name_of(now.at(side)), name_of(original_.tank.edges.all().at(side)));
            if (!kind) continue;
            Value edges = with_side(encode(scene_.tank.edges), side_names.at(side), *kind);
            // Periodic edges come and go in pairs.
            if (*kind == name_of(Edge::periodic) || now.at(side) == Edge::periodic) {
                edges = with_side(edges, side_names.at(side ^ 1U), *kind);
            }
            commands_.emplace_back(SetSetting{"tank.edges", std::move(edges)});
        }
    }

    void backend() {
        const ParamInfo info{.label = "Runs on",
                             .help = "OpenGL's compute shaders, or the processor. Both give the same waves.",
                             .choices = {"OpenGL", "CPU"},
                             .kind = ParamKind::choice};
        const Value now = Value::of(std::string(info.choices[model_.session->backend_name() == "gl" ? 0 : 1]));
        ImGui::BeginDisabled(!model_.device->compute);
        if (const auto picked = properties_.row("backend", info, now, now)) {
            commands_.emplace_back(picked->text == info.choices[0] ? Backend::gl : Backend::cpu);
        }
        ImGui::EndDisabled();
        if (!model_.device->compute) {
            note("Compute shaders need OpenGL 4.3, which this device lacks.");
        } else {
            note(model_.device->software ? "OpenGL runs in software here, so the CPU is faster."
                                         : model_.device->renderer);
        }
    }

    Gui& gui_;
    Properties& properties_;
    const Model& model_;
    const Scene& scene_;
    const Scene& original_;
    Commands& commands_;
};

/// The energy now, and a trace of its recent past.
void draw_energy(Gui& gui, Area area, const std::deque<double>& energies) {
    const float unit = gui.scale();
    const float margin = theme::margin * unit;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddLine(area.low, {area.high.x, area.low.y}, theme::line);
    ImGui::SetCursorScreenPos(area.low);
    ImGui::InvisibleButton("energy", {area.width(), area.height()});
    gui.name_item("energy");
    tooltip(gui,
            "Kinetic plus potential energy in the tank, for unit tension. It stays constant unless something "
            "damps, absorbs or drives the waves.");
    const float y = area.center().y;
    paint_text(list, gui.font(Font::text), {area.low.x + margin, y}, {0, 0.5}, theme::muted, "Energy");
    if (energies.empty()) return;
    paint_figures(list, gui.font(Font::text), {area.low.x + margin + 54 * unit, y}, theme::text,
                  with_unit(format_number(energies.back()), "m²"));

    const Area plot{{area.low.x + margin + 150 * unit, area.low.y + 10 * unit}, area.high - ImVec2(margin, 10 * unit)};
    const double top = std::ranges::max(energies);
    list.AddLine({plot.low.x, plot.high.y}, plot.high, theme::hovered);
    for (std::size_t n = 0; n < energies.size(); ++n) {
        const auto age = static_cast<float>(energies.size() - 1 - n) / (Readouts::energy_count - 1);
        const auto height = static_cast<float>(top > 0 ? std::max(energies[n], 0.0) / top : 0);
        list.PathLineTo({plot.high.x - age * plot.width(), plot.high.y - height * plot.height()});
    }
    list.PathStroke(theme::accent, 0, 1.5F * unit);
}

}  // namespace

void Panel::draw(Area area, const Model& model, Commands& commands) {
    const float unit = gui_->scale();
    const float footer = std::round(energy_height * unit);
    const ImVec2 padding = ImVec2(theme::margin, 12) * unit;
    begin_pane("panel", area, {0, 0});
    ImGui::GetWindowDrawList()->AddLine(area.low, {area.low.x, area.high.y}, theme::line);
    ImGui::SetCursorPos(padding);
    constexpr std::array<std::string_view, 3> labels{"Waves", "Tank", "Look"};
    tab_ = segments(*gui_, "tab", labels, tab_, {area.width() - 2 * padding.x, 28 * unit}).value_or(tab_);

    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding.x, 4 * unit});
    ImGui::BeginChild(labels.at(tab_).data(), {0, std::max(ImGui::GetContentRegionAvail().y - footer, 1.0F)}, false,
                      ImGuiWindowFlags_NoNav | ImGuiWindowFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    Tabs tabs(*gui_, properties_, model, commands);
    constexpr std::array contents{&Tabs::waves, &Tabs::tank, &Tabs::look};
    (tabs.*contents.at(tab_))();
    ImGui::EndChild();

    draw_energy(*gui_, {{area.low.x, area.high.y - footer}, area.high}, model.readouts->energies);
    ImGui::End();
}

}  // namespace wavetank
