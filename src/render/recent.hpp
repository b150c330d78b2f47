#pragma once

#include <algorithm>
#include <list>
#include <utility>

namespace wavetank {

/// Keeps the few values that were asked for last: enough for a window, a recording and a screenshot.
template <typename Key, typename Content, std::size_t Capacity = 3>
class Recent {
public:
    /// Calls `make` if there is nothing for `key`.
    template <typename Make>
    const Content& get(const Key& key, Make make) {
        const auto found = std::ranges::find(entries_, key, &std::pair<Key, Content>::first);
        if (found != entries_.end()) {
            entries_.splice(entries_.begin(), entries_, found);
        } else {
            if (entries_.size() == Capacity) entries_.pop_back();
            entries_.emplace_front(key, make());
        }
        return entries_.front().second;
    }

    void clear() { entries_.clear(); }

private:
    std::list<std::pair<Key, Content>> entries_;
};

}  // namespace wavetank
