#include "sim/timeline/recorded_events.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <set>
#include <string>

#include "base/interrupt.hpp"
#include "scene/schema/setting.hpp"

namespace wavetank {
namespace {

/// Events times items in one step, below which each event is an edit of its own. A take by hand stays well
/// under it.
constexpr std::size_t most_separate_work = 200'000;

/// Adds the objects that a event reshapes to `seen`, with "" for the tank. Returns false if one was there already: a
/// wall wipes the wave from each place that it passes, so those places matter.
bool reshapes_others(const RecordedEvents::Event& event, const Scene& scene, std::set<std::string>& seen) {
    std::set<std::string> own;
    for (const Change& change : event.changes) {
        const SettingId setting = resolve(scene, change.key, change.value.where);
        const bool leaves_wave = setting.param->key == "speed" || setting.param->key == "damping";
        if ((setting.table == "object" || setting.table == "tank") && !leaves_wave) own.insert(setting.item);
    }
    seen.merge(own);
    return own.empty();
}

}  // namespace

RecordedEvents::Event RecordedEvents::take(const Scene& scene, double time) {
    throw_if_interrupted();
    if (std::exchange(counted_time_, time) != time) {
        const auto count = std::distance(events_.begin(), events_.upper_bound({time, std::numeric_limits<int>::max()}));
        excess_ = count * (scene.objects.size() + scene.sources.size() + scene.notes.size()) / most_separate_work;
    }
    Event event = std::move(events_.extract(events_.begin()).mapped());
    if (excess_ == 0) return event;
    std::set<std::string> seen;
    reshapes_others(event, scene, seen);
    for (std::size_t joined = 1; event.pokes.empty() && due(time); ++joined) {
        if (!reshapes_others(events_.begin()->second, scene, seen) && joined >= excess_) break;
        throw_if_interrupted();
        Event next = std::move(events_.extract(events_.begin()).mapped());
        std::ranges::move(next.changes, std::back_inserter(event.changes));
        event.pokes = std::move(next.pokes);
    }
    return event;
}

RecordedEvents::RecordedEvents(std::vector<Poke>& pokes, std::vector<Change>& changes) {
    const auto recorded = [](const Poke& poke) { return poke.order > 0; };
    for (const Poke& poke : pokes) {
        if (recorded(poke)) events_[{poke.time, poke.order}].pokes.push_back(poke);
    }
    std::erase_if(pokes, recorded);
    replace_changes(changes, -infinity);
}

void RecordedEvents::replace_changes(std::vector<Change>& changes, double time) {
    const auto recorded = [](const Change& change) { return change.order > 0 && change.over == 0; };
    for (auto& [moment, event] : events_) event.changes.clear();
    for (const Change& change : changes) {
        if (recorded(change) && change.time > time) events_[{change.time, change.order}].changes.push_back(change);
    }
    std::erase_if(changes, recorded);
}

}  // namespace wavetank
