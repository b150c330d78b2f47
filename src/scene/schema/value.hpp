#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/vec2.hpp"
#include "scene/where.hpp"

namespace wavetank {

/// A setting before it has a type: what a file, `--set`, a `[[change]]` and a panel all hand to a parameter.
struct Value {
    enum class Type { boolean, number, text, list, table };

    Type type = Type::table;
    double number = 0;  ///< also 0 or 1 for a boolean
    std::string text;
    std::vector<Value> items;  ///< of a list or a table
    std::string key;           ///< in lower case, where this is an item of a table
    Where where;

    bool operator==(const Value&) const = default;

    static Value of(bool flag);
    static Value of(double number);
    static Value of(std::string text);
    static Value of(Vec2 pair);
    static Value list(std::vector<Value> items);

    [[nodiscard]] const Value* find(std::string_view name) const;
    [[nodiscard]] Value* find(std::string_view name);
    /// Adds an item to a table, or replaces the one of that name.
    Value& put(std::string_view name, Value value);

    /// The number, which may have been written in quotes.
    [[nodiscard]] std::optional<double> as_number() const;
    /// Roughly as it would be written in a file, cut short if it is long.
    [[nodiscard]] std::string describe() const;
};

/// The value `fraction` of the way from `from` to `to`, if both are numbers, or lists of numbers of one shape.
std::optional<Value> interpolate(const Value& from, const Value& to, double fraction);

}  // namespace wavetank
