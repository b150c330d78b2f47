#include "scene/toml/read.hpp"

#include <fmt/format.h>

#include <map>

#include "io/text.hpp"
#include "scene/schema/check.hpp"
#include "scene/schema/defaults.hpp"
#include "scene/schema/map_keys.hpp"
#include "scene/schema/setting.hpp"
#include "scene/spelling.hpp"
#include "scene/toml/read_table.hpp"
#include "scene/toml/toml.hpp"

namespace wavetank {
namespace {

/// The tables under `name`. A lone [poke] is plainly meant as one [[poke]].
std::span<Value> tables_named(Value& document, std::string_view name) {
    Value* found = document.find(name);
    if (found == nullptr) return {};
    return found->type == Value::Type::list ? std::span(found->items) : std::span(found, 1);
}

void fail_if(const std::optional<Fault>& fault, const Value& table) {
    if (!fault) return;
    const Value* culprit = table.find(fault->key);
    (culprit != nullptr ? *culprit : table).where.fail(fault->message);
}

/// Each table's name. One without a name gets its kind and number, such as "probe2".
std::vector<std::string> names_of(std::span<const Value> tables, std::string_view kind) {
    std::vector<std::string> names(tables.size());
    std::map<std::string, int> lines;
    for (std::size_t n = 0; n < tables.size(); ++n) {
        const Value* name = tables[n].find("name");
        if (name == nullptr) continue;
        decode(*name, {.key = "name"}, names[n]);
        if (trim(names[n]).empty()) name->where.fail("name must not be empty");
        const auto [earlier, fresh] = lines.emplace(names[n], name->where.line);
        if (!fresh) {
            const std::string owner = earlier->second > 0 ? fmt::format("the {} on line {}", kind, earlier->second)
                                                          : fmt::format("another {}", kind);
            name->where.fail(fmt::format("duplicate name \"{}\": {} has it already", shortened(names[n]), owner));
        }
    }
    for (std::size_t n = 0; n < tables.size(); ++n) {
        if (!names[n].empty()) continue;
        names[n] = fmt::format("{}{}", kind, n + 1);
        while (lines.contains(names[n])) names[n] += '_';
    }
    return names;
}

/// The tank that a scene's other tables are read for.
struct Basis {
    Tank tank;
    bool switched = false;  ///< --set has given the kind of wave, so the file's keys for another kind are no mistake
};

template <class T>
T read_item(const Value& table, const Basis& basis, const T& defaults) {
    T item = read_table(table, schema<T>(), defaults, basis.tank.wave);
    for (const Value& key : table.items) {
        const ParamInfo& info = schema<T>().of(key).info;
        if (!info.wave.has(basis.tank.wave) && (!basis.switched || is_typed(key)))
            key.where.fail(foreign_key_message(info, basis.tank.wave));
    }
    return basis.tank.wave == WaveType::membrane ? item : normalized(std::move(item));
}

void finish_item(Source& source, const Value& table, const Basis& /*basis*/) {
    source.where = (table.find("formula") != nullptr ? *table.find("formula") : table).where;
    const Value* frequency = table.find("frequency");
    const Value* wavelength = table.find("wavelength");
    if (frequency != nullptr && source.wavelength > 0 && is_typed(*frequency) == is_typed(*wavelength))
        wavelength->where.fail("give either frequency or wavelength, since each sets the other");
}

void finish_item(Object& object, const Value& table, const Basis& basis) {
    const Value* index = table.find("index");
    const Value* speed = table.find("speed");
    if (index != nullptr && speed != nullptr && speed->as_number() != 0 && is_typed(*index) == is_typed(*speed))
        speed->where.fail("give either index or speed, since each sets the other");
    if (!basis.tank.is_water() || object.is_wall()) return;
    if (table.find("depth") == nullptr && table.find("index") != nullptr)
        object.depth = depth_for_index(basis.tank, object.index);
    if (table.find("end_depth") == nullptr && table.find("end_index") != nullptr)
        object.end_depth = depth_for_index(basis.tank, object.end_index);
}

template <class T>
void read_single(const Value& document, const Basis& basis, T& out) {
    out = defaults_in<T>(basis.tank);
    const Value* table = document.find(schema<T>().name);
    if (table == nullptr) return;
    if (table->type == Value::Type::list) {
        table->where.fail(fmt::format("a scene has one {0}, so write [{0}] with single brackets", table->key));
    }
    out = read_item(*table, basis, out);
    if constexpr (requires { check(out, basis.tank); }) fail_if(check(out, basis.tank), *table);
}

void read_music(Value& document, const Basis& basis, Music& music) {
    Value* table = document.find("music");
    if (table == nullptr) return;
    // A song from --set takes the place of the scene's own formula.
    if (const Value* file = table->find("file"); file != nullptr && is_typed(*file)) {
        std::erase_if(table->items, [](const Value& item) {
            return !is_typed(item) && (item.key == "formula" || item.key == "duration");
        });
    }
    read_single(document, basis, music);
    const Value* song = table->find(music.file.empty() ? "formula" : "file");
    music.where = (song != nullptr ? *song : *table).where;
}

Basis read_tank(const Value& document) {
    Basis basis;
    const Value* table = document.find("tank");
    if (table == nullptr) return basis;
    // Its defaults depend on its own kind and size.
    if (table->type == Value::Type::table) basis.tank = read_table(*table, schema<Tank>());
    basis.switched = table->find("wave") != nullptr && is_typed(*table->find("wave"));
    read_single(document, Basis(basis), basis.tank);
    fail_if(check(basis.tank), *table);
    if (table->find("depth") == nullptr) basis.tank.depth.where = table->where;
    return basis;
}

template <class T>
void read_list(Value& document, std::size_t limit, const Basis& basis, std::vector<T>& out) {
    const Tank& tank = basis.tank;
    const T defaults = defaults_in<T>(tank);
    constexpr bool named = requires(T item) { item.name; };
    const std::string_view kind = schema<T>().name;
    const std::span<const Value> tables = tables_named(document, kind);
    if (tables.size() > limit) {
        tables[limit].where.fail(
            fmt::format("too many {}s: the limit is {}, and there are {}", kind, limit, tables.size()));
    }
    const std::vector<std::string> names = named ? names_of(tables, kind) : std::vector<std::string>();
    out.reserve(tables.size());
    for (const Value& table : tables) {
        T item = read_item(table, basis, defaults);
        if constexpr (named) item.name = names[out.size()];
        if constexpr (requires { finish_item(item, table, basis); }) finish_item(item, table, basis);
        if constexpr (requires { check(item, tank); }) fail_if(check(item, tank), table);
        out.push_back(std::move(item));
    }
}

/// Plays the changes through on a copy, so that a wrong one is found now and not in the middle of a run. Only now are
/// their units known, so values that were written with one become numbers.
void check_changes(Scene& scene, std::span<const Value> tables) {
    if (tables.empty()) return;
    std::vector<std::size_t> order(tables.size());
    for (std::size_t n = 0; n < order.size(); ++n) order[n] = n;
    std::ranges::stable_sort(order, {}, [&](std::size_t n) { return scene.changes[n].time; });
    Scene trial{.tank = scene.tank,
                .view = scene.view,
                .rain = scene.rain,
                .objects = scene.objects,
                .sources = scene.sources,
                .probes = scene.probes,
                .screens = scene.screens,
                .notes = scene.notes,
                .floats = scene.floats};
    for (const std::size_t n : order) {
        Change& change = scene.changes[n];
        const Where& where = tables[n].find("key")->where;
        const SettingId id = resolve(trial, change.key, where);
        if (id.table == "music") where.fail("the music cannot change while the scene runs, but what follows it can");
        const Value before = get_setting(trial, id, where).value;
        change.value = without_units(std::move(change.value), for_kind(*id.param, trial.tank.wave));
        set_setting(trial, id, change.value);
        if (change.over > 0 && !interpolate(before, get_setting(trial, id).value, 0)) {
            const Where& over = tables[n].find("over")->where;
            if (id.param->kind == ParamKind::ramp)
                over.fail("a colour map glides only between two lists of equally many colours; leave out over");
            over.fail(fmt::format("{} cannot glide from {} to {}; leave out over", shortened(change.key),
                                  before.describe(), change.value.describe()));
        }
    }
}

/// A slider's range is in the unit of its setting.
void read_slider_units(const Scene& scene, std::span<Value> tables) {
    for (Value& table : tables) {
        const Value* key = table.find("key");
        Value* range = table.find("range");
        if (key == nullptr || key->type != Value::Type::text || range == nullptr) continue;
        const std::string_view unit = for_kind(*resolve(scene, key->text, key->where).param, scene.tank.wave).unit;
        Vec2 ends;
        decode(*range, {.key = "range", .unit = unit, .valid = any_number}, ends);
        range->items = Value::of(ends).items;
    }
}

void check_sliders(const Scene& scene, std::span<const Value> tables) {
    for (std::size_t n = 0; n < tables.size(); ++n) {
        const Slider& slider = scene.sliders[n];
        get_setting(scene, slider.key, tables[n].find("key")->where);
        if (slider.range.x > slider.range.y) tables[n].find("range")->where.fail("range must give its lower end first");
    }
}

/// Takes out the sliders or changes whose setting is for another kind of wave than the scene's.
void drop_foreign_entries(Value& document, std::string_view name, const Scene& scene) {
    const auto foreign = [&](const Value& table) {
        const Value* key = table.find("key");
        return key != nullptr && key->type == Value::Type::text &&
               !resolve(scene, key->text, key->where).param->wave.has(scene.tank.wave);
    };
    const std::span<Value> tables = tables_named(document, name);
    if (std::ranges::none_of(tables, foreign)) return;
    std::vector<Value> kept(tables.begin(), tables.end());
    std::erase_if(kept, foreign);
    document.put(name, Value::list(std::move(kept)));
}

/// An absorbing wall is a free one that swallows all, so with an absorption of its own it is just a free one.
void free_absorbing_walls(Value& document) {
    for (Value& table : tables_named(document, "object")) {
        Value* material = table.find("material");
        const Value* absorption = table.find("absorption");
        if (material == nullptr || absorption == nullptr || lower(material->text) != "absorbing") continue;
        if (is_typed(*absorption) || !is_typed(*material)) material->text = "free";
    }
}

void check_format(const Value& document) {
    const Value* format = document.find("format");
    if (format == nullptr) return;
    if (format->as_number().value_or(0) > scene_format) {
        format->where.fail(
            fmt::format("this scene has format {}, which needs a newer wavetank; this one reads format {}",
                        format->describe(), scene_format));
    }
    if (format->as_number() != scene_format) {
        format->where.fail(fmt::format("format must be {}, not {}", scene_format, format->describe()));
    }
}

void check_top_level(const Value& document) {
    constexpr auto keys = std::to_array<std::string_view>({"format", "title", "description", "topics", "tank", "view",
                                                           "initial", "rain", "music", "object", "source", "probe",
                                                           "screen", "note", "float", "slider", "poke", "change"});
    for (const Value& item : document.items) {
        if (std::ranges::find(keys, item.key) == keys.end()) fail_unknown_key(item, "the scene", keys);
    }
}

/// The value that a side or a part is put into when the file does not give one.
Value default_of(const SettingKey& key, const Where& where) {
    Value value{.where = where};
    const auto look = [&]<class T>(const T& defaults) {
        if (schema<T>().name == key.table) value = schema<T>().of({.key = key.param, .where = where}).get(defaults);
    };
    for_each_table([&]<class T>(T Scene::*) { look(T{}); });
    for_each_item_list([&]<class T>(std::vector<T> Scene::*) { look(T{}); });
    return value;
}

}  // namespace

void override_setting(Value& document, std::string_view assignment) {
    const Where where{std::make_shared<const std::string>("--set " + shortened(assignment))};
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) where.fail("write KEY=VALUE, as in tank.resolution=512");
    Value value = parse_loose_value(assignment.substr(equals + 1), where);
    std::string_view name = trim(assignment.substr(0, equals));
    const std::string whole = lower(name);
    if (whole == "title" || whole == "description" || whole == "topics") {
        document.put(whole, std::move(value));
        return;
    }
    // As in tank.depth.heights, where the last word is a key of a map's table.
    constexpr std::array maps{".index", ".depth", ".speed", ".density", ".damping"};
    const std::string holder = whole.substr(0, whole.rfind('.'));
    const std::string map_key = whole.substr(whole.rfind('.') + 1);
    const bool of_map =
        (whole.starts_with("initial.") ||
         std::ranges::any_of(maps, [&](const char* end) { return holder.ends_with(end); })) &&
        std::ranges::count(whole, '.') > (whole.starts_with("initial.") || whole.starts_with("tank.") ? 1 : 2) &&
        std::ranges::count(map_keys, map_key) > 0;
    if (of_map) name = name.substr(0, name.rfind('.'));
    const SettingKey key = SettingKey::parse(name, where);
    Value* table = document.find(key.table);
    if (!key.item.empty()) {
        const std::span<Value> tables = tables_named(document, key.table);
        const std::vector<std::string> names = names_of(tables, key.table);
        table = &tables[key.pick(std::vector<std::string_view>(names.begin(), names.end()), where)];
    } else if (table == nullptr) {
        table = &document.put(key.table, {.where = where});
    }
    if (of_map) {
        const Value* written = table->find(key.param);
        Value map = written != nullptr && written->type == Value::Type::table ? *written : Value{};
        map.where = where;
        map.put(map_key, std::move(value));
        value = std::move(map);
    }
    if (!key.side.empty()) {
        const Value* written = table->find(key.param);
        value = with_side(written != nullptr ? *written : default_of(key, where), key.side, value);
    }
    table->put(key.param, std::move(value));
}

