#include "gui/widgets/typed.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gui/widgets/format.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "scene/toml/toml.hpp"
#include "scene/toml/write.hpp"
#include "scene/units.hpp"
#include "session/snap.hpp"

namespace wavetank {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string shown_number(const ParamInfo& info, double value) {
    if (info.zero_is_auto && value == 0) return "Auto";
    if (std::isinf(value)) return "Never";
    if (info.kind == ParamKind::integer) return with_unit(fmt::format("{:.0f}", value), info.unit);
    return format_quantity(value, info.unit);
}

std::string editable_number(const ParamInfo& info, double value) {
    if (std::isinf(value)) return "never";
    const PrefixedUnit shown = prefixed_unit(value, info.unit);
    return fmt::format("{:.8g}{}{}", value / shown.size, shown.size == 1 ? "" : " ", shown.size == 1 ? "" : shown.name);
}

double in_likelier_unit(double bare, double old, std::string_view unit) {
    const double size = prefixed_unit(old, unit).size;
    if (size == 1 || bare == 0) return bare;
    const auto distance = [&](double value) { return std::abs(std::log(std::abs(value / old))); };
    return distance(bare * size) < distance(bare) ? tidy(bare * size) : bare;
}

/// A number as it is shown or as people type it: with its unit, a real minus sign or a decimal comma.
Value typed_number(const ParamInfo& info, std::string text, double old) {
    if (lower(trim(text)) == "auto" && info.zero_is_auto) return Value::of(0.0);
    if (lower(trim(text)) == "never") return Value::of(infinity);
    text = replaced(std::move(text), "−", "-");
    // "1,000" could be one or a thousand, so it is left for the setting to refuse.
    const std::size_t comma = text.find(',');
    const std::size_t digits_end = std::min(text.find_first_not_of("0123456789", comma + 1), text.size());
    if (comma != std::string::npos && digits_end - comma != 4) text[comma] = '.';
    if (const auto bare = parse_number(text)) return Value::of(in_likelier_unit(*bare, old, info.unit));
    const auto number = parse_quantity(text, info.unit);
    return number ? Value::of(*number) : Value::of(text);
}

/// Formulas have commas in them, so a list of texts is typed with semicolons.
Value typed_texts(std::string_view text) {
    Value list = Value::list({});
    while (!text.empty()) {
        const std::string_view part = text.substr(0, text.find(';'));
        if (!trim(part).empty()) list.items.push_back(Value::of(std::string(trim(part))));
        text.remove_prefix(std::min(part.size() + 1, text.size()));
    }
    return list;
}

Value typed_distribution(const ParamInfo& info, const std::string& text, double old) {
    if (Value number = typed_number(info, text, old); number.type == Value::Type::number) return number;
    if (trim(text).starts_with('{')) return parse_loose_value(text, {});
    constexpr auto maps = std::to_array<std::string_view>({".npy", ".npz", ".csv", ".tsv", ".txt", ".asc", ".png"});
    if (std::ranges::count(maps, lower_extension(std::string(trim(text)))) == 0) return Value::of(text);
    Value table;
    table.put("file", Value::of(std::string(trim(text))));
    return table;
}

}  // namespace

std::string shown_text(const ParamInfo& info, const Value& value) {
    if (value.type == Value::Type::number) return shown_number(info, value.number);
    if (info.kind == ParamKind::points) return fmt::format("{} points", value.items.size());
    if (info.kind == ParamKind::file && value.text.starts_with("data:")) return "Embedded";
    const Value* map = info.kind == ParamKind::distribution ? value.find("file") : nullptr;
    const std::string text = map != nullptr ? map->text : editable_text(info, value);
    const bool file = info.kind == ParamKind::file || value.find("file") != nullptr;
    return file ? text.substr(text.find_last_of('/') + 1) : text;
}

std::string editable_text(const ParamInfo& info, const Value& value) {
    if (value.type == Value::Type::number) return editable_number(info, value.number);
    if (info.kind == ParamKind::file) return value.text.starts_with("data:") ? "" : value.text;
    if (value.type == Value::Type::text) return replaced(value.text, "\n", "\\n");
    if (const Value* file = value.find("file");
        file != nullptr && info.kind != ParamKind::any && value.items.size() == 1)
        return file->text;
    if (info.kind != ParamKind::texts) return value_text(value);
    std::vector<std::string_view> texts;
    texts.reserve(value.items.size());
    for (const Value& item : value.items) texts.emplace_back(item.text);
    return fmt::format("{}", fmt::join(texts, "; "));
}

Value typed_value(const ParamInfo& info, std::string text, const Value& old) {
    switch (info.kind) {
        case ParamKind::number:
        case ParamKind::integer: return typed_number(info, std::move(text), old.number);
        case ParamKind::text:
            return Value::of(info.key == "name" ? std::move(text) : replaced(std::move(text), "\\n", "\n"));
        case ParamKind::file: return Value::of(std::move(text));
        case ParamKind::texts: return typed_texts(text);
        case ParamKind::distribution: return typed_distribution(info, text, old.number);
        default: return parse_loose_value(text, {});
    }
}

}  // namespace wavetank
