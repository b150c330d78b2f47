#include "scene/overrule.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "scene/schema.hpp"
#include "scene/setting.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// The key with its item's own name, however that was spelt or numbered.
SettingKey canonical_key(const Scene& scene, std::string_view text) {
    SettingKey key = SettingKey::parse(text, {});
    for_each_item_list([&]<class T>(std::vector<T> Scene::*list) {
        if (schema<T>().name != key.table) return;
        std::vector<std::string_view> names;
        for (const T& item : scene.*list) names.emplace_back(item.name);
        key.item = names[key.pick(names, {})];
    });
    return key;
}

/// Such as a packet's cycles, when the signal is held at a sine.
void drop_what_no_longer_fits(Scene& scene) {
    std::ranges::stable_sort(scene.changes, {}, &Change::time);
    std::vector<Change> changes = std::exchange(scene.changes, {});
    Scene trial = scene;
    for (Change& change : changes) {
        try {
            set_setting(trial, change.key, change.value);
        } catch (const InputError&) {
            if (change.order > 0) continue;
        }
        scene.changes.push_back(std::move(change));
    }
}

}  // namespace

void overrule_take(Scene& scene, std::string_view assignment) {
    if (std::ranges::none_of(scene.changes, [](const Change& change) { return change.order > 0; })) return;
    SettingKey held;
    Value value;
    try {
        held = canonical_key(scene, assignment.substr(0, assignment.find('=')));
        value = get_setting(scene, held.text()).value;
    } catch (const InputError&) {
        return;  // such as the title, which no change can name
    }
    // The entries stay, with another value, as they also tell that this is a take and how long it is.
    std::vector<Change> changes;
    for (const Change& change : scene.changes) {
        changes.push_back(change);
        if (change.order == 0) continue;
        const SettingKey key = canonical_key(scene, change.key);
        const bool same = key.table == held.table && key.item == held.item && key.param == held.param;
        if (same && (held.side.empty() || held.side == key.side)) {
            changes.back().value = get_setting(scene, change.key).value;
        } else if (same && key.side.empty()) {
            const Value* edge = value.find(held.side);
            changes.back().value = with_side(change.value, held.side, edge != nullptr ? *edge : value);
        } else if (key.text() == "view.look" && held.table == "view") {
            // A look sets several keys, of which the held one may be one.
            changes.push_back({.time = change.time, .key = held.text(), .value = value, .order = change.order});
        }
    }
    scene.changes = std::move(changes);
    drop_what_no_longer_fits(scene);
}

}  // namespace wavetank
