#include "cpu/storage.hpp"

#include <fmt/core.h>

#include <array>
#include <fstream>

#include "wavetank/error.hpp"

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace wavetank {
namespace {

constexpr std::size_t page = 4096;

/// Linux grants more than there is and kills the process later, so ask first.
double memory_limit() {
    double limit = infinity;
#ifdef __linux__
    limit = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    if (double cap = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> cap) limit = std::min(limit, cap);
#endif
    return limit;
}

}  // namespace

Storage::Storage(const Grid& grid, int slot) {
    const std::size_t bytes = grid.storage() * sizeof(float);
    const double needed = static_cast<double>(bytes) * std::max(slot + 1, 2);
    std::size_t space = bytes + 2 * page;
    if (needed < memory_limit()) block_.reset(std::calloc(space, 1));
    if (!block_) {
        throw InputError(
            fmt::format("a grid of {} × {} cells needs {:.0f} MiB of memory, which is not to be had; lower "
                        "tank.resolution",
                        grid.x.cells, grid.y.cells, needed / (1U << 20U)));
    }
    void* start = block_.get();
    std::align(page, bytes + page, start, space);
#ifdef __linux__
    madvise(start, bytes, MADV_HUGEPAGE);  // a sweep touches many rows at once, each on pages of its own
#endif
    constexpr std::array<std::size_t, 3> stagger{0, page / 2, page / 4};
    data_ = static_cast<float*>(start) + stagger.at(slot) / sizeof(float);
}

}  // namespace wavetank
