#include "session/take.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "scene/schema/check.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "session/revise.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Well within the size of a scene file that can be opened.
constexpr std::size_t most_take_entries = 250'000;

/// To set such a frequency would clear the wavelength that it follows.
template <class T>
bool follows_another([[maybe_unused]] const T& item, [[maybe_unused]] const ParamInfo& info) {
    if constexpr (std::is_same_v<T, Source>) return item.wavelength > 0 && info.key == "frequency";
    return false;
}

/// A setting that has just come to apply is always listed, as a replay may hold an older value for it.
template <class T>
void list_differences(const T& before, const T& after, const std::string& item, std::vector<Change>& changes,
                      WaveType was = {}, WaveType is = {}) {
    if (before == after && was == is) return;
    for (const Param<T>& param : schema<T>().params) {
        const bool applied = param.applies(before, was) && !follows_another(before, param.info);
        if (!param.applies(after, is) || follows_another(after, param.info)) continue;
        if (applied && param.get(before) == param.get(after)) continue;
        const SettingKey key{std::string(schema<T>().name), item, std::string(param.info.key)};
        changes.push_back({.key = key.text(), .value = param.get(after)});
    }
}

template <class T>
bool same_names(const std::vector<T>& one, const std::vector<T>& other) {
    return std::ranges::equal(one, other, {}, &T::name, &T::name);
}

/// Of everything but the view, in the items that both scenes have.
std::vector<Change> settings_changed(const Scene& before, const Scene& after) {
    std::vector<Change> changes;
    const WaveType was = before.tank.wave;
    list_differences(before.tank, after.tank, "", changes, was, after.tank.wave);
    list_differences(before.rain, after.rain, "", changes);
    for_each_item_list([&]<class T>(std::vector<T> Scene::*list) {
        const std::vector<T>& earlier = before.*list;
        const bool aligned = same_names(earlier, after.*list);
        for (std::size_t n = 0; n < (after.*list).size(); ++n) {
            const T& item = (after.*list)[n];
            const auto old = aligned ? earlier.begin() + n : std::ranges::find(earlier, item.name, &T::name);
            if (old != earlier.end()) list_differences(*old, item, item.name, changes, was, after.tank.wave);
        }
    });
    return changes;
}

/// The boat that an edit has put on the water, if that is all that it has done to the list of sources.
const Source* launched_boat(const Scene& before, const Scene& after, const Tank& first_tank) {
    if (after.sources.size() != before.sources.size() + 1) return nullptr;
    const Source& last = after.sources.back();
    const bool rest_stay = std::ranges::equal(before.sources, std::span(after.sources).first(before.sources.size()));
    return rest_stay && last.is_hull() && !last.moves() && last.stop == infinity && !check(last, first_tank) ? &last
                                                                                                             : nullptr;
}

/// A scene is checked after each change, so some must wait for others. Throws an InputError if no order will do.
std::vector<Change> in_valid_order(Scene scene, std::vector<Change> pending) {
    std::vector<Change> ordered;
    while (!pending.empty()) {
        std::vector<Change> waiting;
        for (const Change& change : pending) {
            try {
                set_setting(scene, change.key, change.value);
                ordered.push_back(change);
            } catch (const InputError&) {
                waiting.push_back(change);
            }
        }
        if (waiting.size() == pending.size()) {
            throw InputError(fmt::format("A take cannot record that change of {}.", waiting.front().key));
        }
        pending = std::move(waiting);
    }
    return ordered;
}

}  // namespace

