#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scene/scene.hpp"

// What is wrong with settings taken together, after each has passed its own descriptor.
namespace wavetank {

struct Fault {
    std::string_view key;  ///< the setting to point at
    std::string message;
};

std::optional<Fault> check(const Tank& tank);
std::optional<Fault> check(const Object& object, const Tank& tank);
std::optional<Fault> check(const Source& source, const Tank& tank);
std::optional<Fault> check(const Probe& probe, const Tank& tank);
std::optional<Fault> check(const Poke& poke, const Tank& tank);

}  // namespace wavetank
