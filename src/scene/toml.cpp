#include "scene/toml.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <iterator>

#include "io/text.hpp"
#include "scene/spelling.hpp"

namespace wavetank {
namespace {

constexpr std::size_t most_keys = 200;

class Converter {
public:
    /// With `lines` off, everything is located at `origin` itself.
    Converter(Where origin, bool lines) : origin_(std::move(origin)), lines_(lines) {}

    [[nodiscard]] Value convert(const toml::node& node) const {
        const Where where{origin_.source, lines_ ? static_cast<int>(node.source().begin.line) : 0};
        Value value;
        if (const auto* table = node.as_table()) {
            if (table->size() > most_keys) where.fail(fmt::format("a table has at most {} keys", most_keys));
            value.items.reserve(table->size());
            for (const auto& [key, child] : *table) add(value, lower(key.str()), convert(child));
            std::ranges::stable_sort(value.items, {}, line_of);
        } else if (const auto* array = node.as_array()) {
            value.type = Value::Type::list;
            value.items.reserve(array->size());
            for (const toml::node& child : *array) value.items.push_back(convert(child));
        } else if (const auto* text = node.as_string()) {
            value = Value::of(text->get());
        } else if (const auto* flag = node.as_boolean()) {
            value = Value::of(flag->get());
        } else if (const auto* whole = node.as_integer()) {
            value = Value::of(static_cast<double>(whole->get()));
        } else if (const auto* real = node.as_floating_point()) {
            value = Value::of(real->get());
        } else {
            where.fail("no setting takes a date or a time of day; put text in quotes, and give times in seconds");
        }
        value.where = where;
        return value;
    }

private:
    static int line_of(const Value& value) { return value.where.line; }

    static bool lists_tables(const Value& value) {
        return value.type == Value::Type::list && !value.items.empty() && value.items[0].type == Value::Type::table;
    }

    /// TOML tells [[Poke]] from [[poke]], and we do not.
    static void add(Value& table, const std::string& key, Value value) {
        Value* old = table.find(key);
        if (old == nullptr) {
            table.put(key, std::move(value));
        } else if (lists_tables(*old) && lists_tables(value)) {
            std::ranges::move(value.items, std::back_inserter(old->items));
            std::ranges::stable_sort(old->items, {}, line_of);
        } else {
            (line_of(*old) > line_of(value) ? *old : value)
                .where.fail(fmt::format("{} is given twice; keys ignore letter case", shortened(key)));
        }
    }

    Where origin_;
    bool lines_;
};

std::string_view line_text(std::string_view text, int line) {
    for (; line > 1 && text.find('\n') != std::string_view::npos; --line) text.remove_prefix(text.find('\n') + 1);
    return trim(text.substr(0, text.find('\n')));
}

/// The mend for the usual slips, which the parser describes only in its own terms.
std::string_view syntax_advice(std::string_view line) {
    const auto has = [](std::string_view text, std::string_view part) { return text.find(part) != std::string::npos; };
    if (has(line, "“") || has(line, "”") || has(line, "‘") || has(line, "’")) return "; use straight quotes";
    if (!has(line, "=")) return "";
    const std::string_view value = trim(line.substr(line.find('=') + 1));
    if (value.empty()) return "; the value is missing";
    if (value[0] == '"' && has(value, "\\")) return "; write a path with / or in single quotes";
    if (std::isalpha(static_cast<unsigned char>(value[0])) != 0) return "; put text in quotes";
    if (std::isdigit(static_cast<unsigned char>(value[0])) != 0 && has(value, ",")) {
        return "; decimals take a point, as in 1.5, and pairs take brackets, as in [4, 3]";
    }
    return "";
}

}  // namespace

Value parse_toml(std::string_view text, const std::string& source) {
    const Where origin{std::make_shared<const std::string>(source)};
    try {
        return Converter(origin, true).convert(toml::parse(text));
    } catch (const toml::parse_error& error) {
        const Where where{origin.source, std::max(1, static_cast<int>(error.source().begin.line))};
        const std::string_view line = line_text(text, where.line);
        where.fail(fmt::format("cannot read `{}`{} ({})", shortened(line), syntax_advice(line), error.description()));
    }
}

Value parse_loose_value(std::string_view text, const Where& where) {
    // A colour starts with the character that starts a comment.
    if (text.find('\n') == std::string_view::npos && !trim(text).starts_with('#')) {
        try {
            const toml::table table = toml::parse(fmt::format("value = {}", text));
            return Converter(where, false).convert(*table.get("value"));
        } catch (const toml::parse_error& error) {
            if (trim(text).starts_with('[') || trim(text).starts_with('{')) {
                where.fail(
                    fmt::format("cannot read the value; text inside brackets needs quotes ({})", error.description()));
            }
        }
    }
    Value value = Value::of(std::string(text));
    value.where = where;
    return value;
}

}  // namespace wavetank