std::optional<double> take_seconds(const Scene& scene, double from) {
    double end = -infinity;
    std::vector<std::pair<double, double>> paces;
    for (const Poke& poke : scene.pokes) {
        if (poke.order > 0) end = std::max({end, poke.time, scene.view.poster_time});
    }
    for (const Change& change : scene.changes) {
        if (change.order > 0) end = std::max({end, change.time + change.over, scene.view.poster_time});
        if (!same_setting(scene, change.key, "view.time_scale")) continue;
        paces.emplace_back(change.time + change.over / 2, change.value.as_number().value_or(1));
    }
    if (end <= from) return std::nullopt;
    std::ranges::stable_sort(paces, {}, &std::pair<double, double>::first);
    paces.emplace_back(end, 1);
    double seconds = 0;
    double pace = scene.view.time_scale;
    for (const auto& [time, next_pace] : paces) {
        const double until = std::clamp(time, from, end);
        seconds += (until - std::exchange(from, until)) / std::exchange(pace, next_pace);
    }
    return seconds;
}

Take::Take(Session& session)
    : start_(session.document()), script_(start_.changes), backend_(session.backend_name()), jumps_(session.jumps()) {
    for (const Poke& poke : start_.pokes) order_ = std::max(order_, poke.order);
    for (const Change& change : start_.changes) order_ = std::max(order_, change.order);
    session.set_observer(
        {[this, &session](const Poke& poke) { note_poke(session, poke); },
         [this, &session](const Scene& before, const Scene& after) { note_edit(session, before, after); }});
}

int Take::next_order() {
    if (order_ < std::numeric_limits<int>::max()) ++order_;
    return order_;
}

void Take::follow(const Session& session) {
    if (obstacle_) return;
    const std::size_t entries = start_.pokes.size() + start_.changes.size() + pokes_.size() + changes_.size();
    if (session.backend_name() != backend_) {
        obstacle_ = "A take cannot record a change of solver.";
    } else if (session.jumps() != jumps_) {
        obstacle_ = "A take cannot record going back in time.";
    } else if (session.simulation().music().live()) {
        obstacle_ = "A take cannot record a microphone.";
    } else if (entries + camera_.size() >= most_take_entries) {
        obstacle_ = fmt::format("A take cannot record more than {} pokes and changes.", most_take_entries);
    } else {
        seconds_ += (session.time() - std::exchange(end_, session.time())) / session.scene().view.time_scale;
    }
}

void Take::note_poke(const Session& session, Poke poke) {
    follow(session);
    if (!obstacle_ && check(poke, start_.tank))
        obstacle_ = "A take cannot record a poke outside the tank that it began with.";
    if (obstacle_) return;
    // One for a later step has joined the script, and is written as part of it.
    if (session.simulation().reached(poke.time)) {
        poke.time = session.simulation().time();
        poke.order = next_order();
    }
    pokes_.push_back(poke);
}

void Take::note_edit(Session& session, const Scene& before, const Scene& after) {
    follow(session);
    if (obstacle_) return;
    try {
        note_settings(session, before, after);
    } catch (const InputError& error) {
        obstacle_ = error.what();
        return;
    }
    note_view(session.time(), before.view, after.view);
    keep_markers(after);
    // A new array is there from the start too, but has heard nothing before now.
    for (Probe& probe : start_.probes) {
        if (probe.is_array() && std::ranges::count(before.probes, probe.name, &Probe::name) == 0)
            probe.listen_from = std::max(probe.listen_from, session.simulation().time());
    }
}

