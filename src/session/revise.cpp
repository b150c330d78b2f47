#include "session/revise.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "io/text.hpp"
#include "scene/schema/check.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "scene/spelling.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

template <class T>
std::map<std::string_view, const T*> by_name(const std::vector<T>& items) {
    std::map<std::string_view, const T*> map;
    for (const T& item : items) map.emplace(item.name, &item);
    return map;
}

template <class T>
std::optional<Fault> fault_of(const T& item, const Tank& tank) {
    if constexpr (requires { check(item, tank); }) return check(item, tank);
    return std::nullopt;
}

template <class T>
T carried_fields(const T& before, const T& after, T onto) {
    if (before == after) return onto;
    for (const Param<T>& param : schema<T>().params) {
        if (param.get(before) != param.get(after)) param.copy(after, onto);
    }
    return normalized(std::move(onto));
}

template <class T>
std::vector<T> carried_items(const std::vector<T>& before, const std::vector<T>& after, const std::vector<T>& onto,
                             const Tank& tank) {
    if (before == onto) return after;
    const auto earlier = by_name(before);
    const auto other = by_name(onto);
    const auto later = by_name(after);
    std::vector<T> result = after;
    for (std::size_t n = 0; n < after.size(); ++n) {
        T& item = result[n];
        // A renamed item stands where its old name has gone.
        const bool renamed =
            before.size() == after.size() && !earlier.contains(item.name) && !later.contains(before[n].name);
        const std::string& name = renamed ? before[n].name : after[n].name;
        if (!earlier.contains(name) || !other.contains(name)) continue;
        T mixed = carried_fields(*earlier.at(name), item, *other.at(name));
        if (!fault_of(mixed, tank)) item = std::move(mixed);
    }
    return result;
}

/// Puts each field through its descriptor, as a file's would go.
template <class T>
void revise_fields(T& item) {
    item = normalized(std::move(item));
    T scratch;
    for (const Param<T>& param : schema<T>().params) {
        if (param.applies(item)) param.set(scratch, param.get(item));
    }
}

template <class T>
void revise_items(const std::vector<T>& before, std::vector<T>& after, const Tank& tank, bool tank_changed) {
    if (!tank_changed && before == after) return;
    const std::string_view kind = schema<T>().name;
    const auto earlier = by_name(before);
    std::set<std::string_view> names;
    for (T& item : after) {
        const auto old = earlier.find(item.name);
        const bool changed = old == earlier.end() || *old->second != item;
        if (changed) revise_fields(item);
        if (const auto fault = changed || tank_changed ? fault_of(item, tank) : std::nullopt) {
            throw InputError(fault->message);
        }
        if (trim(item.name).empty()) throw InputError("a name must not be empty");
        if (!names.insert(item.name).second) {
            throw InputError(fmt::format("another {} is called \"{}\" already", kind, shortened(item.name)));
        }
    }
}

void check_count(std::string_view kind, std::size_t count, std::size_t limit) {
    if (count > limit) throw InputError(fmt::format("too many {}: the limit is {}", kind, limit));
}

template <class Work>
bool is_refused(Work work) {
    try {
        work();
        return false;
    } catch (const InputError&) {
        return true;
    }
}

}  // namespace

Scene carried(const Scene& before, const Scene& after, const Scene& onto) {
    Scene result = after;
    for_each_table([&](auto table) { result.*table = carried_fields(before.*table, after.*table, onto.*table); });
    result.music.where = after.music.where;  // or a bad new song would be blamed on the line of the old one
    if (check(result.tank)) result.tank = after.tank;
    for_each_item_list(
        [&](auto list) { result.*list = carried_items(before.*list, after.*list, onto.*list, result.tank); });
    return result;
}

Scene revised(const Scene& before, Scene after) {
    check_count("objects", after.objects.size(), most_objects);
    check_count("sources", after.sources.size(), most_sources);
    check_count("probes", after.probes.size(), most_probes);
    check_count("screens", after.screens.size(), most_screens);
    check_count("notes", after.notes.size(), most_notes);
    check_count("floats", after.floats.size(), most_floats);
    check_count("sliders", after.sliders.size(), most_sliders);
    for_each_table([&](auto table) {
        if (before.*table != after.*table) revise_fields(after.*table);
    });
    if (const auto fault = check(after.tank)) throw InputError(fault->message);
    const bool tank_changed = before.tank.true_size() != after.tank.true_size();
    for_each_item_list([&](auto list) { revise_items(before.*list, after.*list, after.tank, tank_changed); });
    if (const auto fault = before.probes != after.probes ? check_columns(after.probes) : std::nullopt)
        throw InputError(fault->message);
    std::vector<Slider> sliders = after.sliders;
    std::erase_if(sliders, [&](const Slider& slider) { return is_refused([&] { get_setting(after, slider.key); }); });
    after.sliders = std::move(sliders);
    return after;
}

void keep_meaning(std::string& key, const Scene& before, const Scene& after) {
    SettingKey parts = SettingKey::parse(key, {});
    const double number = parse_number(parts.item).value_or(0);
    for_each_item_list([&]<class T>(std::vector<T> Scene::*list) {
        const std::vector<T>& old = before.*list;
        const bool listed = number >= 1 && number <= static_cast<double>(old.size());
        if (schema<T>().name != parts.table || !listed) return;
        if (std::ranges::count(old, parts.item, &T::name) > 0) return;
        const std::size_t n = static_cast<std::size_t>(number) - 1;
        if (n < (after.*list).size() && (after.*list)[n].name == old[n].name) return;
        parts.item = old[n].name;
        key = parts.text();
    });
}

void prune(std::vector<Poke>& pokes, std::vector<Change>& changes, const Scene& scene) {
    std::erase_if(pokes, [&](const Poke& poke) { return check(poke, scene.tank).has_value(); });
    std::vector<Change*> order;
    order.reserve(changes.size());
    for (Change& change : changes) order.push_back(&change);
    std::ranges::stable_sort(order, {}, &Change::time);
    Scene trial = scene;
    for (Change* change : order) {
        if (is_refused([&] { set_setting(trial, change->key, change->value); })) change->key.clear();
    }
    std::erase_if(changes, [](const Change& change) { return change.key.empty(); });
}

bool is_rescaled(const Scene& before, const Scene& after) {
    const Tank& was = before.tank;
    const Tank& is = after.tank;
    if (was.wave != is.wave) return was.is_sound() || was.is_light() || is.is_sound() || is.is_light();
    return was.size.x != is.size.x && was.size.y != is.size.y && before.view.time_scale != after.view.time_scale;
}

View seen_from(View view, const View& from) {
    view.mode = from.mode;
    view.display = from.display;
    view.azimuth = from.azimuth;
    view.elevation = from.elevation;
    view.zoom = from.zoom;
    view.pan = from.pan;
    return view;
}

}  // namespace wavetank
