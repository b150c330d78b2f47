#include "scene/schema/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/text.hpp"
#include "scene/spelling.hpp"

namespace wavetank {

Value Value::of(bool flag) {
    return {.type = Type::boolean, .number = flag ? 1.0 : 0.0};
}

Value Value::of(double number) {
    return {.type = Type::number, .number = number};
}

Value Value::of(std::string text) {
    return {.type = Type::text, .text = std::move(text)};
}

Value Value::of(Vec2 pair) {
    return list({of(pair.x), of(pair.y)});
}

Value Value::list(std::vector<Value> items) {
    return {.type = Type::list, .items = std::move(items)};
}

const Value* Value::find(std::string_view name) const {
    const auto found = std::ranges::find(items, name, &Value::key);
    return found == items.end() ? nullptr : &*found;
}

Value* Value::find(std::string_view name) {
    const auto found = std::ranges::find(items, name, &Value::key);
    return found == items.end() ? nullptr : &*found;
}

Value& Value::put(std::string_view name, Value value) {
    value.key = name;
    if (Value* old = find(name)) return *old = std::move(value);
    return items.emplace_back(std::move(value));
}

std::optional<double> Value::as_number() const {
    if (type == Type::number) return number;
    if (type == Type::text) return parse_number(text);
    return std::nullopt;
}

std::string Value::describe() const {
    switch (type) {
        case Type::boolean: return number != 0 ? "true" : "false";
        case Type::number: return fmt::format("{}", number);
        case Type::text: return fmt::format("\"{}\"", shortened(text));
        case Type::table: return "a table";
        case Type::list: break;
    }
    constexpr std::size_t most = 4;
    std::string shown;
    for (std::size_t n = 0; n < std::min(items.size(), most); ++n) shown += (n > 0 ? ", " : "") + items[n].describe();
    return fmt::format("[{}{}]", shown, items.size() > most ? ", …" : "");
}

std::optional<Value> interpolate(const Value& from, const Value& to, double fraction) {
    if (const auto a = from.as_number(), b = to.as_number(); a && b) {
        if (!std::isfinite(*a) || !std::isfinite(*b)) return std::nullopt;
        return Value::of(std::lerp(*a, *b, fraction));
    }
    if (from.type != Value::Type::list || to.type != Value::Type::list || from.items.size() != to.items.size()) {
        return std::nullopt;
    }
    Value result = Value::list({});
    for (std::size_t n = 0; n < from.items.size(); ++n) {
        auto item = interpolate(from.items[n], to.items[n], fraction);
        if (!item) return std::nullopt;
        result.items.push_back(std::move(*item));
    }
    return result;
}

}  // namespace wavetank
