#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

namespace wavetank {

/// The unsigned number in `count` bytes from `at`, or 0 if they run past the end.
inline std::uint64_t number_at(std::string_view bytes, std::size_t at, std::size_t count, std::endian order) {
    if (at > bytes.size() || count > bytes.size() - at) return 0;
    std::uint64_t number = 0;
    for (std::size_t n = 0; n < count; ++n) {
        number = number << 8U | static_cast<unsigned char>(bytes[at + (order == std::endian::big ? n : count - 1 - n)]);
    }
    return number;
}

/// Whether `part` stands in `bytes` at this place.
inline bool holds_at(std::string_view bytes, std::size_t at, std::string_view part) {
    return bytes.substr(std::min(at, bytes.size())).starts_with(part);
}

}  // namespace wavetank