Scene read_scene(Value document) {
    check_format(document);
    check_top_level(document);
    Scene scene;
    if (const Value* title = document.find("title")) decode(*title, {.key = "title"}, scene.title);
    if (const Value* text = document.find("description")) decode(*text, {.key = "description"}, scene.description);
    if (const Value* topics = document.find("topics")) decode(*topics, {.key = "topics"}, scene.topics);
    const Basis basis = read_tank(document);
    scene.tank = basis.tank;
    read_single(document, basis, scene.view);
    read_single(document, basis, scene.initial);
    read_single(document, basis, scene.rain);
    read_music(document, basis, scene.music);
    free_absorbing_walls(document);
    read_list(document, most_objects, basis, scene.objects);
    read_list(document, most_sources, basis, scene.sources);
    read_list(document, most_probes, basis, scene.probes);
    if (!scene.probes.empty()) fail_if(check_columns(scene.probes), tables_named(document, "probe").back());
    read_list(document, most_screens, basis, scene.screens);
    read_list(document, most_notes, basis, scene.notes);
    read_list(document, most_floats, basis, scene.floats);
    tune_sources(scene);
    if (basis.switched) {
        for (const std::string_view name : {"slider", "change"}) drop_foreign_entries(document, name, scene);
    }
    read_slider_units(scene, tables_named(document, "slider"));
    read_list(document, most_sliders, basis, scene.sliders);
    check_sliders(scene, tables_named(document, "slider"));
    const std::span<const Value> pokes = tables_named(document, "poke");
    const std::span<const Value> changes = tables_named(document, "change");
    if (const std::size_t events = pokes.size() + changes.size(); events > most_events) {
        const Value& last = changes.empty() ? pokes.back() : changes.back();
        last.where.fail(
            fmt::format("too many pokes and changes: the limit is {}, and there are {}", most_events, events));
    }
    read_list(document, most_events, basis, scene.pokes);
    read_list(document, most_events, basis, scene.changes);
    check_changes(scene, changes);
    return scene;
}

}  // namespace wavetank
