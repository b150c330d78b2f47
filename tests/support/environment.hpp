#pragma once

#include <cstdlib>
#include <string>

namespace wavetank {

/// The number in an environment variable, with which a search can be made longer.
inline int from_environment(const char* name, int otherwise) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoi(text) : otherwise;
}

}  // namespace wavetank
