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

/// How messages call an item: source "left".
std::string kind_and_name(std::string_view kind, std::string_view name);
/// Whether the point under `key` of the item that is called `what` lies in the tank.
std::optional<Fault> check_inside(std::string_view what, std::string_view key, Vec2 point, const Tank& tank);

std::optional<Fault> check_band(Vec2 band);

/// Whether the probes' points are few enough, and all have columns of their own.
std::optional<Fault> check_columns(const std::vector<Probe>& probes);

std::optional<Fault> check(const Tank& tank);
std::optional<Fault> check(const Object& object, const Tank& tank);
std::optional<Fault> check(const Source& source, const Tank& tank);
std::optional<Fault> check(const Probe& probe, const Tank& tank);
std::optional<Fault> check(const Screen& screen, const Tank& tank);
std::optional<Fault> check(const Float& floater, const Tank& tank);
std::optional<Fault> check(const Rain& rain, const Tank& tank);
std::optional<Fault> check(const Music& music, const Tank& tank);
std::optional<Fault> check(const Poke& poke, const Tank& tank);

}  // namespace wavetank
