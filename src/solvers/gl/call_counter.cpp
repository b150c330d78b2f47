#include "solvers/gl/call_counter.hpp"

#include <glad/gl.h>

#include <type_traits>

namespace wavetank {
namespace {

/// Takes the place of one of glad's pointers to the driver.
template <auto* Pointer>
struct Intercept {
    static inline std::remove_reference_t<decltype(*Pointer)> real = nullptr;
    static inline int* count = nullptr;

    template <class... Arguments>
    static void GLAD_API_PTR call(Arguments... arguments) {
        ++*count;
        real(arguments...);
    }

    /// Null gives the place back.
    static void count_in(int* counter) {
        count = counter;
        if (counter != nullptr) {
            real = *Pointer;
            *Pointer = &call;
        } else {
            *Pointer = real;
        }
    }
};

void count_calls_in(CallCounts* counts) {
    const auto field = [&](int CallCounts::*member) { return counts != nullptr ? &(counts->*member) : nullptr; };
    Intercept<&glad_glDispatchCompute>::count_in(field(&CallCounts::dispatches));
    Intercept<&glad_glMemoryBarrier>::count_in(field(&CallCounts::barriers));
    Intercept<&glad_glBufferData>::count_in(field(&CallCounts::allocations));
    Intercept<&glad_glGetBufferSubData>::count_in(field(&CallCounts::read_backs));
    Intercept<&glad_glFinish>::count_in(field(&CallCounts::finishes));
}

}  // namespace

CallCounter::CallCounter() {
    count_calls_in(&counts_);
}

CallCounter::~CallCounter() {
    count_calls_in(nullptr);
}

}  // namespace wavetank
