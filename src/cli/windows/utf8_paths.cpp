// Before 12.3, GCC's library reads a narrow path with mbrtowc, which takes each byte for a letter (GCC bug 95048). The
// linker sends it here instead, since all text in this program is UTF-8.
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cwchar>
#include <utility>

/// A letter that takes two wchar_t gives one for its first three bytes, and the other for the last.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* wide, const char* text, std::size_t size, std::mbstate_t* state) {
    const auto byte = [&](std::size_t n) { return static_cast<unsigned char>(text[n]); };
    const auto give = [&](unsigned unit, std::size_t used) {
        if (wide != nullptr) *wide = static_cast<wchar_t>(unit);
        return used;
    };
    if (text == nullptr || size == 0) return 0;
    if (state != nullptr && *state != 0) return give(std::exchange(*state, 0) | (byte(0) & 0x3fU), 1);

    const auto length = static_cast<std::size_t>(std::countl_one(byte(0)));
    if (length < 2 || length > 4 || length > size) return give(byte(0), byte(0) == 0 ? 0 : 1);
    unsigned code = byte(0) & (0x7fU >> length);
    for (std::size_t n = 1; n < std::min<std::size_t>(length, 3); ++n) code = code << 6U | (byte(n) & 0x3fU);
    if (length < 4) return give(code, length);
    if (state != nullptr) *state = static_cast<std::mbstate_t>(0xdc00U | (code & 0xfU) << 6U);
    return give(0xd7c0U + (code >> 4U), 3);
}
