#include "scene/toml/toml.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <iterator>

#include "io/text.hpp"
#include "scene/spelling.hpp"
#include "scene/toml/toml_limits.hpp"
#include "scene/units.hpp"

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

bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string_view value_advice(std::string_view value) {
    value = trim(value.substr(0, value.find(" #")));
    if (value.empty()) return "the value is missing";
    const auto first = static_cast<unsigned char>(value[0]);
    if (first == '"' && mentions(value, "\\")) return "write a path with / or in single quotes";
    if (first == '"' && std::ranges::count(value, '"') == 1) return "the closing quote is missing";
    if (first == '(') return "pairs take square brackets, as in [4, 3]";
    if (first == '#') return "put a colour in quotes";
    if (std::isalpha(first) != 0) return "put text in quotes";
    if (first == '.' || value.starts_with("-.") || value.ends_with('.')) {
        return "a decimal point needs a digit on each side, as in 0.5";
    }
    if (first == '[') return "a list is written as in [4, 0.5], with commas between and any unit in quotes";
    if (first == '{') return R"(a table is written on one line, as in { left = "fixed", top = "free" })";
    if (std::isdigit(first) == 0 && first != '-') return "";
    if (mentions(value, ",")) return "decimals take a point, as in 1.5, and pairs take brackets, as in [4, 3]";
    return R"(write a plain number, or put a formula or a number with a unit in quotes, as in "500 nm")";
}

/// The mend for the usual slips, which the parser describes only in its own terms.
std::string_view syntax_advice(std::string_view line, std::string_view complaint) {
    const bool assigns = mentions(line, "=");
    if (mentions(complaint, "cannot redefine")) {
        return assigns ? "that key is given twice"
                       : "that table is given twice; one that may repeat takes double brackets, as in [[poke]]";
    }
    for (const std::string_view curly : {"“", "”", "„", "‘", "’"}) {
        if (mentions(line, curly)) return "use straight quotes";
    }
    if (mentions(line, "\u00a0")) return "it has a no-break space; type an ordinary one";
    if (mentions(line, "−") || mentions(line, "–")) return "type a minus sign as -";
    if (mentions(complaint, "parsing array") && !mentions(line, "[")) return "a ] or a comma is missing before this";
    if (line.starts_with("//") || line.starts_with(';')) return "a comment starts with #";
    if (assigns) return value_advice(line.substr(line.find('=') + 1));
    return line.starts_with('[') ? "" : "write key = value, or start a comment with #";
}

/// Lets a list be typed as [20 um, 10 um], without the quotes that a shell would take away.
std::string with_quoted_quantities(std::string_view list) {
    std::string result;
    for (std::size_t start = 0; start < list.size();) {
        const std::size_t end = std::min(list.find_first_of("[],", start), list.size());
        const std::string_view item = list.substr(start, end - start);
        result += has_unit(item) ? fmt::format("\"{}\"", trim(item)) : std::string(item);
        result += list.substr(end, 1);
        start = end + 1;
    }
    return result;
}

}  // namespace

Value parse_toml(std::string_view text, const std::string& source) {
    const Where origin{std::make_shared<const std::string>(source)};
    check_toml_limits(text, {origin.source, 1});
    try {
        return Converter(origin, true).convert(toml::parse(with_lower_flags(std::string(text))));
    } catch (const toml::parse_error& error) {
        const Where where{origin.source, std::max(1, static_cast<int>(error.source().begin.line))};
        const std::string_view line = line_text(text, where.line);
        const std::string_view advice = syntax_advice(line, error.description());
        where.fail(fmt::format("cannot read `{}`{}{} ({})", shortened(line), advice.empty() ? "" : "; ", advice,
                               error.description()));
    }
}

Value parse_loose_value(std::string_view text, const Where& where) {
    const bool nested = trim(text).starts_with('[') || trim(text).starts_with('{');
    const bool quoted = trim(text).starts_with('"') || trim(text).starts_with('\'');
    // Outside quotes and brackets, # starts a colour or is part of a title, and 1200-10-10 is a formula.
    const bool plain = parse_number(text) || text.find_first_of("#-:") == std::string_view::npos;
    if (!mentions(text, "\n") && (nested || quoted || plain)) {
        const bool bare_list = trim(text).starts_with('[') && text.find_first_of("\"'") == std::string_view::npos;
        const std::string line =
            fmt::format("value = {}", bare_list ? with_quoted_quantities(text) : std::string(text));
        if (nested) check_toml_limits(line, where);
        try {
            const toml::table table = toml::parse(line);
            return Converter(where, false).convert(*table.get("value"));
        } catch (const toml::parse_error& error) {
            if (nested) {
                where.fail(fmt::format("cannot read the value; {} ({})", value_advice(text), error.description()));
            }
        }
    }
    Value value = Value::of(std::string(text));
    value.where = where;
    return value;
}

}  // namespace wavetank
