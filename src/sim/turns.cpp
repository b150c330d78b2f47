#include "sim/turns.hpp"

namespace wavetank {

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
