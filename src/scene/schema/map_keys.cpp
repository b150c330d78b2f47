#include "scene/schema/map_keys.hpp"

#include <fmt/format.h>

#include "io/text.hpp"

namespace wavetank {
namespace {

template <class Field>
Field map_field(const Value& item, Range valid = {-1e30, 1e30}, std::string_view unit = {}) {
    Field field{};
    decode(item, {.key = item.key, .unit = unit, .valid = valid}, field);
    return field;
}

/// No value in a file is infinite, so that stands for "none".
void decode_no_data(const Value& item, MapOptions& options) {
    const std::string word = lower(trim(item.text));
    options.empty_is_no_data = word == "empty";
    if (word == "none") options.no_data = infinity;
    if (word == "empty" || word == "none") return;
    if (!item.as_number())
        item.where.fail(fmt::format(R"(no_data must be a number, "empty" or "none", not {})", item.describe()));
    options.no_data = map_field<double>(item, {-3.4028235e38, 3.4028235e38});
}

Vec2 decode_columns(const Value& item) {
    const auto ends = map_field<Vec2>(item, {1, 20'000});
    if (ends.x > ends.y || ends.x != std::floor(ends.x) || ends.y != std::floor(ends.y))
        item.where.fail("columns must be the numbers of the first and the last, such as [2, 9]");
    return ends;
}

}  // namespace

void decode_map(const Value& table, const ParamInfo& info, Distribution& out) {
    MapOptions& options = out.map;
    for (const Value& item : table.items) {
        if (std::ranges::count(map_keys, item.key) == 0) fail_unknown_key(item, info.key, map_keys);
        if (item.key == "range") options.range = map_field<Vec2>(item, {-1e30, 1e30}, info.unit);
        if (item.key == "scale") options.scale = map_field<double>(item);
        if (item.key == "heights") options.heights = map_field<bool>(item);
        if (item.key == "no_data") decode_no_data(item, options);
        if (item.key == "top_first") options.top_first = map_field<bool>(item);
        if (item.key == "skip_lines") options.skip_lines = map_field<int>(item, {0, 1e6});
        if (item.key == "columns") options.columns = decode_columns(item);
    }
    const Value* name = table.find("file");
    if (name == nullptr || name->text.empty()) table.where.fail(fmt::format("{} needs file = \"name.npy\"", info.key));
    decode(*name, info, out.file);
}

Value encode_map(const Distribution& distribution) {
    const MapOptions& options = distribution.map;
    Value table;
    table.put("file", encode(distribution.file));
    if (options.range) table.put("range", Value::of(*options.range));
    if (options.scale != 1) table.put("scale", Value::of(options.scale));
    if (options.heights) table.put("heights", Value::of(true));
    if (options.no_data) table.put("no_data", Value::of(*options.no_data));
    if (options.no_data == infinity) table.put("no_data", Value::of(std::string("none")));
    if (options.empty_is_no_data) table.put("no_data", Value::of(std::string("empty")));
    if (options.top_first) table.put("top_first", Value::of(*options.top_first));
    if (options.skip_lines > 0) table.put("skip_lines", Value::of(1.0 * options.skip_lines));
    if (options.columns) table.put("columns", Value::of(*options.columns));
    return table;
}

}  // namespace wavetank
