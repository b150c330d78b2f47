#include "sim/memory.hpp"

#include <fmt/format.h>

#include <fstream>
#include <string>

#include "wavetank/error.hpp"

namespace wavetank {
namespace {

double bytes_of(const Grid& grid, int planes) {
    return static_cast<double>(grid.storage() * sizeof(float)) * planes;
}

/// Infinite where the system does not say.
double available_memory() {
    double bytes = infinity;
    std::ifstream info("/proc/meminfo");
    for (std::string word; info >> word;) {
        if (double kibibytes = 0; word == "MemAvailable:" && info >> kibibytes) bytes = 1024 * kibibytes;
    }
    if (double cap = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> cap) bytes = std::min(bytes, cap);
    return bytes;
}

}  // namespace

void require_memory(const Grid& grid, int planes) {
    if (bytes_of(grid, planes) > available_memory()) refuse_for_memory(grid, planes);
}

void refuse_for_memory(const Grid& grid, int planes) {
    throw InputError(
        fmt::format("a grid of {} × {} cells needs {:.0f} MiB of memory, which is not to be had; lower tank.resolution",
                    grid.x.cells, grid.y.cells, bytes_of(grid, planes) / (1U << 20U)));
}

}  // namespace wavetank
