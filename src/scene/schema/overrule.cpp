#include "scene/schema/overrule.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "scene/schema/setting.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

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
    SettingId held;
    Value value;
    try {
        held = resolve(scene, assignment.substr(0, assignment.find('=')));
        value = get_setting(scene, held).value;
    } catch (const InputError&) {
        return;  // such as the title, which no change can name
    }
    // The entries stay, with another value, as they also tell that this is a take and how long it is.
    const SettingId look = resolve(scene, "view.look");
    std::vector<Change> changes;
    for (const Change& change : scene.changes) {
        changes.push_back(change);
        if (change.order == 0) continue;
        const SettingId key = resolve(scene, change.key);
        if (held.covers(key)) {
            changes.back().value = get_setting(scene, key).value;
        } else if (key.covers(held)) {
            const Value* edge = value.find(held.side);
            changes.back().value = with_side(change.value, held.side, edge != nullptr ? *edge : value);
        } else if (key == look && held.table == look.table) {
            // A look sets several keys, of which the held one may be one.
            changes.push_back({.time = change.time, .key = held.text(), .value = value, .order = change.order});
        }
    }
    scene.changes = std::move(changes);
    drop_what_no_longer_fits(scene);
}

}  // namespace wavetank
