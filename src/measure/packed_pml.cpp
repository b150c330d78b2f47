#include "measure/packed_pml.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace wavetank {
namespace {

template <class State, class Visit>
void for_each_pml_axis(State& state, Visit visit) {
    for (auto& slot : state) {
        for (auto& row : slot) {
            visit(row.x);
            visit(row.y);
        }
    }
}

}  // namespace

PackedPml::PackedPml(const PmlState& state) : slots_(state.size()) {
    static constexpr std::array<std::byte, sizeof(Filters)> zeros{};
    for_each_pml_axis(state, [&](const Filters& filters) {
        // By bytes, so that −0 stays −0.
        present_.push_back(std::memcmp(std::as_bytes(std::span(filters)).data(), zeros.data(), zeros.size()) != 0);
    });
    filters_.reserve(static_cast<std::size_t>(std::ranges::count(present_, true)));
    std::size_t next = 0;
    for_each_pml_axis(state, [&](const Filters& filters) {
        if (present_[next++]) filters_.push_back(filters);
    });
}

PmlState PackedPml::unpacked() const {
    PmlState state(slots_);
    std::size_t next = 0;
    auto kept = filters_.begin();
    for_each_pml_axis(state, [&](Filters& filters) {
        if (present_[next++]) filters = *kept++;
    });
    return state;
}

}  // namespace wavetank
