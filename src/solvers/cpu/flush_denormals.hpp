#pragma once

#include <cstdint>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace wavetank {

/// While it lives, this thread takes denormal numbers for 0. A wave's leading edge is full of them, and they are slow.
class FlushDenormals {
public:
    FlushDenormals() : saved_(control()) { set_control(saved_ | flush_bits); }
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;
    ~FlushDenormals() { set_control(saved_); }

private:
#ifdef __SSE__
    static constexpr std::uint64_t flush_bits = 0x8040;
    static std::uint64_t control() { return _mm_getcsr(); }
    static void set_control(std::uint64_t bits) { _mm_setcsr(static_cast<unsigned>(bits)); }
#elif defined(__aarch64__)
    static constexpr std::uint64_t flush_bits = 1U << 24U;
    static std::uint64_t control() {
        std::uint64_t bits = 0;
        asm volatile("mrs %0, fpcr" : "=r"(bits));
        return bits;
    }
    static void set_control(std::uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits)); }
#else
    static constexpr std::uint64_t flush_bits = 0;
    static std::uint64_t control() { return 0; }
    static void set_control(std::uint64_t /*bits*/) {}
#endif

    std::uint64_t saved_;
};

}  // namespace wavetank
