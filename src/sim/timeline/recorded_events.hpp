#pragma once

#include <map>
#include <utility>
#include <vector>

#include "scene/scene.hpp"

namespace wavetank {

/// The user's recorded actions that are still to replay. They run after a step's scripted events, in their own order,
/// since neither edits nor sums of floats can be reordered without changing the field's last bits.
class RecordedEvents {
public:
    /// The entries that share a time and an order. The changes are one edit, and come first.
    struct Event {
        std::vector<Change> changes;
        std::vector<Poke> pokes;
    };

    /// Takes the entries that have an order out of the lists. Glides stay, as they belong to no one step.
    RecordedEvents(std::vector<Poke>& pokes, std::vector<Change>& changes);

    /// Takes its changes out of a new list, and keeps those after `time` in place of its own.
    void replace_changes(std::vector<Change>& changes, double time);

    [[nodiscard]] std::size_t size() const { return events_.size(); }
    [[nodiscard]] bool due(double time) const { return !events_.empty() && events_.begin()->first.first <= time; }
    /// The earliest event that is due. There must be one. Each edit costs as much as the scene has items, so where a
    /// step has very many events for a large scene, successive ones come as one.
    [[nodiscard]] Event take(const Scene& scene, double time);

private:
    std::map<std::pair<double, int>, Event> events_;
    double counted_time_ = -infinity;  ///< the moment whose events were last counted
    std::size_t excess_ = 0;           ///< how many times over they are too many for separate edits
};

}  // namespace wavetank
