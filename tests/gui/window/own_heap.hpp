#pragma once

#include <cstdint>

namespace wavetank {

/// The bytes that this program's own code holds from operator new. Those of shared libraries are left out, as the
/// graphics driver's grow by megabytes with each new shader. Always 0 under a sanitizer, which has its own allocator.
std::int64_t own_heap_bytes();

}  // namespace wavetank
