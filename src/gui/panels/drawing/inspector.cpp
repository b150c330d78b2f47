#include "gui/panels/drawing/inspector.hpp"

#include <fmt/format.h>

#include <utility>

#include "gui/panels/drawing/medium_rows.hpp"
#include "gui/panels/fire_row.hpp"
#include "gui/panels/setting_rows.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/geometry/picture.hpp"
#include "scene/lettering.hpp"
#include "scene/schema/schema.hpp"
#include "sim/accuracy.hpp"
#include "sim/warnings.hpp"

namespace wavetank {
namespace {

constexpr float list_row = 24;
constexpr std::size_t rows_in_view = 6;

/// Water has no fixed walls, and two kinds of medium.
void draw_water_material(Sheet& sheet, Pen& pen) {
    const ParamInfo info{.label = "Material",
                         .help =
                             "A wall reflects waves, and an absorbing one swallows them as a beach does. Shallows "
                             "slow them down. Land is dry ground.",
                         .choices = {"free", "absorbing", "medium", "land"},
                         .choice_labels = {"Wall", "Absorbing wall", "Shallows", "Land"},
                         .kind = ParamKind::choice};
    const Value now = pen.land ? Value::of(std::string("land")) : pen_schema().find("material")->get(pen);
    if (auto value = sheet.properties.row("pen.material", info, now, Value::of(std::string("free")))) {
        sheet.commands.emplace_back([&pen, wanted = std::move(*value)] {
            pen.land = wanted.text == "land";
            pen_schema().find("material")->set(pen, pen.land ? Value::of(std::string("medium")) : wanted);
        });
    }
}

/// Says so where a key does not do in water what it does on a membrane.
template <class T>
void draw_water_caution([[maybe_unused]] const Sheet& sheet, [[maybe_unused]] const T& item,
                        [[maybe_unused]] std::string_view key) {
    if constexpr (std::is_same_v<T, Object>) {
        if (key == "material" && item.material == Material::fixed)
            caution(sheet, "Nothing can pin the surface of water, so a fixed wall acts as a free one.");
        if (key == "depth" && item.is_land()) remark(sheet, "With no water over it, it is land.");
        if (key == "visible" && !item.visible && !item.is_wall())
            caution(sheet, "The bed and the land that it makes are still drawn.");
    } else if constexpr (std::is_same_v<T, Source>) {
        if (key == "imposed" && item.imposed)
            caution(sheet, "In water it pushes like any other source. Put a wall behind it to reflect waves.");
    }
}

/// A source shows the wavelength of its frequency, and a medium the speed of its index.
template <class T>
Value shown_value(const Param<T>& param, const T& item, [[maybe_unused]] const Scene& scene,
                  [[maybe_unused]] const Session& session) {
    if constexpr (std::is_same_v<T, Source>) {
        if (param.info.key == "wavelength") return shown_wavelength(item, scene, session);
    } else if constexpr (std::is_same_v<T, Object>) {
        if (const auto implied = implied_value(param.info.key, item, scene.tank)) return Value::of(*implied);
    }
    return param.get(item);
}

/// Says so if an item's file has no effect on the waves.
template <class T>
void draw_file_caution(const Sheet& sheet, [[maybe_unused]] const T& item) {
    const Session& session = *sheet.model.session;
    std::optional<std::string> warning;
    if constexpr (std::is_same_v<T, Object>) warning = picture_warning(item, session.scene().folder);
    if (std::is_same_v<T, Source>) warning = find_lost_sound(session.scene(), session.simulation().problem());
    if (warning) caution(sheet, capitalized(*warning) + ".");
    if (const auto doubt = std::is_same_v<T, Source> ? find_doubtful_signal(session.scene()) : std::nullopt)
        caution(sheet, *doubt + ".");
}

/// Says so if a text, or a source's picture, will not come out as it should.
template <class T>
void draw_outline_caution([[maybe_unused]] const Sheet& sheet, [[maybe_unused]] const T& item) {
    std::optional<std::string> warning;
    if constexpr (std::is_same_v<T, Object>) warning = text_warning(item);
    if constexpr (std::is_same_v<T, Source>)
        warning = picture_warning(outline_object(item), sheet.model.session->scene().folder);
    if (warning) caution(sheet, capitalized(*warning) + ".");
}

/// In water, a medium is land or shallows by its depth.
template <class T>
ParamInfo shown_info(const Param<T>& param, [[maybe_unused]] const T& item, const Session& session) {
    ParamInfo info = with_slider(param.info, session);
    if constexpr (std::is_same_v<T, Object>) {
        if (info.key == "material" && session.scene().tank.is_water())
            info.choice_labels = {"Fixed wall", "Wall", "Absorbing wall", item.is_land() ? "Land" : "Shallows"};
    }
    return info;
}

template <class T>
bool has_row(const Param<T>& param, const T& item, const Tank& tank) {
    if constexpr (std::is_same_v<T, Object>) {
        if (!has_medium_row(param.info.key, item, tank)) return false;
    }
    // The row of roles and the Fire button stand for these.
    return param.applies(item, tank.wave) && param.info.key != "stamp" && param.info.key != "shots";
}

template <class T>
void draw_under_row(Sheet& sheet, [[maybe_unused]] Editor& editor, const T& item, std::string_view key) {
    if (key == "file") draw_file_caution(sheet, item);
    if (key == "text" || key == "picture") draw_outline_caution(sheet, item);
    if (sheet.model.session->scene().tank.is_water()) draw_water_caution(sheet, item, key);
    if constexpr (std::is_same_v<T, Object>) {
        if (key == "material") draw_substance_row(sheet, editor, item);
    } else if constexpr (std::is_same_v<T, Source>) {
        if (key == "signal" && item.sends_bursts()) fire_row(sheet);
    } else if constexpr (std::is_same_v<T, Probe>) {
        if (key == "count") play_back_row(sheet, {&item, 1});
    }
}

void draw_pen(Sheet& sheet, Editor& editor) {
    const Tool tool = editor.tool();
    if ((tool < Tool::wall || tool > Tool::eraser) && tool != Tool::floater) return;
    const Session& session = *sheet.model.session;
    const bool water = session.scene().tank.is_water();
    heading(sheet.gui, info_of(tool).label);
    const Pen first = Pen::suiting(session.scene());
    const auto row = [&](std::string_view key) {
        const Param<Pen>* param = pen_schema().find(key);
        if (auto value = sheet.properties.row(fmt::format("pen.{}", key), with_slider(param->info, session),
                                              param->get(editor.pen), param->get(first))) {
            sheet.commands.emplace_back(
                [&editor, param, wanted = std::move(*value)] { param->set(editor.pen, wanted); });
        }
    };
    if (tool == Tool::eraser) return row("eraser");
    if (tool == Tool::floater) return row("shape");
    if (tool != Tool::lens) water ? draw_water_material(sheet, editor.pen) : row("material");
    if (tool == Tool::lens || (editor.pen.material == Material::medium && !editor.pen.land))
        row(water ? "depth" : "index");
    if (tool < Tool::rectangle || tool > Tool::lens) row("thickness");
}

void draw_commands(Sheet& sheet, const Editor& editor) {
    const float unit = sheet.gui.scale();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float right = at.x + ImGui::GetContentRegionAvail().x;
    paint_text(*ImGui::GetWindowDrawList(), sheet.gui.font(Font::strong), at + ImVec2(0, 16 * unit), {0, 0.5},
               theme::text, "In the tank");
    ImGui::SetCursorScreenPos({right - 4 * theme::tool_side * unit, at.y});
    ImGui::BeginDisabled(editor.selection().empty());
    for (const Action action : {Action::bring_forward, Action::send_backward, Action::duplicate, Action::remove}) {
        if (action != Action::bring_forward) ImGui::SameLine(0, 0);
        if (action_button(sheet.gui, action, {.text = theme::muted, .font = Font::small}))
            sheet.commands.emplace_back(action);
    }
    ImGui::EndDisabled();
}

void draw_list_row(Sheet& sheet, Editor& editor, const Item& item) {
    const float unit = sheet.gui.scale();
    const ItemId id = id_of(item);
    const bool chosen = std::ranges::count(editor.selection(), id) > 0;
    const float width = ImGui::GetContentRegionAvail().x;
    const auto* object = std::get_if<Object>(&item);
    const bool hidden = object != nullptr && !object->visible;
    const std::string kind = hidden ? fmt::format("{}, hidden", kind_name(item)) : kind_name(item);
    const ImFont* small = sheet.gui.font(Font::small);
    const std::string name = fitted(sheet.gui.font(Font::text), id.name, width - text_size(small, kind).x - 26 * unit);
    if (button(sheet.gui, fmt::format("item.{}.{}", table_of(item), id.name), name, {width, list_row * unit},
               {.fill = chosen ? theme::pressed : 0, .align = 0})) {
        const bool adds = ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift;
        const bool only = chosen && editor.selection().size() == 1;
        sheet.commands.emplace_back(
            [&editor, id, toggles = adds || only] { toggles ? editor.toggle(id) : editor.select({id}); });
    }
    paint_text(*ImGui::GetWindowDrawList(), small, ImGui::GetItemRectMax() - ImVec2(theme::gap, list_row / 2) * unit,
               {1, 0.5}, theme::muted, kind);
}

}  // namespace

/// The topmost comes first.
void Inspector::draw_list(Sheet& sheet, Editor& editor) {
    const Scene& scene = sheet.model.session->scene();
    std::vector<ItemId> ids = all_ids(scene);
    draw_commands(sheet, editor);
    if (ids.empty()) return remark(sheet, "Nothing yet. Choose a tool on the left, and draw.");
    std::ranges::reverse(ids);
    const float row = std::round(list_row * sheet.gui.scale());
    const float height = row * (ids.size() > rows_in_view ? rows_in_view + 0.5F : static_cast<float>(ids.size()));
    ImGui::BeginChild("items", {0, height}, false, ImGuiWindowFlags_NoNav);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, row - list_row * sheet.gui.scale()});
    if (std::exchange(scrolled_to_, editor.selection()) != editor.selection() && !scrolled_to_.empty()) {
        const float top = row * static_cast<float>(std::ranges::find(ids, scrolled_to_.back()) - ids.begin());
        ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), top + row - height, top));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(ids.size()), row);
    while (clipper.Step()) {
        for (int n = clipper.DisplayStart; n < clipper.DisplayEnd; ++n)
            draw_list_row(sheet, editor, *find_item(scene, ids[n]));
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

std::optional<Value> Inspector::draw_row(Sheet& sheet, const std::string& name, const ParamInfo& info,
                                         const Value& value, const Value& original) {
    if (info.key == "font") return fonts_.row(sheet, name, info, value.text);
    return sheet.properties.row(name, info, value, original);
}

/// Several items of one kind show the keys that they all have, with the first one's values.
void Inspector::draw_keys(Sheet& sheet, Host& host, Editor& editor) {
    const Session& session = *sheet.model.session;
    const std::vector<Item> items = find_items(session.scene(), editor.selection());
    if (items.empty()) return;
    const bool several = items.size() > 1;
    heading(sheet.gui, several ? fmt::format("{} selected", items.size()) : capitalized(kind_name(items.front())));
    if (items.front().index() != items.back().index()) return;
    if (!several) draw_role_row(sheet, host, editor, items.front());
    const std::optional<Item> original = find_item(session.baseline(), id_of(items.front()));
    const Tank& tank = session.scene().tank;
    const auto draw_rows = [&]<class T>(const T& first) {
        for (const Param<T>& param : schema<T>().params) {
            const std::string_view key = param.info.key;
            const auto has_key = [&](const Item& item) { return has_row(param, std::get<T>(item), tank); };
            const bool places = param.info.required && param.info.kind >= ParamKind::pair;
            if (!std::ranges::all_of(items, has_key) || (several && (key == "name" || places))) continue;
            const std::string name = fmt::format("{}.{}.{}", schema<T>().name, first.name, key);
            const ParamInfo info = shown_info(param, first, session);
            const Value value = shown_value(param, first, session.scene(), session);
            const bool had_key = original && has_key(*original);
            const Value old = had_key ? shown_value(param, std::get<T>(*original), session.baseline(), session) : value;
            // ImGui takes the focus away in the frame in which it sees the click on the tank.
            if (key == to_type_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
                sheet.properties.start_typing(name, info, value);
                to_type_.clear();
            }
            if (auto wanted = draw_row(sheet, name, info, value, old)) {
                sheet.commands.emplace_back(
                    Revise{name, [&editor, key, to = std::move(*wanted)] { editor.set_key(key, to); }});
            }
            draw_under_row(sheet, editor, first, key);
        }
    };
    std::visit(draw_rows, items.front());
}

void Inspector::draw(Sheet& sheet, Host& host, Editor& editor) {
    draw_pen(sheet, editor);
    draw_list(sheet, editor);
    draw_keys(sheet, host, editor);
    if (editor.selection().empty()) scene_keys_.draw(sheet, host.session());
}

}  // namespace wavetank
