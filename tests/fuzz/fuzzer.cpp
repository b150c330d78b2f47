// libFuzzer's way in. scripts/fuzz builds and runs it.
#include <cstdint>
#include <cstdlib>

#include "fuzz/readers.hpp"
#include "wavetank/error.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks for this name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const reader = std::getenv("WAVETANK_READER");
    try {
        wavetank::try_reader(reader != nullptr ? reader : "", {reinterpret_cast<const char*>(data), size});
    } catch (const wavetank::InputError&) {
        return 0;
    }
    return 0;
}
