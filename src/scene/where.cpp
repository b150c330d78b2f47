#include "scene/where.hpp"

#include <fmt/format.h>

#include "wavetank/error.hpp"

namespace wavetank {

std::string Where::describe(std::string_view message) const {
    if (!source) return std::string(message);
    if (line == 0) return fmt::format("{}: {}", *source, message);
    return fmt::format("{}:{}: {}", *source, line, message);
}

void Where::fail(std::string_view message) const {
    throw InputError(describe(message));
}

}  // namespace wavetank
