#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "scene/schema/param.hpp"
#include "scene/spelling.hpp"

namespace wavetank {

/// Whether a value comes from the command line rather than from a file.
inline bool is_typed(const Value& item) {
    return item.where.line == 0;
}

/// Fails on a key that `result` needs and the table lacks, or that has no effect on it.
template <class T>
void check_keys(const Value& table, const Schema<T>& schema, const T& result) {
    for (const Param<T>& param : schema.params) {
        if (param.info.required && param.applies(result) && table.find(param.info.key) == nullptr) {
            const std::string choices = param.info.choices.empty() ? "" : ": " + alternatives(param.info.choices);
            table.where.fail(fmt::format("this {} needs the key {}{}", schema.name, param.info.key, choices));
        }
    }
    // Once --set has changed a shape or a material, the file's keys for the old one are no mistake.
    const bool overridden = std::ranges::any_of(table.items, [&](const Value& item) {
        const ParamKind kind = schema.of(item).info.kind;
        return is_typed(item) && (kind == ParamKind::choice || kind == ParamKind::flag);
    });
    for (const Value& item : table.items) {
        const Param<T>& param = schema.of(item);
        if (!param.applies(result) && (!overridden || is_typed(item))) {
            item.where.fail(
                fmt::format("{} has no effect on this {}; it is for: {}", item.key, schema.name, param.info.used_by));
        }
    }
}

/// The struct that a table describes. A key that is unknown, missing or without effect is an InputError.
template <class T>
T read_table(const Value& table, const Schema<T>& schema, T result = {}, WaveType wave = WaveType::membrane) {
    if (table.type != Value::Type::table) {
        table.where.fail(fmt::format("{} must be a table of keys, not {}", schema.name, table.describe()));
    }
    // Keys refine a preset wherever they stand, and what is typed goes over what the file says.
    for (const bool late : {false, true}) {
        for (const Value& item : table.items) {
            if (is_typed(item) == late && schema.of(item).is_preset()) schema.of(item).set(result, item);
        }
        for (const Value& item : table.items) {
            if (is_typed(item) == late && !schema.of(item).is_preset()) schema.of(item).set(result, item, wave);
        }
    }
    check_keys(table, schema, result);
    return result;
}

}  // namespace wavetank
