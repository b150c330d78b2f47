#include "session/trimmings.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "scene/schema/check.hpp"
#include "session/revise.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

template <class Visit>
void for_each_trimming_list(Visit visit) {
    visit(&Scene::probes);
    visit(&Scene::screens);
    visit(&Scene::notes);
    visit(&Scene::floats);
    visit(&Scene::sliders);
}

/// Music plays on the viewer's clock, so the pace decides what is heard at each step.
bool pace_alters_wave(const Scene& scene) {
    const auto follows = [](const Source& source) { return source.follow != Follow::none; };
    return scene.music.plays() || scene.rain.follow != Follow::none || std::ranges::any_of(scene.sources, follows);
}

/// The points of `wanted`, and the arrays of `kept`, whose tapes are part of the wave's state.
std::vector<Probe> with_arrays_of(const std::vector<Probe>& wanted, const std::vector<Probe>& kept) {
    std::vector<Probe> arrays;
    std::ranges::copy_if(kept, std::back_inserter(arrays), &Probe::is_array);
    std::vector<Probe> probes;
    auto next = arrays.begin();
    for (const Probe& probe : wanted) {
        if (probe.is_array()) {
            if (next != arrays.end()) probes.push_back(*next++);
        } else if (std::ranges::count(arrays, probe.name, &Probe::name) == 0) {
            probes.push_back(probe);
        }
    }
    probes.insert(probes.end(), next, arrays.end());
    return probes;
}

Scene with_trimmings(Scene scene, const Scene& from) {
    const double time_scale = scene.view.time_scale;
    scene.view = from.view;
    if (pace_alters_wave(scene)) scene.view.time_scale = time_scale;
    scene.title = from.title;
    scene.description = from.description;
    scene.topics = from.topics;
    std::vector<Probe> probes = with_arrays_of(from.probes, scene.probes);
    for_each_trimming_list([&](auto list) { scene.*list = from.*list; });
    scene.probes = std::move(probes);
    return scene;
}

template <class T>
bool has_place_in(const Scene& scene, const T& item) {
    if constexpr (requires { check(item, scene.tank); }) return !check(item, scene.tank);
    return true;
}

bool has_place_in(const Scene& scene, const Slider& slider) {
    try {
        get_setting(scene, slider.key);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

bool same_script(const Revision& one, const Revision& other) {
    return one.script == other.script || *one.script == *other.script;
}

}  // namespace

bool is_trimming(const Scene& scene, const SettingId& setting) {
    if (setting.table == "view") return setting.param->key != "time_scale" || !pace_alters_wave(scene);
    if (setting.table == "probe") {
        const auto probe = std::ranges::find(scene.probes, setting.item, &Probe::name);
        return probe == scene.probes.end() || !probe->is_array();
    }
    return setting.table == "screen" || setting.table == "note" || setting.table == "float";
}

bool same_wave(const Scene& one, const Scene& other) {
    return with_trimmings(one, other) == other;
}

bool same_wave(const Revision& one, const Revision& other) {
    return same_script(one, other) && same_wave(one.scene, other.scene);
}

Scene retrimmed(const Scene& scene, const Scene& before, const Scene& after) {
    Scene result = carried(with_trimmings(scene, before), with_trimmings(scene, after), scene);
    for_each_trimming_list([&](auto list) {
        auto items = before.*list == after.*list ? scene.*list : result.*list;
        std::erase_if(items, [&](const auto& item) { return !has_place_in(result, item); });
        result.*list = std::move(items);
    });
    return with_trimmings(scene, result);
}

Scene trimmed_as_now(Scene scene, const Revision& then, const Revision& now) {
    if (then.scene.tank.wave == now.scene.tank.wave && same_script(then, now))
        return retrimmed(scene, then.scene, now.scene);
    // Another kind of wave has its own pace and look, and another script may move markers that have since gone.
    scene.view = seen_from(scene.view, now.scene.view);
    return scene;
}

}  // namespace wavetank
