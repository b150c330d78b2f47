#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "scene/scene.hpp"
#include "scene/schema/value.hpp"

// One descriptor for each setting. Files, --set, [[change]], the panel and the reference page all read it.
namespace wavetank {

struct Range {
    double low = -infinity;
    double high = infinity;
};

enum class ParamKind {
    flag,
    number,
    integer,
    text,
    texts,
    file,
    choice,
    pair,
    points,
    color,
    ramp,
    edges,
    distribution,
    any
};

/// Some of the kinds of wave, or by default all of them.
class WaveSet {
public:
    constexpr WaveSet() = default;
    constexpr WaveSet(WaveType only) : bits_(bit(only)) {}  // NOLINT(google-explicit-constructor)
    constexpr WaveSet(std::initializer_list<WaveType> kinds) : bits_(0) {
        for (const WaveType kind : kinds) bits_ |= bit(kind);
    }

    bool operator==(const WaveSet&) const = default;
    [[nodiscard]] constexpr bool has(WaveType wave) const { return (bits_ & bit(wave)) != 0; }
    [[nodiscard]] constexpr bool is_all() const { return bits_ == WaveSet().bits_; }

private:
    static constexpr unsigned bit(WaveType wave) { return 1U << static_cast<unsigned>(wave); }

    unsigned bits_ = 15;
};

/// The kinds whose waves all have one speed.
inline constexpr WaveSet all_but_water{WaveType::membrane, WaveType::sound, WaveType::light};

struct ParamInfo {
    std::string_view key;
    std::string_view label;
    std::string_view unit;
    std::string_view help;
    Range valid;
    Range slider;
    bool logarithmic = false;
    bool zero_is_auto = false;                    ///< 0 leaves the choice to the program
    std::vector<std::string_view> choices;        ///< in the order of the enumeration
    std::vector<std::string_view> choice_labels;  ///< what the window shows, if not the choices themselves
    bool required = false;
    std::string_view used_by;  ///< in words, when the key applies; empty for always
    WaveSet wave;              ///< the kinds of wave that it is for
    bool is_height = false;    ///< it is measured as u is, and not across the tank
    bool by_clock = false;     ///< it goes by the clock of the viewer or of a video, whatever the scale of the tank
    bool of_music = false;     ///< it describes the song, which no scaling of the tank changes
    ParamKind kind = ParamKind::number;
};

/// The descriptor with the unit that u has in that kind of wave, if it is measured as u is.
ParamInfo for_kind(ParamInfo info, WaveType wave);

/// The value with each text such as "500 nm" turned into its number, where the unit suits the setting.
Value without_units(Value value, const ParamInfo& info);

/// Each decode() checks a value and throws an InputError, at the value's location, that says what would be right.
void decode(const Value& value, const ParamInfo& info, bool& out);
void decode(const Value& value, const ParamInfo& info, double& out);
void decode(const Value& value, const ParamInfo& info, int& out);
void decode(const Value& value, const ParamInfo& info, std::string& out);
void decode(const Value& value, const ParamInfo& info, std::vector<std::string>& out);
void decode(const Value& value, const ParamInfo& info, std::filesystem::path& out);
void decode(const Value& value, const ParamInfo& info, Panorama& out);
void decode(const Value& value, const ParamInfo& info, Vec2& out);
void decode(const Value& value, const ParamInfo& info, std::vector<Vec2>& out);
void decode(const Value& value, const ParamInfo& info, Color& out);
/// "auto" is no colour.
void decode(const Value& value, const ParamInfo& info, std::optional<Color>& out);
void decode(const Value& value, const ParamInfo& info, ColorRamp& out);
void decode(const Value& value, const ParamInfo& info, Edges& out);
void decode(const Value& value, const ParamInfo& info, Distribution& out);
void decode(const Value& value, const ParamInfo& info, Value& out);
std::size_t decode_choice(const Value& value, const ParamInfo& info);

Value encode(const std::vector<std::string>& texts);
Value encode(const std::filesystem::path& file);
Value encode(const Panorama& panorama);
Value encode(const std::vector<Vec2>& points);
Value encode(const Color& color);
Value encode(const std::optional<Color>& color);
/// A name, or a list of colours.
Value encode(const ColorRamp& ramp, const ParamInfo& info);
Value encode(const Edges& edges);
Value encode(const Distribution& distribution);

inline constexpr std::array<std::string_view, 4> side_names{"left", "right", "bottom", "top"};
inline constexpr std::array<std::string_view, 4> edge_names{"fixed", "free", "absorbing", "periodic"};

inline constexpr std::array<std::string_view, 4> wave_names{"membrane", "water", "sound", "light"};

/// "a membrane, sound or light".
std::string describe(WaveSet kinds);

/// Says that a key is for another kind of wave, and what to write instead.
std::string foreign_key_message(const ParamInfo& info, WaveType wave);

/// "from 0 to 1", "above 0", or nothing where any sensible number will do.
std::string describe(Range range);

[[noreturn]] void fail_unknown_key(const Value& item, std::string_view table, std::span<const std::string_view> keys);

template <class Field>
constexpr ParamKind kind_of() {
    if (std::is_enum_v<Field>) return ParamKind::choice;
    if (std::is_same_v<Field, bool>) return ParamKind::flag;
    if (std::is_same_v<Field, int>) return ParamKind::integer;
    if (std::is_same_v<Field, std::string>) return ParamKind::text;
    if (std::is_same_v<Field, std::vector<std::string>>) return ParamKind::texts;
    if (std::is_same_v<Field, std::filesystem::path>) return ParamKind::file;
    if (std::is_same_v<Field, Panorama>) return ParamKind::file;
    if (std::is_same_v<Field, Vec2>) return ParamKind::pair;
    if (std::is_same_v<Field, std::vector<Vec2>>) return ParamKind::points;
    if (std::is_same_v<Field, Color> || std::is_same_v<Field, std::optional<Color>>) return ParamKind::color;
    if (std::is_same_v<Field, ColorRamp>) return ParamKind::ramp;
    if (std::is_same_v<Field, Edges>) return ParamKind::edges;
    if (std::is_same_v<Field, Distribution>) return ParamKind::distribution;
    if (std::is_same_v<Field, Value>) return ParamKind::any;
    return ParamKind::number;
}

/// One field of the struct T.
template <class T>
class Param {
public:
    using Test = bool (*)(const T&);
    using Effect = void (*)(T&);

