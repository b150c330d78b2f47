#include "scene/overrule.hpp"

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

}  // namespace

void overrule_take(Scene& scene, std::string_view assignment) {
    SettingKey held;
    try {
        held = canonical_key(scene, assignment.substr(0, assignment.find('=')));
    } catch (const InputError&) {
        return;  // such as the title, which no change can name
    }
    std::vector<Change> kept;
    for (Change& change : scene.changes) {
        const SettingKey key = change.order > 0 ? canonical_key(scene, change.key) : SettingKey{};
        if (key.table == held.table && key.item == held.item && key.param == held.param) {
            if (held.side.empty() || held.side == key.side) continue;
            if (key.side.empty()) {
                const Value now = get_setting(scene, held.text()).value;
                const Value* side = now.find(held.side);
                change.value = with_side(change.value, held.side, side != nullptr ? *side : now);
            }
        }
        kept.push_back(change);
        // A look sets several keys, of which the held one may be one.
        if (key.text() != "view.look" || held.table != "view") continue;
        change.key = held.text();
        change.value = get_setting(scene, change.key).value;
        kept.push_back(std::move(change));
    }
    scene.changes = std::move(kept);
}

}  // namespace wavetank
