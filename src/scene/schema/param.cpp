#include "scene/schema/param.hpp"

#include <fmt/format.h>

#include <charconv>

#include "io/data_name.hpp"
#include "io/text.hpp"
#include "scene/formula.hpp"
#include "scene/schema/map_keys.hpp"
#include "scene/schema/schema.hpp"
#include "scene/spelling.hpp"
#include "scene/units.hpp"
#include "scene/wave_kind.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

[[noreturn]] void refuse(const Value& value, const ParamInfo& info, std::string_view wanted) {
    std::string pointed = value.text;
    std::ranges::replace(pointed, ',', '.');
    const bool comma = wanted.starts_with("a number") && pointed != value.text && parse_number(pointed);
    value.where.fail(fmt::format("{} must be {}, not {}{}", info.key, wanted, value.describe(),
                                 comma ? "; decimals take a point, as in 1.5" : ""));
}

bool is_positive(Range range) {
    return range.low > 0 && range.low < 1e-9;
}

Vec2 decode_pair(const Value& value, const ParamInfo& info, std::string_view wanted) {
    if (value.type != Value::Type::list || value.items.size() != 2) refuse(value, info, wanted);
    Vec2 pair;
    decode(value.items[0], info, pair.x);
    decode(value.items[1], info, pair.y);
    return pair;
}

std::size_t index_of_name(const Value& value, const ParamInfo& info, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, lower(trim(value.text)));
    if (found == names.end()) refuse(value, info, alternatives(names));
    return static_cast<std::size_t>(found - names.begin());
}

/// A share, which runs from 0 to 1, may also be written as a percentage.
std::optional<double> written_number(std::string_view text, const ParamInfo& info) {
    text = trim(text);
    const bool share = info.unit.empty() && info.valid.low == 0 && info.valid.high == 1;
    if (!share || !text.ends_with('%')) return parse_quantity(text, info.unit);
    const std::optional<double> percent = parse_quantity(text.substr(0, text.size() - 1), "");
    return percent ? std::optional(*percent / 100) : std::nullopt;
}

/// Whether a text is more like "1500 mph" than like a formula that lacks a sign, such as "2 x".
bool is_number_and_word(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of("0123456789+-.eE "), text.size()));
    const std::string word = lower(text.substr(0, text.find_first_of(" /^")));
    constexpr std::array<std::string_view, 6> in_formulas{"", "x", "y", "xy", "pi", "π"};
    return text.find_first_of("(*+<>?") == std::string_view::npos && std::ranges::count(in_formulas, word) == 0;
}

/// Where a key that is unknown in one table would be right, if that is plain.
std::string_view home_of(std::string_view key) {
    if (key == "format" || key == "title" || key == "description" || key == "topics")
        return "at the top, before the first table";
    if (schema<Tank>().find(key) != nullptr) return "under a [tank] line";
    if (schema<View>().find(key) != nullptr) return "under a [view] line";
    return key == "displacement" ? "under an [initial] line" : "";
}

}  // namespace

std::string describe(Range range) {
    constexpr double practically_endless = 1e9;
    const bool capped = range.high < practically_endless;
    if (is_positive(range)) return capped ? fmt::format("above 0 and at most {}", range.high) : "above 0";
    if (range.low <= -practically_endless) return "";
    return capped ? fmt::format("from {} to {}", range.low, range.high) : fmt::format("{} or more", range.low);
}

std::string describe(WaveSet kinds) {
    std::string text;
    for (std::size_t n = 0; n < wave_names.size(); ++n) {
        if (kinds.has(static_cast<WaveType>(n)))
            text += fmt::format("{}{}{}", text.empty() ? "" : ", ", n == 0 ? "a " : "", wave_names.at(n));
    }
    const std::size_t last = text.rfind(", ");
    return last == std::string::npos ? text : text.replace(last, 1, " or");
}

