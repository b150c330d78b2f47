#include "scene/schema/setting.hpp"

#include <fmt/format.h>

#include <utility>

#include "io/text.hpp"
#include "scene/files.hpp"
#include "scene/schema/check.hpp"
#include "scene/schema/defaults.hpp"
#include "scene/spelling.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

bool is_axis(std::string_view side) {
    return side == "x" || side == "y";
}

Value& axis_of(Value& pair, std::string_view axis, const Where& where) {
    if (pair.type != Value::Type::list || pair.items.size() != 2) {
        where.fail(fmt::format("only a setting of two numbers has a part .{}", axis));
    }
    return pair.items[axis == "x" ? 0 : 1];
}

template <class T>
std::size_t place_of(const std::vector<T>& list, const SettingKey& key, const Where& where) {
    if (const auto exact = std::ranges::find(list, key.item, &T::name); exact != list.end())
        return exact - list.begin();
    std::vector<std::string_view> names;
    names.reserve(list.size());
    for (const T& item : list) names.push_back(item.name);
    return key.pick(names, where);
}

/// Calls `visit(item, param)` for the struct and the field of a setting.
template <class AnyScene, class Visit>
void visit_setting(AnyScene& scene, const SettingId& id, const Where& where, Visit visit) {
    const auto with = [&]<class T>(T& item) {
        const auto& param = *schema<std::remove_const_t<T>>().find(id.param->key);
        if (!param.info.wave.has(scene.tank.wave)) where.fail(foreign_key_message(param.info, scene.tank.wave));
        if (!param.applies(item)) {
            where.fail(fmt::format("{} \"{}\" has no {}; that key is for: {}", id.table, shortened(id.item),
                                   param.info.key, param.info.used_by));
        }
        visit(item, param);
    };
    if (id.table == "tank") return with(scene.tank);
    if (id.table == "view") return with(scene.view);
    if (id.table == "rain") return with(scene.rain);
    if (id.table == "music") return with(scene.music);
    for_each_item_list([&]<class T>(std::vector<T> Scene::*member) {
        if (schema<T>().name != id.table) return;
        auto& list = scene.*member;
        const bool unmoved = id.place < list.size() && list[id.place].name == id.item;
        with(list[unmoved ? id.place : place_of(list, {std::string(id.table), id.item}, where)]);
    });
}

bool names_file(const ParamInfo& info, const Value& value) {
    return info.kind == ParamKind::file || value.find("file") != nullptr;
}

template <class T>
std::optional<Fault> check_all(const std::vector<T>& items, const Tank& tank) {
    for (const T& item : items) {
        if (auto fault = check(item, tank)) return fault;
    }
    return std::nullopt;
}

template <class T>
std::optional<Fault> check_in(const Scene& scene, const T& item) {
    if constexpr (std::is_same_v<T, Tank>) {
        if (auto fault = check(item)) return fault;
        if (item.size == scene.tank.size && item.resolution == scene.tank.resolution) return std::nullopt;
        for (const auto& fault : {check_all(scene.sources, item), check_all(scene.probes, item),
                                  check_all(scene.screens, item), check_all(scene.floats, item)}) {
            if (fault) return fault;
        }
    } else if constexpr (requires { check(item, scene.tank); }) {
        return check(item, scene.tank);
    }
    return std::nullopt;
}

}  // namespace

SettingKey SettingKey::parse(std::string_view key, const Where& where) {
    constexpr auto tables =
        std::to_array<std::string_view>({"tank", "view", "initial", "rain", "music", "object", "source", "probe",
                                         "screen", "note", "float", "slider", "poke", "change"});
    constexpr std::ptrdiff_t first_list = 5;
    key = trim(key);
    std::string part;
    if (const std::string end = lower(key.substr(key.size() - std::min<std::size_t>(key.size(), 2)));
        (end == ".x" || end == ".y") && std::ranges::count(key, '.') > 1) {
        part = end.substr(1);
        key.remove_suffix(2);
    }
    const std::size_t first = key.find('.');
    const std::size_t last = key.rfind('.');
    if (first == std::string_view::npos) {
        std::string example = "tank.speed or source.NAME.frequency";
        if (schema<Tank>().find(lower(key)) != nullptr) example = "tank." + lower(key);
        if (schema<View>().find(lower(key)) != nullptr) example = "view." + lower(key);
        where.fail(fmt::format("\"{}\" is no setting; write the table too, as in {}", shortened(key), example));
    }
    SettingKey result{.table = lower(key.substr(0, first)), .param = lower(key.substr(last + 1)), .side = part};
    const auto* const table = std::ranges::find(tables, result.table);
    if (table == tables.end()) fail_unknown_key({.key = result.table, .where = where}, "a scene", tables);
    const std::string_view middle = first == last ? "" : key.substr(first + 1, last - first - 1);
    if (table - tables.begin() >= first_list) {
        if (middle.empty()) where.fail(fmt::format("say which {0}, as in {0}.NAME.{1}", result.table, result.param));
        result.item = middle;
    } else if (result.table == "tank" && lower(middle) == "edges") {
        result.side = std::exchange(result.param, "edges");
    } else {
        result.param = lower(key.substr(first + 1));
    }
    return result;
}

