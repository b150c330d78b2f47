#include "gui/window/own_heap.hpp"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::int64_t> own_bytes = 0;

}  // namespace

std::int64_t wavetank::own_heap_bytes() {
    return own_bytes;
}

#ifndef __has_feature
#define __has_feature(feature) 0  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
#endif
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !__has_feature(address_sanitizer) && \
    !__has_feature(thread_sanitizer)

// The linker puts these at the two ends of the program's code.
extern "C" const char __executable_start;  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char etext;

// The last byte of each block says whether it is counted.
void* operator new(std::size_t size) {
    auto* block = size + 1 > size ? static_cast<char*>(std::malloc(size + 1)) : nullptr;
    if (block == nullptr) throw std::bad_alloc();
    const auto* caller = static_cast<const char*>(__builtin_return_address(0));
    const bool own = caller >= &__executable_start && caller < &etext;
    const auto room = static_cast<std::int64_t>(malloc_usable_size(block));
    static_cast<volatile char*>(block)[room - 1] = own ? 1 : 0;
    if (own) own_bytes += room;
    return block;
}

void operator delete(void* block) noexcept {
    const auto room = static_cast<std::int64_t>(malloc_usable_size(block));
    if (block != nullptr && static_cast<char*>(block)[room - 1] != 0) own_bytes -= room;
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    operator delete(block);
}

#endif
