#pragma once

#include <cstdio>
#include <string>

namespace wavetank {

/// Writes a line to standard error. Unlike fmt::print, it does not throw when that is a full disk or a closed terminal.
inline void tell(const std::string& message) {
    std::fprintf(stderr, "wavetank: %s\n", message.c_str());
}

inline void print_warning(const std::string& message) {
    tell("warning: " + message);
}

}  // namespace wavetank
