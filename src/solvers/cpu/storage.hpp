#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

#include "sim/grid/grid.hpp"

namespace wavetank {

/// One value for each cell of some levels of a Grid's layout, all 0 at first. Pages take up memory only once they are
/// written.
class Storage {
public:
    /// `slot` staggers the planes of one solver, so that a cell's values do not compete for a cache set.
    /// Throws an InputError that says how much memory the grid needs, if it is not there.
    Storage(const Grid& grid, int slot, int levels);

    [[nodiscard]] float* data() const { return data_; }

private:
    struct Free {
        void operator()(void* block) const { std::free(block); }
    };

    std::unique_ptr<void, Free> block_;
    float* data_ = nullptr;
};

}  // namespace wavetank