std::string foreign_key_message(const ParamInfo& info, WaveType wave) {
    if (wave == WaveType::water && (info.key == "speed" || info.key.ends_with("index"))) {
        return fmt::format("{} is for {}, and has no meaning in water, where {} sets how fast waves go", info.key,
                           describe(info.wave), info.key == "end_index" ? "end_depth" : "depth");
    }
    std::size_t home = wave_names.size() - 1;
    while (!info.wave.has(static_cast<WaveType>(home))) --home;
    return fmt::format(R"({} is for {}, and this tank is {}; write wave = "{}" under [tank])", info.key,
                       describe(info.wave), describe(wave), wave_names.at(home));
}

ParamInfo for_kind(ParamInfo info, WaveType wave) {
    if (!info.is_height) return info;
    const Quantity u = quantity_of(wave);
    if (info.unit == "m") info.unit = u.unit;
    if (info.unit == "m²") info.unit = u.squared_unit;
    if (info.unit == "m/s") info.unit = u.rate_unit;
    return info;
}

Value without_units(Value value, const ParamInfo& info) {
    if (value.type == Value::Type::list) {
        for (Value& item : value.items) item = without_units(std::move(item), info);
    }
    const bool words = info.kind == ParamKind::text || info.kind == ParamKind::texts;
    if (value.type != Value::Type::text || words || !(has_unit(value.text) || trim(value.text).ends_with('%')))
        return value;
    const auto number = written_number(value.text, info);
    return number ? Value{.type = Value::Type::number, .number = *number, .key = value.key, .where = value.where}
                  : value;
}

void fail_unknown_key(const Value& item, std::string_view table, std::span<const std::string_view> keys) {
    const std::string_view home = item.where.line > 0 ? home_of(item.key) : "";
    const std::string hint = hint_for(item.key, keys);
    std::string elsewhere;
    if (!home.empty()) elsewhere = fmt::format("{} {} belongs {}", hint.empty() ? ";" : " Otherwise,", item.key, home);
    item.where.fail(fmt::format(R"(unknown key "{}" in {}{}{})", shortened(item.key), table, hint, elsewhere));
}

void decode(const Value& value, const ParamInfo& info, bool& out) {
    constexpr std::array<std::string_view, 2> names{"true", "false"};
    out = value.type == Value::Type::boolean ? value.number != 0 : index_of_name(value, info, names) == 0;
}

void decode(const Value& value, const ParamInfo& info, double& out) {
    const bool written = value.type == Value::Type::text;
    const auto number = written ? written_number(value.text, info) : value.as_number();
    if (const auto fault = written && !number ? unit_fault(value.text, info.unit) : std::nullopt)
        value.where.fail(fmt::format("{} {}", info.key, *fault));
    if (!number || std::isnan(*number)) refuse(value, info, trim("a number " + describe(info.valid)));
    if (*number < info.valid.low || *number > info.valid.high) {
        // The brief wording leaves out limits that no real scene meets, so spell them out when one is met.
        const bool plain = *number <= 0 && info.valid.low >= 0;
        refuse(value, info,
               plain ? describe(info.valid) : fmt::format("from {:g} to {:g}", info.valid.low, info.valid.high));
    }
    out = *number;
}

void decode(const Value& value, const ParamInfo& info, int& out) {
    const auto number = value.as_number();
    if (!number || *number != std::round(*number) || *number < info.valid.low || *number > info.valid.high) {
        refuse(value, info, fmt::format("a whole number from {} to {}", info.valid.low, info.valid.high));
    }
    out = static_cast<int>(*number);
}

void decode(const Value& value, const ParamInfo& info, std::string& out) {
    if (value.type == Value::Type::list || value.type == Value::Type::table) refuse(value, info, "text in quotes");
    out = value.type == Value::Type::text ? value.text : value.describe();
    if (!is_utf8(out)) out = to_utf8(out);  // --set can bring any bytes, which then mean what they would in a file
}

void decode(const Value& value, const ParamInfo& info, std::vector<std::string>& out) {
    std::vector<std::string> texts;
    for (const Value& item : value.type == Value::Type::list ? std::span(value.items) : std::span(&value, 1)) {
        decode(item, info, texts.emplace_back());
    }
    out = std::move(texts);
}

