#include "solvers/cpu/storage.hpp"

#include <array>

#include "sim/memory.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace wavetank {
namespace {

constexpr std::size_t page = 4096;

}  // namespace

Storage::Storage(const Grid& grid, int slot, int levels) {
    const std::size_t bytes = levels * grid.level_stride() * sizeof(float);
    const int planes = 2 * grid.levels + (slot < 2 ? 0 : levels);
    require_memory(grid, planes);
    std::size_t space = bytes + 2 * page;
    block_.reset(std::calloc(space, 1));
    if (!block_) refuse_for_memory(grid, planes);
    void* start = block_.get();
    std::align(page, bytes + page, start, space);
#ifdef __linux__
    madvise(start, bytes, MADV_HUGEPAGE);  // a sweep touches many rows at once, each on pages of its own
#endif
    constexpr std::array<std::size_t, 4> stagger{0, page / 2, page / 4, page / 16};
    data_ = reinterpret_cast<float*>(static_cast<char*>(start) + stagger.at(slot));
}

}  // namespace wavetank