    template <class Field>
    Param(Field T::*member, ParamInfo description, Test test = nullptr, Effect effect = nullptr)
        : info(std::move(description)), applies_(test), effect_(effect) {
        info.kind = kind_of<Field>();
        get_ = [member](const T& item, const ParamInfo& about) { return to_value(item.*member, about); };
        set_ = [member](T& item, const Value& value, const ParamInfo& about) {
            if constexpr (std::is_enum_v<Field>) {
                item.*member = static_cast<Field>(decode_choice(value, about));
            } else {
                decode(value, about, item.*member);
            }
        };
        copy_ = [member](const T& from, T& to) { to.*member = from.*member; };
    }

    [[nodiscard]] Value get(const T& item) const { return get_(item, info); }
    /// `wave` says which units a value of u may be written in.
    void set(T& item, const Value& value, WaveType wave = WaveType::membrane) const {
        if (info.is_height) {
            set_(item, value, for_kind(info, wave));
        } else {
            set_(item, value, info);
        }
        if (effect_ != nullptr) effect_(item);
    }
    void copy(const T& from, T& to) const { copy_(from, to); }
    /// Whether the field means anything for this item: a radius does not for a rectangle.
    [[nodiscard]] bool applies(const T& item) const { return applies_ == nullptr || applies_(item); }
    /// The same in a tank of that kind: an index means nothing in water.
    [[nodiscard]] bool applies(const T& item, WaveType wave) const { return info.wave.has(wave) && applies(item); }
    /// Whether setting it sets other fields too, as a look does.
    [[nodiscard]] bool is_preset() const { return effect_ != nullptr; }

    ParamInfo info;

private:
    template <class Field>
    static Value to_value(const Field& field, [[maybe_unused]] const ParamInfo& about) {
        if constexpr (std::is_enum_v<Field>) {
            return Value::of(std::string(about.choices[static_cast<std::size_t>(field)]));
        } else if constexpr (std::is_same_v<Field, int>) {
            return Value::of(static_cast<double>(field));
        } else if constexpr (std::is_same_v<Field, ColorRamp>) {
            return encode(field, about);
        } else if constexpr (std::is_same_v<Field, Value>) {
            return field;
        } else if constexpr (!std::is_same_v<Field, std::filesystem::path> && requires { Value::of(field); }) {
            return Value::of(field);
        } else {
            return encode(field);
        }
    }

    std::function<Value(const T&, const ParamInfo&)> get_;
    std::function<void(T&, const Value&, const ParamInfo&)> set_;
    std::function<void(const T&, T&)> copy_;
    Test applies_;
    Effect effect_;
};

/// The fields of one TOML table.
template <class T>
struct Schema {
    std::string_view name;
    std::vector<Param<T>> params;

    [[nodiscard]] const Param<T>* find(std::string_view key) const {
        const auto found = std::ranges::find(params, key, [](const Param<T>& param) { return param.info.key; });
        return found == params.end() ? nullptr : &*found;
    }

    /// The parameter that an item of a table sets. Throws an InputError if there is none.
    [[nodiscard]] const Param<T>& of(const Value& item) const {
        if (const Param<T>* param = find(item.key)) return *param;
        std::vector<std::string_view> keys;
        keys.reserve(params.size());
        for (const Param<T>& param : params) keys.push_back(param.info.key);
        fail_unknown_key(item, name, keys);
    }
};

}  // namespace wavetank