void decode(const Value& value, const ParamInfo& info, std::filesystem::path& out) {
    if (value.type != Value::Type::text) refuse(value, info, "a file's name in quotes");
    if (value.text.starts_with("data:image/")) {
        out = data_name(std::string_view(value.text).substr(value.text.find(',') + 1));
        return;
    }
    // In double quotes, TOML has made a tab of the \t in "maps\tank.png".
    if (std::ranges::any_of(value.text, [](unsigned char letter) { return letter < ' '; })) {
        value.where.fail(
            fmt::format("{}: in double quotes a backslash starts an escape, such as \\t or \\n; write a "
                        "path with / or in single quotes",
                        info.key));
    }
    std::string name = value.text;
    std::ranges::replace(name, '\\', '/');
    out = name;
    // A name typed on the command line is most likely relative to the working folder.
    std::error_code ignored;
    if (value.where.source && value.where.line == 0 && exists(out, ignored)) out = absolute(out);
}

void decode(const Value& value, const ParamInfo& info, Panorama& out) {
    decode(value, info, out.file);
    out.where = value.where;
}

void decode(const Value& value, const ParamInfo& info, Vec2& out) {
    out = decode_pair(value, info, "two numbers, such as [4, 3]");
}

void decode(const Value& value, const ParamInfo& info, std::vector<Vec2>& out) {
    constexpr std::string_view wanted = "a list of points, such as [[1, 2], [3, 4]]";
    if (value.type != Value::Type::list) refuse(value, info, wanted);
    std::vector<Vec2> points;
    points.reserve(value.items.size());
    for (const Value& item : value.items) points.push_back(decode_pair(item, info, wanted));
    out = std::move(points);
}

void decode(const Value& value, const ParamInfo& info, Color& out) {
    if (value.type == Value::Type::list && value.items.size() == 3) {
        decode(value.items[0], info, out.red);
        decode(value.items[1], info, out.green);
        decode(value.items[2], info, out.blue);
        return;
    }
    const std::string_view text = trim(value.text);
    unsigned bits = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, bits, 16).ptr != end) {
        refuse(value, info, "a colour, such as \"#1c7fb8\" or [0.1, 0.5, 0.7]");
    }
    out = {(bits >> 16U) / 255.0, (bits >> 8U & 255U) / 255.0, (bits & 255U) / 255.0};
}

void decode(const Value& value, const ParamInfo& info, std::optional<Color>& out) {
    if (lower(trim(value.text)) == "auto") return out.reset();
    Color color;
    decode(value, info, color);
    out = color;
}

void decode(const Value& value, const ParamInfo& info, ColorRamp& out) {
    constexpr std::string_view example = R"(such as ["#10002b", "#ff0066", "#ffffff"])";
    if (value.type != Value::Type::list) {
        if (trim(value.text).starts_with('#')) refuse(value, info, fmt::format("a list of colours, {}", example));
        out = static_cast<Colormap>(decode_choice(value, info));
        return;
    }
    if (value.items.size() < 2 || value.items.size() > ColorRamp::most_colors)
        refuse(value, info, fmt::format("a list of 2 to {} colours, {}", ColorRamp::most_colors, example));
    const ParamInfo each{.key = "each colour of colormap", .valid = {0, 1}};
    std::vector<Color> colors;
    for (const Value& item : value.items) decode(item, each, colors.emplace_back());
    out = ColorRamp(std::move(colors));
}

