#include "gui/panels/measuring/background.hpp"

#include <algorithm>

#include "solvers/cpu/workers.hpp"

namespace wavetank {

int background_threads() {
    return std::max(usable_cores() - 1, 1);
}

}  // namespace wavetank
