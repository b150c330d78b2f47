#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/formula.hpp"
#include "scene/scene.hpp"

namespace wavetank {

struct Map;

/// Reads a Distribution at points of the tank. One thread at a time may use it.
class Sampler {
public:
    /// Loads the file, if there is one. `key` names the setting in messages. With `hold`, the folder keeps the array.
    /// For the key "depth" a place without data is land, and for any other it is refused.
    Sampler(const Distribution& distribution, std::string_view key, const Tank& tank, const Folder& folder,
            bool hold = false);

    /// Throws an InputError that gives the place where the value is not a finite number.
    [[nodiscard]] double at(Vec2 point) const;

    /// Throws an InputError that says the value at this point is not what is `wanted`.
    [[noreturn]] void refuse(Vec2 point, double value, std::string_view wanted) const;

    /// What the user should know about how the file was read.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    Distribution distribution_;
    std::string key_;
    Vec2 size_;
    std::optional<Formula> formula_;
    std::shared_ptr<const Map> map_;
};

}  // namespace wavetank