void decode(const Value& value, const ParamInfo& info, Edges& out) {
    std::array<Edge, 4> sides = Edges{}.all();
    if (value.type == Value::Type::table) {
        for (const Value& item : value.items) {
            const auto* const side = std::ranges::find(side_names, item.key);
            if (side == side_names.end()) fail_unknown_key(item, info.key, side_names);
            sides.at(side - side_names.begin()) = static_cast<Edge>(index_of_name(item, info, edge_names));
        }
    } else {
        sides.fill(static_cast<Edge>(index_of_name(value, info, edge_names)));
    }
    for (std::size_t side = 0; side < sides.size(); ++side) {
        if (sides.at(side) == Edge::periodic && sides.at(side ^ 1U) != Edge::periodic) {
            const Value* item = value.find(side_names.at(side));
            (item != nullptr ? *item : value)
                .where.fail(fmt::format("{}: {} is periodic, so {} must be periodic too", info.key, side_names.at(side),
                                        side_names.at(side ^ 1U)));
        }
    }
    out = {sides[0], sides[1], sides[2], sides[3]};
}

void decode(const Value& value, const ParamInfo& info, Distribution& out) {
    Distribution result{.where = value.where};
    if (value.as_number() || has_unit(value.text)) {
        decode(value, info, result.constant);
    } else if (value.type == Value::Type::table) {
        decode_map(value, info, result);
    } else if (value.type == Value::Type::text) {
        if (const std::string text = lower(trim(value.text));
            text.ends_with(".npy") || text.ends_with(".csv") || text.ends_with(".asc") || text.ends_with(".png")) {
            refuse(value, info,
                   fmt::format("written {{ file = \"name{}\" }} for a file", text.substr(text.size() - 4)));
        }
        try {
            const Formula checked(value.text, Formula::Of::position);
        } catch (const InputError& error) {
            if (const auto fault = unit_fault(value.text, info.unit); fault && is_number_and_word(value.text))
                value.where.fail(fmt::format("{} {}", info.key, *fault));
            value.where.fail(fmt::format("{} has a bad formula {}: {}", info.key, value.describe(), error.what()));
        }
        result.formula = value.text;
    } else {
        refuse(value, info, "a number, a formula in x and y, or { file = \"name.npy\" }");
    }
    out = std::move(result);
}

void decode(const Value& value, const ParamInfo& /*info*/, Value& out) {
    out = value;
    out.key.clear();
}

std::size_t decode_choice(const Value& value, const ParamInfo& info) {
    return index_of_name(value, info, info.choices);
}

Value encode(const std::vector<std::string>& texts) {
    Value list = Value::list({});
    for (const std::string& text : texts) list.items.push_back(Value::of(text));
    return list;
}

Value encode(const std::filesystem::path& file) {
    return Value::of(file.generic_string());
}

Value encode(const Panorama& panorama) {
    Value value = encode(panorama.file);
    value.where = panorama.where;
    return value;
}

Value encode(const std::vector<Vec2>& points) {
    Value list = Value::list({});
    for (const Vec2 point : points) list.items.push_back(Value::of(point));
    return list;
}

Value encode(const Color& color) {
    return Value::list({Value::of(color.red), Value::of(color.green), Value::of(color.blue)});
}

Value encode(const std::optional<Color>& color) {
    return color ? encode(*color) : Value::of(std::string("auto"));
}

Value encode(const ColorRamp& ramp, const ParamInfo& info) {
    if (ramp.colors.empty()) return Value::of(std::string(info.choices.at(static_cast<std::size_t>(ramp.named))));
    Value list = Value::list({});
    for (const Color& color : ramp.colors) list.items.push_back(encode(color));
    return list;
}

Value encode(const Edges& edges) {
    const auto name = [](Edge edge) { return Value::of(std::string(edge_names.at(static_cast<std::size_t>(edge)))); };
    const std::array<Edge, 4> sides = edges.all();
    if (std::ranges::count(sides, sides[0]) == 4) return name(sides[0]);
    Value table;
    for (std::size_t side = 0; side < sides.size(); ++side) table.put(side_names.at(side), name(sides.at(side)));
    return table;
}

Value encode(const Distribution& distribution) {
    if (!distribution.varies()) return Value::of(distribution.constant);
    if (!distribution.formula.empty()) return Value::of(distribution.formula);
    return encode_map(distribution);
}

}  // namespace wavetank
