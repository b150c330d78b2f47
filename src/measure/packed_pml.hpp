#pragma once

#include <cstddef>
#include <vector>

#include "sim/grid/problem.hpp"

namespace wavetank {

/// A PmlState without its zeros, which are over half of it: only a corner of the layers stretches both ways.
class PackedPml {
public:
    explicit PackedPml(const PmlState& state);

    /// The same bits.
    [[nodiscard]] PmlState unpacked() const;
    /// How much less memory it takes.
    [[nodiscard]] std::size_t bytes_saved() const { return (present_.size() - filters_.size()) * sizeof(Filters); }

private:
    using Filters = decltype(PmlRow::x);

    std::size_t slots_;
    std::vector<bool> present_;  ///< for each row of each slot, along x and then along y
    std::vector<Filters> filters_;
};

}  // namespace wavetank
