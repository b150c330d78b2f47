#include "session/items.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "scene/schema/defaults.hpp"
#include "scene/schema/setting.hpp"
#include "scene/theory.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/save.hpp"
#include "scene/toml/toml.hpp"
#include "scene/toml/write.hpp"
#include "session/conversion.hpp"
#include "session/shallows.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

template <class T>
std::size_t kind_index() {
    static const std::size_t index = Item(T{}).index();
    return index;
}

/// Calls `visit(list, chosen)` for each list, where `chosen(item)` says whether an item is in the selection.
template <class AnyScene, class Visit>
void visit_lists(AnyScene& scene, const Selection& selection, Visit visit) {
    for_each_item_list([&]<class T>(std::vector<T> Scene::*list) {
        std::set<std::string_view> names;
        for (const ItemId& id : selection) {
            if (id.kind == kind_index<T>()) names.insert(id.name);
        }
        if (!names.empty()) visit(scene.*list, [&](const T& item) { return names.contains(item.name); });
    });
}

template <class T>
void rename_in_list(Scene& scene, std::vector<T>& list, const std::string& from, const std::string& to) {
    const auto follow = [&](std::string& key) {
        SettingId id = resolve(scene, key);
        if (id.table != schema<T>().name || id.item != from) return;
        id.item = to;
        key = id.text();
    };
    for (Slider& slider : scene.sliders) follow(slider.key);
    for (Change& change : scene.changes) follow(change.key);
    rename_in_formulas(scene, schema<T>().name, from, to);
    std::ranges::find(list, from, &T::name)->name = to;
}

constexpr double roomy_side = 1e20;

bool has_object_with(const Value& document, std::string_view key) {
    const Value* objects = document.find("object");
    return objects != nullptr &&
           std::ranges::any_of(objects->items, [&](const Value& object) { return object.find(key) != nullptr; });
}

/// Gives the keys that were left out the defaults of the tank that the items are for.
template <class T>
void swap_defaults(std::vector<T>& items, const Tank& read_in, const Tank& wanted) {
    const T assumed = defaults_in<T>(read_in);
    const T proper = defaults_in<T>(wanted);
    for (T& item : items) {
        for (const Param<T>& param : schema<T>().params) {
            const bool scales = !param.info.unit.empty() && param.applies(item);
            if (scales && param.get(item) == param.get(assumed)) param.copy(proper, item);
        }
    }
}

}  // namespace

ItemId id_of(const Item& item) {
    return {item.index(), std::visit([](const auto& one) { return one.name; }, item)};
}

std::string_view table_of(const Item& item) {
    return std::visit([]<class T>(const T&) { return schema<T>().name; }, item);
}

std::string kind_name(const Item& item) {
    const auto name = []<class T>(const T& one) {
        const Param<T>* shape = schema<T>().find("shape");
        if (shape == nullptr) return std::string(schema<T>().name);
        const std::string text = shape->get(one).text;
        if constexpr (std::is_same_v<T, Source>) {
            if (one.is_stamp()) return text + " stamp";
            if (one.is_row()) return std::string("row of sources");
        }
        if constexpr (std::is_same_v<T, Probe>) return one.is_array() ? text + " of probes" : std::string("probe");
        return text + (std::is_same_v<T, Source> && text != "hull" ? " source" : "");
    };
    return std::visit(name, item);
}

bool is_confined(const Item& item) {
    return !std::holds_alternative<Object>(item) && !std::holds_alternative<Note>(item);
}

std::vector<ItemId> all_ids(const Scene& scene) {
    std::vector<ItemId> ids;
    for_each_item_list([&]<class T>(std::vector<T> Scene::*list) {
        for (const T& item : scene.*list) ids.push_back({kind_index<T>(), item.name});
    });
    return ids;
}

std::optional<Item> find_item(const Scene& scene, const ItemId& id) {
    std::vector<Item> items = find_items(scene, {id});
    return items.empty() ? std::nullopt : std::optional(std::move(items.front()));
}

std::vector<Item> find_items(const Scene& scene, const Selection& selection) {
    std::vector<Item> items;
    visit_lists(scene, selection, [&](const auto& list, auto chosen) {
        for (const auto& item : list) {
            if (chosen(item)) items.emplace_back(item);
        }
    });
    return items;
}

void put_items(Scene& scene, std::span<const Item> items) {
    for_each_item_list([&]<class T>(std::vector<T> Scene::*member) {
        std::vector<T>& list = scene.*member;
        std::map<std::string, std::size_t> places;
        for (std::size_t n = 0; n < list.size(); ++n) places.emplace(list[n].name, n);
        for (const Item& item : items) {
            const T* one = std::get_if<T>(&item);
            if (one == nullptr) continue;
            const auto [place, fresh] = places.emplace(one->name, list.size());
            (fresh ? list.emplace_back() : list[place->second]) = *one;
        }
    });
}

