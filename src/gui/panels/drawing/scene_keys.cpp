#include "gui/panels/drawing/scene_keys.hpp"

#include <fmt/format.h>

#include "gui/panels/setting_rows.hpp"
#include "gui/panels/wording.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/schema/check.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "session/boats.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

const Schema<Scene>& about_schema() {
    static const Schema<Scene> table{
        "scene",
        {
            {&Scene::title, {.key = "title", .label = "Title", .help = "Shown in the toolbar and while presenting."}},
            {&Scene::description, {.key = "description", .label = "Description", .help = "What to look at."}},
            {&Scene::topics,
             {.key = "topics", .label = "Topics", .help = "Words to find it by, with semicolons between."}},
        }};
    return table;
}

/// An edit of the document would drop an entry that does not fit, so it is refused here first.
void check_entry(const Scene& scene, const Slider& slider) {
    get_setting(scene, slider.key);
    if (slider.range.x > slider.range.y) throw InputError("range must give its lower end first");
}

void check_entry(const Scene& scene, const Poke& poke) {
    if (const auto fault = check(poke, scene.tank)) throw InputError(fault->message);
}

void check_entry(Scene scene, const Change& change) {
    const Value before = get_setting(scene, change.key).value;
    set_setting(scene, change.key, change.value);
    if (change.over > 0 && !interpolate(before, get_setting(scene, change.key).value, 0)) {
        throw InputError(fmt::format("{} cannot glide", change.key));
    }
}

/// `change(scene, param, value)` makes the edit on a copy of the document.
template <class T, class Edit>
void document_rows(Sheet& sheet, Session& session, const Schema<T>& table, const T& now, Edit change) {
    for (const Param<T>& param : table.params) {
        if (!param.applies(now)) continue;
        const std::string name = fmt::format("{}.{}", table.name, param.info.key);
        ParamInfo info = for_kind(param.info, session.scene().tank.wave);
        reword(info, session.scene().tank.wave);
        if (auto value = sheet.properties.row(name, info, param.get(now), param.get(now))) {
            sheet.commands.emplace_back(Revise{name, [&session, &param, change, wanted = std::move(*value)] {
                                                   Scene whole = session.document();
                                                   change(whole, param, wanted);
                                                   session.edit_document(std::move(whole));
                                               }});
        }
    }
}

template <class T>
void table_rows(Sheet& sheet) {
    for (const Param<T>& param : schema<T>().params) {
        if (param.applies(T{}, sheet.model.session->scene().tank.wave))
            setting_row(sheet, fmt::format("{}.{}", schema<T>().name, param.info.key));
    }
}

}  // namespace

template <class T>
void SceneKeys::draw_entries(Sheet& sheet, Session& session, const std::vector<T>& entries, std::vector<T> Scene::*list,
                             const char* add_label, const T& fresh) {
    const std::string_view kind = schema<T>().name;
    const ImVec2 size{(ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2,
                      ImGui::GetFrameHeight()};
    entry_ = std::min(entry_, std::max<std::size_t>(entries.size(), 1) - 1);
    const auto resize = [&](bool add) {
        sheet.commands.emplace_back([this, &session, list, fresh, add] {
            Scene whole = session.document();
            if (add) entry_ = (whole.*list).size();
            if (add) (whole.*list).push_back(fresh);
            if (!add && entry_ < (whole.*list).size())
                (whole.*list).erase((whole.*list).begin() + static_cast<std::ptrdiff_t>(entry_));
            session.edit_document(std::move(whole));
        });
    };
    if (button(sheet.gui, fmt::format("{}.add", kind), add_label, size, {.fill = theme::raised})) resize(true);
    if (entries.empty()) return;
    ImGui::SameLine();
    if (button(sheet.gui, fmt::format("{}.remove", kind), "Remove this one", size, {.fill = theme::raised}))
        resize(false);
    if (entries.size() > 1) {
        const Range all{1, static_cast<double>(entries.size())};
        const ParamInfo info{.label = "Number",
                             .help = "Which one is shown below.",
                             .valid = all,
                             .slider = all,
                             .kind = ParamKind::integer};
        const Value shown = Value::of(static_cast<double>(entry_ + 1));
        if (const auto wanted = sheet.properties.row("entry", info, shown, shown)) {
            entry_ = static_cast<std::size_t>(std::clamp(wanted->number, all.low, all.high)) - 1;
        }
    }
    document_rows(sheet, session, schema<T>(), entries[entry_],
                  [list, at = entry_](Scene& whole, const Param<T>& param, const Value& value) {
                      if (at >= (whole.*list).size()) return;
                      T& entry = (whole.*list)[at];
                      param.set(entry, value, whole.tank.wave);
                      if constexpr (std::is_same_v<T, Change>) {
                          if (param.info.key == "key")
                              entry = {entry.time, entry.key, get_setting(whole, entry.key).value};
                          entry.value =
                              without_units(entry.value, for_kind(*resolve(whole, entry.key).param, whole.tank.wave));
                      }
                      entry = normalized(entry);
                      check_entry(whole, entry);
                  });
}

void SceneKeys::draw(Sheet& sheet, Session& session) {
    heading(sheet.gui, "The scene");
    const ParamInfo info{
        .label = "Show",
        .help = "Which of the scene's settings are shown below. Click an item in the tank for its own.",
        .choices = {"about", "tank", "view", "initial", "rain", "sliders", "pokes", "changes"},
        .kind = ParamKind::choice};
    const Value shown = Value::of(std::string(info.choices[table_]));
    if (const auto wanted = sheet.properties.row("keys", info, shown, shown)) table_ = decode_choice(*wanted, info);
    const Scene& scene = session.scene();
    const std::string_view table = info.choices[table_];
    if (table == "about") {
        document_rows(sheet, session, about_schema(), scene,
                      [](Scene& whole, const Param<Scene>& param, const Value& value) { param.set(whole, value); });
    } else if (table == "initial") {
        document_rows(sheet, session, schema<Initial>(), scene.initial,
                      [](Scene& whole, const Param<Initial>& param, const Value& value) {
                          param.set(whole.initial, value, whole.tank.wave);
                      });
        remark(sheet, "These take effect when the scene starts again.");
    }
    if (table == "tank") table_rows<Tank>(sheet);
    if (table == "view") table_rows<View>(sheet);
    if (table == "rain") table_rows<Rain>(sheet);
    if (table == "sliders")
        draw_entries(sheet, session, scene.sliders, &Scene::sliders, "Add a slider",
                     {.key = scene.tank.is_water() ? "tank.depth" : "tank.speed"});
    if (table == "pokes")
        draw_entries(
            sheet, session, session.script().pokes, &Scene::pokes, "Add a poke",
            {.position = scene.tank.size / 2, .radius = sheet.model.finger.radius, .amplitude = usual_height(scene)});
    if (table == "changes")
        draw_entries(sheet, session, session.script().changes, &Scene::changes, "Add a change",
                     {.key = "tank.damping", .value = Value::of(scene.tank.damping)});
}

}  // namespace wavetank
