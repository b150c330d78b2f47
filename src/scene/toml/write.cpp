#include "scene/toml/write.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scene/schema/defaults.hpp"

namespace wavetank {
namespace {

constexpr std::size_t longest_line = 110;

std::string quoted_text(std::string_view text) {
    std::string result = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') {
            result += {'\\', letter};
        } else if (letter == '\n') {
            result += "\\n";
        } else if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') {
            result += fmt::format("\\u{:04x}", static_cast<int>(letter));
        } else {
            result += letter;
        }
    }
    return result + '"';
}

/// A colour is written in hexadecimal where that loses nothing.
Value color_as_written(const Value& parts) {
    std::string digits = "#";
    for (const Value& part : parts.items) {
        const long level = std::lround(255 * part.number);
        if (static_cast<double>(level) / 255 != part.number) return parts;
        digits += fmt::format("{:02x}", level);
    }
    return Value::of(digits);
}

Value as_written(Value value, ParamKind kind) {
    if (kind == ParamKind::color && value.type == Value::Type::list) return color_as_written(value);
    if (kind == ParamKind::ramp) std::ranges::transform(value.items, value.items.begin(), color_as_written);
    return value;
}

void write_key(std::string& out, std::string_view key, const Value& value) {
    std::string line = fmt::format("{} = {}", key, value_text(value));
    if (value.type == Value::Type::list && line.size() > longest_line) {
        out += fmt::format("{} = [\n", key);
        line = "   ";
        for (const Value& item : value.items) {
            const std::string text = fmt::format(" {},", value_text(item));
            if (line.size() + text.size() > longest_line && line.size() > 3) out += std::exchange(line, "   ") + '\n';
            line += text;
        }
        line += "\n]";
    }
    out += line + '\n';
}

template <class T>
std::string keys_text(const T& item, WaveType wave, T defaults) {
    const T plain = normalized(item);
    std::string text;
    for (const Param<T>& param : schema<T>().params) {
        if (!param.applies(plain, wave)) continue;
        if constexpr (std::is_same_v<T, Source>) {
            if (plain.wavelength > 0 && param.info.key == "frequency") continue;
        }
        const Value value = param.get(plain);
        if (!param.info.required && value == param.get(defaults)) continue;
        write_key(text, param.info.key, as_written(value, param.info.kind));
        if (param.is_preset()) param.set(defaults, value);
    }
    return text;
}

}  // namespace

std::string value_text(const Value& value) {
    if (value.type == Value::Type::text) return quoted_text(value.text);
    if (value.type == Value::Type::number && value.number == 0) return "0";  // TOML has no integer -0
    if (value.type == Value::Type::boolean || value.type == Value::Type::number) return value.describe();
    const bool table = value.type == Value::Type::table;
    std::string items;
    for (const Value& item : value.items) {
        items += fmt::format("{}{}{}", items.empty() ? "" : ", ", table ? item.key + " = " : "", value_text(item));
    }
    return table ? fmt::format("{{ {} }}", items) : fmt::format("[{}]", items);
}

std::string scene_text(const Scene& scene) {
    std::string text = fmt::format("format = {}\n", scene_format);
    if (!scene.title.empty()) write_key(text, "title", Value::of(scene.title));
    if (!scene.description.empty()) write_key(text, "description", Value::of(scene.description));
    if (!scene.topics.empty()) write_key(text, "topics", encode(scene.topics));
    for_each_table([&]<class T>(T Scene::*table) {
        const std::string keys = keys_text(scene.*table, scene.tank.wave, defaults_in<T>(scene.tank));
        if (!keys.empty()) text += fmt::format("\n[{}]\n{}", schema<T>().name, keys);
    });
    const auto write_list = [&]<class T>(std::vector<T> Scene::*list) {
        const T defaults = defaults_in<T>(scene.tank);
        for (const T& item : scene.*list)
            text += fmt::format("\n[[{}]]\n{}", schema<T>().name, keys_text(item, scene.tank.wave, defaults));
    };
    for_each_item_list(write_list);
    write_list(&Scene::sliders);
    write_list(&Scene::pokes);
    write_list(&Scene::changes);
    return text;
}

}  // namespace wavetank