Selection add_items(Scene& scene, std::vector<Item> items) {
    Selection added;
    for_each_item_list([&]<class T>(std::vector<T> Scene::*list) {
        std::set<std::string> taken;
        for (const T& other : scene.*list) taken.insert(other.name);
        std::map<std::string, int> next_numbers;
        for (Item& item : items) {
            T* one = std::get_if<T>(&item);
            if (one == nullptr) continue;
            const std::string stem = one->name.substr(0, one->name.find_last_not_of("0123456789") + 1);
            int& number = next_numbers.try_emplace(stem, 2).first->second;
            while (!taken.insert(one->name).second) one->name = fmt::format("{}{}", stem, number++);
            if constexpr (std::is_same_v<T, Source>) one->shots = 0;  // firing is no part of the document
            added.push_back({kind_index<T>(), one->name});
            (scene.*list).push_back(std::move(*one));
        }
    });
    return added;
}

void remove_items(Scene& scene, const Selection& selection) {
    visit_lists(scene, selection, [](auto& list, auto chosen) { std::erase_if(list, chosen); });
    if (std::ranges::count(selection, ItemId{kind_index<Source>(), scene.view.reference}) > 0)
        scene.view.reference = {};
}

void reorder_items(Scene& scene, const Selection& selection, bool up) {
    visit_lists(scene, selection, [&](auto& list, auto chosen) {
        if (up) std::ranges::reverse(list);
        for (std::size_t n = 1; n < list.size(); ++n) {
            if (chosen(list[n]) && !chosen(list[n - 1])) std::swap(list[n], list[n - 1]);
        }
        if (up) std::ranges::reverse(list);
    });
}

void rename_item(Scene& scene, const ItemId& id, const std::string& name) {
    if (!find_item(scene, id)) return;
    visit_lists(scene, {id}, [&](auto& list, auto /*chosen*/) { rename_in_list(scene, list, id.name, name); });
    // Under its new name it enters the document whole, and firing is no part of that.
    const auto source = std::ranges::find(scene.sources, name, &Source::name);
    if (id.kind == kind_index<Source>() && name != id.name && source != scene.sources.end()) source->shots = 0;
}

std::string items_text(const Scene& scene, const Selection& selection) {
    Scene part{.folder = scene.folder};
    put_items(part, find_items(scene, selection));
    if (scene.tank.wave == WaveType::membrane) return scene_text(with_absolute_files(std::move(part)));
    // The other kinds' defaults follow the tank. No length is a default in one so large, so each is written out.
    part.tank = {.wave = scene.tank.wave, .size = {roomy_side, roomy_side}};
    const std::string text = scene_text(with_absolute_files(std::move(part)));
    return fmt::format("format = {}\n{}", scene_format, text.substr(std::min(text.find("\n[["), text.size())));
}

std::optional<std::vector<Item>> items_in_text(std::string_view text, const Scene& scene) {
    const std::string source = "the pasted text";
    WaveType wave = scene.tank.wave;
    try {
        const Value document = parse_toml(text, source);
        if (document.find("tank") != nullptr || document.find("title") != nullptr) return std::nullopt;
        const bool has_speed = has_object_with(document, "index") || has_object_with(document, "speed");
        if (has_speed && wave == WaveType::water) wave = WaveType::membrane;
        if (has_object_with(document, "density")) wave = WaveType::sound;
        if (has_object_with(document, "depth")) wave = WaveType::water;
    } catch (const InputError&) {
        return std::nullopt;
    }
    // They come from a tank of unknown size.
    const std::array<std::string, 2> roomy{fmt::format("tank.size=[{0}, {0}]", roomy_side),
                                           fmt::format("tank.wave={}", wave_names.at(static_cast<std::size_t>(wave)))};
    Scene part = parse_scene(text, source, roomy);
    if (wave != WaveType::membrane)
        for_each_item_list([&](auto list) { swap_defaults(part.*list, part.tank, scene.tank); });
    if (!scene.tank.is_sound()) {
        for (Object& object : part.objects) object.density = {};
    }
    const bool water = wave == WaveType::water;
    if (water != scene.tank.is_water()) {
        const Shallows shallows(water ? converted(scene, WaveType::water).scene : scene);
        for (Object& object : part.objects) water ? shallows.drain(object) : shallows.flood(object);
    }
    std::vector<Item> items = find_items(part, all_ids(part));
    return items.empty() ? std::nullopt : std::optional(std::move(items));
}

}  // namespace wavetank