std::size_t SettingKey::pick(std::span<const std::string_view> names, const Where& where) const {
    auto found = std::ranges::find(names, item);
    if (found == names.end()) {
        const std::string wanted = lower(item);
        found = std::ranges::find_if(
            names, [&](std::string_view name) { return name.size() == wanted.size() && lower(name) == wanted; });
    }
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    const double number = parse_number(item).value_or(0);
    if (number >= 1 && number <= static_cast<double>(names.size()) && number == std::round(number)) {
        return static_cast<std::size_t>(number) - 1;
    }
    if (names.empty()) where.fail(fmt::format("there is no {0} \"{1}\": the scene has no {0}", table, shortened(item)));
    where.fail(fmt::format(R"(there is no {} "{}"{})", table, shortened(item),
                           hint_for(item, names, "; the scene has " + shortened(alternatives(names)))));
}

std::string SettingKey::text() const {
    return fmt::format("{}{}{}.{}{}{}", table, item.empty() ? "" : ".", item, param, side.empty() ? "" : ".", side);
}

Value with_side(const Value& whole, std::string_view side, const Value& part) {
    Value table = whole;
    if (is_axis(side)) {
        table.where = part.where;
        axis_of(table, side, part.where) = part;
        return table;
    }
    if (whole.type != Value::Type::table) {
        table = {.where = part.where};
        for (const std::string_view name : side_names) table.put(name, whole);
    }
    table.put(side, part);
    return table;
}

std::string SettingId::text() const {
    return SettingKey{std::string(table), item, std::string(param->key), side}.text();
}

SettingId resolve(const Scene& scene, std::string_view key, const Where& where) {
    const SettingKey parts = SettingKey::parse(key, where);
    if (parts.param == "name") where.fail("a name cannot change while the scene runs");
    SettingId id{.side = parts.side};
    const auto look = [&]<class T>(const Schema<T>& table) {
        if (table.name != parts.table) return;
        id.table = table.name;
        id.param = &table.of({.key = parts.param, .where = where}).info;
    };
    look(schema<Tank>());
    look(schema<View>());
    look(schema<Rain>());
    look(schema<Music>());
    for_each_item_list([&]<class T>(std::vector<T> Scene::*list) {
        if (schema<T>().name != parts.table) return;
        id.place = place_of(scene.*list, parts, where);
        id.item = (scene.*list)[id.place].name;
        look(schema<T>());
    });
    if (id.param != nullptr) return id;
    where.fail(fmt::format(
        "{} cannot change while the scene runs; tank, view, rain, object, source, probe, screen, note and float can",
        parts.table));
}

bool same_setting(const Scene& scene, std::string_view key, std::string_view other) {
    try {
        return resolve(scene, key) == resolve(scene, other);
    } catch (const InputError&) {
        return false;
    }
}

Setting get_setting(const Scene& scene, const SettingId& id, const Where& where) {
    Setting setting{id.param};
    visit_setting(scene, id, where, [&](const auto& item, const auto& param) { setting.value = param.get(item); });
    if (is_axis(id.side)) setting.value = Value(axis_of(setting.value, id.side, where));
    return setting;
}

Setting get_setting(const Scene& scene, std::string_view key, const Where& where) {
    return get_setting(scene, resolve(scene, key, where), where);
}

void set_setting(Scene& scene, const SettingId& id, const Value& value) {
    bool files_change = false;
    const WaveType was = scene.tank.wave;
    visit_setting(scene, id, value.where, [&](auto& item, const auto& param) {
        const Value old = param.get(item);
        auto changed = item;
        param.set(changed, id.side.empty() ? value : with_side(old, id.side, value), scene.tank.wave);
        start_new_keys(item, changed, scene.tank);
        if (const auto fault = check_in(scene, changed)) value.where.fail(fault->message);
        if constexpr (std::is_same_v<decltype(changed), Probe>) {
            if (changed.point_count() != item.point_count() || changed.name != item.name) {
                std::vector<Probe> probes = scene.probes;
                probes[id.place] = changed;
                if (const auto fault = check_columns(probes)) value.where.fail(fault->message);
            }
        }
        item = std::move(changed);
        files_change = names_file(param.info, old) || names_file(param.info, value);
    });
    if (scene.tank.wave != was) follow_kind(scene.tank, was);
    if (scene.tank.is_water() && was != WaveType::water) flood_scene(scene);
    if (id.table == "tank" || id.param->key == "wavelength") tune_sources(scene);
    // A song that cannot be played is blamed on where it was named.
    if (id.table == "music" && (id.param->key == "file" || id.param->key == "formula")) scene.music.where = value.where;
    if (files_change) forget_unused_files(scene);
}

void set_setting(Scene& scene, std::string_view key, const Value& value) {
    set_setting(scene, resolve(scene, key, value.where), value);
}

}  // namespace wavetank