/// Throws an InputError that names what cannot be recorded.
void Take::note_settings(Session& session, const Scene& before, const Scene& after) {
    const Source* boat = launched_boat(before, after, start_.tank);
    if (!same_names(before.objects, after.objects) || (boat == nullptr && !same_names(before.sources, after.sources))) {
        throw InputError("A take cannot record adding, deleting, renaming or reordering an object or a source.");
    }
    for (const Probe& probe : before.probes) {
        if (probe.plays_back() && std::ranges::count(after.probes, probe.name, &Probe::name) == 0)
            throw InputError("A take cannot record deleting or renaming probes that play back.");
    }
    if (before.folder != after.folder)
        throw InputError("A take cannot record a change in the files that the scene reads, or in their folder.");
    if (before.music != after.music) throw InputError("A take cannot record a change of the music.");
    std::vector<Change> changes = settings_changed(before, after);
    if (changes.empty() && before.view != after.view) return;
    const bool converts = before.tank.wave != after.tank.wave;
    if (!converts && session.script().changes != script_)
        throw InputError("A take cannot record an edit of the scene's own changes.");

    const Simulation& simulation = session.simulation();
    changes = in_valid_order(before, std::move(changes));
    if (converts) note_script(session, before, changes);
    if (boat != nullptr) {
        // It waits out of sight from the beginning, until a change lets it start.
        start_.sources.push_back(*boat);
        start_.sources.back().start = not_negative.high;
        changes.push_back({.key = SettingKey{"source", boat->name, "start"}.text(),
                           .value = Value::of(std::max(boat->start, simulation.time()))});
    }
    const int order = changes.empty() ? 0 : next_order();
    for (Change& change : changes) {
        change.time = simulation.time();
        change.order = order;
        if (!converts) session.release(change.key);
        changes_.push_back(std::move(change));
    }
}

/// A change of kind stops the scene's glides, and puts converted changes in place of those that were to come.
void Take::note_script(Session& session, const Scene& before, std::vector<Change>& changes) {
    const Simulation& simulation = session.simulation();
    std::erase_if(start_.changes, [&](const Change& change) { return !simulation.reached(change.time); });
    for (const Change& change : start_.changes) {
        if (change.over == 0 || simulation.reached(change.time + change.over)) continue;
        changes.insert(changes.begin(), {.key = change.key, .value = get_setting(before, change.key).value});
    }
    for (Change& change : session.changes_by_the_clock(true)) {
        if (!simulation.reached(change.time)) start_.changes.push_back(std::move(change));
    }
    script_ = session.script().changes;
}

void Take::note_view(double time, View before, View after) {
    before.poster_time = after.poster_time;  // a take has its own
    camera_.note(time, before, after);
    for (View* view : {&before, &after}) *view = CameraTrack::without_camera(*view);
    std::vector<Change> changes;
    if (before.look != after.look) {
        changes.push_back({.key = "view.look", .value = schema<View>().find("look")->get(after)});
        before.look = after.look;
        apply_look(before);
    }
    list_differences(before, after, "", changes);
    const int order = changes.empty() ? 0 : next_order();
    for (Change& change : changes) {
        change.time = time;
        change.order = order;
        changes_.push_back(std::move(change));
    }
}

/// What leaves the wave alone needs no change: one that is added is there from the start.
void Take::keep_markers(const Scene& after) {
    const auto keep = [&]<class T>(std::vector<T> Scene::*list) {
        if (same_names(start_.*list, after.*list)) return;
        std::vector<T> items;
        for (const T& item : after.*list) {
            const auto known = std::ranges::find(start_.*list, item.name, &T::name);
            bool fits = true;
            if constexpr (requires { check(item, start_.tank); }) fits = !check(item, start_.tank);
            if (known != (start_.*list).end()) {
                items.push_back(*known);
            } else if (fits) {
                items.push_back(item);
            }
        }
        start_.*list = std::move(items);
    };
    keep(&Scene::probes);
    keep(&Scene::screens);
    keep(&Scene::notes);
    keep(&Scene::floats);
}

Scene Take::scene() const {
    Scene scene = start_;
    scene.view.poster_time = end_;
    // The turntable's work is among the camera's moves.
    scene.view.turntable = 0;
    std::erase_if(scene.changes,
                  [&](const Change& change) { return same_setting(start_, change.key, "view.turntable"); });
    scene.pokes.insert(scene.pokes.end(), pokes_.begin(), pokes_.end());
    scene.changes.insert(scene.changes.end(), changes_.begin(), changes_.end());
    camera_.write(scene, std::max(order_, 1));
    std::ranges::stable_sort(scene.changes, {}, &Change::time);
    prune(scene.pokes, scene.changes, scene);
    return revised(scene, scene);
}

}  // namespace wavetank
