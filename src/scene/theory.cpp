#include "scene/theory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "io/text.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "scene/spelling.hpp"
#include "scene/wave_kind.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::size_t most_steps = 50;
constexpr std::string_view word_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

bool is_word(std::string_view text) {
    return !text.empty() && text.find_first_not_of(word_letters) == std::string_view::npos;
}

bool is_identifier(std::string_view text) {
    return is_word(text) && (text[0] < '0' || text[0] > '9');
}

std::string take_word(std::string_view& rest) {
    std::string word(rest.substr(0, rest.find_first_not_of(word_letters)));
    rest.remove_prefix(word.size());
    return word;
}

/// A word, or text in quotes, in which a doubled quote stands for one.
std::string take_key_part(std::string_view& rest) {
    if (!rest.starts_with('"') && !rest.starts_with('\'')) return take_word(rest);
    const char quote = rest[0];
    std::string name;
    while (true) {
        const std::size_t end = rest.find(quote, 1);
        if (end == std::string_view::npos) throw InputError(fmt::format("a name lacks its closing {}", quote));
        name += rest.substr(1, end - 1);
        rest.remove_prefix(end + 1);
        if (!rest.starts_with(quote)) return name;
        name += quote;
    }
}

/// The text with each setting replaced by what `replace` makes of its key and its spelling.
std::string with_settings(std::string_view text,
                          const std::function<std::string(const SettingKey&, std::string_view)>& replace) {
    std::string result;
    while (!text.empty()) {
        const std::string_view start = text;
        std::string key = take_word(text);
        if (key.empty()) {
            result += text[0];
            text.remove_prefix(1);
        } else if (!is_identifier(key) || !text.starts_with('.')) {
            result += key;
        } else {
            while (text.starts_with('.')) {
                text.remove_prefix(1);
                key += '.' + take_key_part(text);
            }
            result += replace(SettingKey::parse(key, {}), start.substr(0, start.size() - text.size()));
        }
    }
    return result;
}

void require_numeric(const SettingKey& key) {
    const ParamInfo* info = nullptr;
    const auto look = [&]<class T>(const Schema<T>& table) {
        if (table.name == key.table) info = &table.of({.key = key.param}).info;
    };
    look(schema<Tank>());
    look(schema<View>());
    look(schema<Rain>());
    for_each_item_list([&]<class T>(std::vector<T> Scene::*) { look(schema<T>()); });
    if (info == nullptr) throw InputError(fmt::format("the settings of {} cannot be used", key.table));
    using enum ParamKind;
    const ParamKind kind = info->kind;
    if (kind == pair && key.side.empty()) {
        throw InputError(fmt::format("{} is two numbers; add .x or .y", shortened(key.text())));
    }
    const bool single = kind == number || kind == integer || kind == flag || kind == distribution;
    if (kind != pair && !(single && key.side.empty())) {
        throw InputError(fmt::format("{} is not a number", shortened(key.text())));
    }
}

double number_of(const Scene& scene, const SettingKey& key) {
    const Value value = get_setting(scene, key.text()).value;
    if (value.type == Value::Type::number || value.type == Value::Type::boolean) return value.number;
    throw InputError(fmt::format("{} is not a single number", shortened(key.text())));
}

std::vector<std::string> variable_names(Theory::Over over) {
    switch (over) {
        case Theory::Over::time: return {"x", "y", "t"};
        case Theory::Over::line: return {"s", "x", "y"};
        case Theory::Over::line_and_time: return {"s", "x", "y", "t"};
        default: return {};
    }
}

std::string step_name(std::string_view step, const std::vector<std::string>& taken) {
    const std::size_t equals = step.find('=');
    std::string name = lower(trim(step.substr(0, equals)));
    if (equals == std::string_view::npos || !is_identifier(name)) {
        throw InputError("what comes before a ; must name a value, as in k = 2*pi; cos(k*s)");
    }
    if (name == "pi" || name == "e" || std::ranges::count(taken, name) > 0) {
        throw InputError(fmt::format("\"{}\" has a meaning already, in either letter case", shortened(name)));
    }
    return name;
}

}  // namespace

void Theory::check(std::string_view text, Over over) {
    const Theory checked(text, over, nullptr);
}

Theory::Theory(std::string_view text, Over over, const Scene* scene) : over_(over) {
    std::string plain = with_settings(text, [&](const SettingKey& key, std::string_view) {
        require_numeric(key);
        const double value = scene != nullptr ? number_of(*scene, key) : 1;
        return std::isinf(value) ? std::string("(1/0)") : fmt::format("({})", value);
    });
    std::ranges::replace_if(
        plain, [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; }, ' ');
    plain.erase(plain.find_last_not_of("; ") + 1);
    std::vector<std::string> names = variable_names(over);
    const WaveKind waves = scene != nullptr ? WaveKind(*scene) : WaveKind(Tank{});
    std::string_view rest = plain;
    for (std::size_t end = rest.find(';'); end != std::string_view::npos; end = rest.find(';')) {
        if (steps_.size() == most_steps) throw InputError(fmt::format("it names more than {} values", most_steps));
        const std::string_view step = rest.substr(0, end);
        std::string name = step_name(step, names);
        steps_.emplace_back(step.substr(step.find('=') + 1), names, &waves);
        names.push_back(std::move(name));
        rest.remove_prefix(end + 1);
    }
    steps_.emplace_back(rest, names, &waves);
}

double Theory::operator()(double s, Vec2 point, double time) const {
    std::vector<double> values;
    values.reserve(4 + steps_.size());
    if (over_ == Over::line || over_ == Over::line_and_time) values.push_back(s);
    if (over_ != Over::nothing) values.insert(values.end(), {point.x, point.y});
    if (over_ == Over::time || over_ == Over::line_and_time) values.push_back(time);
    for (const Formula& step : steps_) values.push_back(step(values));
    return values.back();
}

std::string formula_name(std::string_view kind, std::string_view item, std::string_view key) {
    if (is_word(item)) return fmt::format("{}.{}.{}", kind, item, key);
    std::string quoted;
    for (const char letter : item) quoted.append(letter == '"' ? 2 : 1, letter);
    return fmt::format("{}.\"{}\".{}", kind, quoted, key);
}

void rename_in_formulas(Scene& scene, std::string_view kind, std::string_view from, std::string_view to) {
    const std::string old_name(from);
    const std::string new_name(to);
    // Another letter case finds an item too, unless some other item is spelled just so.
    const auto means_it = [&](const std::string& name) {
        bool taken = false;
        for_each_item_list([&]<class T>(std::vector<T> Scene::*list) {
            taken = taken || (schema<T>().name == kind && std::ranges::count(scene.*list, name, &T::name) > 0);
        });
        return name == old_name || (!taken && lower(name) == lower(old_name));
    };
    const auto rewrite = [&](std::string& text) {
        text = with_settings(text, [&](const SettingKey& key, std::string_view spelling) {
            if (key.table != kind || !means_it(key.item)) return std::string(spelling);
            return formula_name(kind, new_name, key.side.empty() ? key.param : key.param + '.' + key.side);
        });
    };
    for (Probe& probe : scene.probes) {
        rewrite(probe.predicted_displacement);
        std::ranges::for_each(probe.predicted_frequencies, rewrite);
    }
    for (Screen& screen : scene.screens) {
        rewrite(screen.predicted_displacement);
        rewrite(screen.predicted_intensity);
        std::ranges::for_each(screen.predicted_peaks, rewrite);
    }
    if (kind == "source" && means_it(scene.view.reference)) scene.view.reference = new_name;
}

}  // namespace wavetank
