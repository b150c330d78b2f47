#include "sim/timeline/turns.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <set>
#include <string>

#include "base/interrupt.hpp"
#include "scene/schema/setting.hpp"

namespace wavetank {
namespace {

/// Turns times items in one step, below which each turn is an edit of its own. A take by hand stays well under it.
constexpr std::size_t most_separate_work = 200'000;

/// Adds the objects that a turn reshapes to `seen`, with "" for the tank. Returns false if one was there already: a
/// wall wipes the wave from each place that it passes, so those places matter.
bool reshapes_others(const Turns::Turn& turn, const Scene& scene, std::set<std::string>& seen) {
    std::set<std::string> own;
    for (const Change& change : turn.changes) {
        const SettingId setting = resolve(scene, change.key, change.value.where);
        const bool leaves_wave = setting.param->key == "speed" || setting.param->key == "damping";
        if ((setting.table == "object" || setting.table == "tank") && !leaves_wave) own.insert(setting.item);
    }
    seen.merge(own);
    return own.empty();
}

}  // namespace

Turns::Turn Turns::take(const Scene& scene, double time) {
    throw_if_interrupted();
    if (std::exchange(counted_time_, time) != time) {
        const auto count = std::distance(turns_.begin(), turns_.upper_bound({time, std::numeric_limits<int>::max()}));
        excess_ = count * (scene.objects.size() + scene.sources.size() + scene.notes.size()) / most_separate_work;
    }
    Turn turn = std::move(turns_.extract(turns_.begin()).mapped());
    if (excess_ == 0) return turn;
    std::set<std::string> seen;
    reshapes_others(turn, scene, seen);
    for (std::size_t joined = 1; turn.pokes.empty() && due(time); ++joined) {
        if (!reshapes_others(turns_.begin()->second, scene, seen) && joined >= excess_) break;
        throw_if_interrupted();
        Turn next = std::move(turns_.extract(turns_.begin()).mapped());
        std::ranges::move(next.changes, std::back_inserter(turn.changes));
        turn.pokes = std::move(next.pokes);
    }
    return turn;
}

Turns::Turns(std::vector<Poke>& pokes, std::vector<Change>& changes) {
    const auto recorded = [](const Poke& poke) { return poke.order > 0; };
    for (const Poke& poke : pokes) {
        if (recorded(poke)) turns_[{poke.time, poke.order}].pokes.push_back(poke);
    }
    std::erase_if(pokes, recorded);
    replace_changes(changes, -infinity);
}

void Turns::replace_changes(std::vector<Change>& changes, double time) {
    const auto recorded = [](const Change& change) { return change.order > 0 && change.over == 0; };
    for (auto& [moment, turn] : turns_) turn.changes.clear();
    for (const Change& change : changes) {
        if (recorded(change) && change.time > time) turns_[{change.time, change.order}].changes.push_back(change);
    }
    std::erase_if(changes, recorded);
}

}  // namespace wavetank
