#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scene/scene.hpp"
#include "scene/schema/param.hpp"

// Settings by name, such as "tank.speed", "tank.edges.left", "source.left.frequency" or "probe.a.position.x".
namespace wavetank {

/// A key as it is written. One setting has many spellings, so compare only what resolve() makes of them.
struct SettingKey {
    std::string table;
    std::string item;  ///< the name, or the number from 1, of an item in a list; else empty
    std::string param;
    std::string side;  ///< of tank.edges, or "x" or "y" of a pair; else empty

    /// Throws an InputError at `where` if `key` has the wrong form.
    static SettingKey parse(std::string_view key, const Where& where);
    /// What parse() would make this from.
    [[nodiscard]] std::string text() const;

    /// The index in `names` of the item that the key refers to.
    [[nodiscard]] std::size_t pick(std::span<const std::string_view> names, const Where& where) const;
};

/// A setting of one scene, however its key was spelt.
struct SettingId {
    std::string_view table;
    const ParamInfo* param = nullptr;
    std::string item;       ///< its own name, which stays when the list is reordered
    std::size_t place = 0;  ///< where in the list to look first
    std::string side;

    bool operator==(const SettingId& other) const { return same_whole(other) && side == other.side; }
    /// Whether both are the same setting, ignoring any side such as .left or .x.
    [[nodiscard]] bool same_whole(const SettingId& other) const { return param == other.param && item == other.item; }
    /// Whether setting this sets all of `other`.
    [[nodiscard]] bool covers(const SettingId& other) const {
        return same_whole(other) && (side.empty() || side == other.side);
    }
    [[nodiscard]] std::string text() const;
};

/// Throws an InputError at `where` unless the key names a setting that may change while the scene runs.
SettingId resolve(const Scene& scene, std::string_view key, const Where& where = {});

/// Whether both keys name a setting of the scene, and the same one.
bool same_setting(const Scene& scene, std::string_view key, std::string_view other);

struct Setting {
    const ParamInfo* info = nullptr;
    Value value;
};

/// Throws an InputError at `where` if the scene does not have the setting now.
Setting get_setting(const Scene& scene, const SettingId& id, const Where& where = {});
Setting get_setting(const Scene& scene, std::string_view key, const Where& where = {});

/// Throws an InputError, and leaves the scene as it was, if the result is not valid.
void set_setting(Scene& scene, const SettingId& id, const Value& value);
void set_setting(Scene& scene, std::string_view key, const Value& value);

/// The edges with one side replaced, or the pair with its x or y replaced.
Value with_side(const Value& whole, std::string_view side, const Value& part);

}  // namespace wavetank
