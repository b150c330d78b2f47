#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scene/param.hpp"
#include "scene/scene.hpp"

// Settings by name, such as "tank.speed", "tank.edges.left", "source.left.frequency" or "probe.a.position.x".
namespace wavetank {

struct SettingKey {
    std::string table;
    std::string item;  ///< the name, or the number from 1, of an item in a list; else empty
    std::string param;
    std::string side;  ///< of tank.edges, or "x" or "y" of a pair; else empty

    /// Throws an InputError at `where` if `key` has the wrong form.
    static SettingKey parse(std::string_view key, const Where& where);
    bool operator==(const SettingKey&) const = default;
    /// What parse() would make this from.
    [[nodiscard]] std::string text() const;

    /// Which of `names` the item is.
    [[nodiscard]] std::size_t pick(std::span<const std::string_view> names, const Where& where) const;
};

struct Setting {
    const ParamInfo* info = nullptr;
    Value value;
};

/// A setting that may change while the scene runs. Throws an InputError at `where` if there is no such setting.
Setting get_setting(const Scene& scene, std::string_view key, const Where& where = {});

/// Changes such a setting. Throws an InputError, and leaves the scene as it was, if the result is not valid.
void set_setting(Scene& scene, std::string_view key, const Value& value);

/// The edges with one side replaced, or the pair with its x or y replaced.
Value with_side(const Value& whole, std::string_view side, const Value& part);

}  // namespace wavetank
