#include "gui/widgets/properties.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>

#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/typed.hpp"
#include "gui/widgets/widgets.hpp"
#include "io/audio.hpp"
#include "session/snap.hpp"

namespace wavetank {
namespace {

constexpr float label_width = 110;
constexpr float number_width = 80;
constexpr float least_row_width = 200;

/// The descriptor's range, moved by whole decades if `value` lies outside it.
Range range_round(const ParamInfo& info, double value) {
    const Range range = info.slider;
    const double size = std::abs(value);
    const bool outside = size > range.high || size < range.low;
    if (info.valid.high < 1e6 || info.unit == "°" || !std::isnormal(size) || !outside) return range;
    const double middle = range.low > 0 ? std::sqrt(range.low * range.high) : range.high / 10;
    const double factor = std::pow(10, std::round(std::log10(size / middle)));
    return {tidy(range.low * factor), tidy(range.high * factor)};
}

/// Maps a setting's values to a slider's positions.
class SliderScale {
public:
    SliderScale(const ParamInfo& info, Range range) : info_(info), range_(range) {
        // Logarithmic from 0 means evenly spaced up to a knee.
        knee_ = range_.low > 0 ? 0 : range_.high / 500;
    }

    [[nodiscard]] double position(double value) const {
        value = std::clamp(value, range_.low, range_.high);
        return (warp(value) - warp(range_.low)) / (warp(range_.high) - warp(range_.low));
    }

    /// Rounded to a number that someone might have typed.
    [[nodiscard]] double value(double position) const {
        if (position <= 0 || position >= 1) return position <= 0 ? range_.low : range_.high;
        const double warped = std::lerp(warp(range_.low), warp(range_.high), position);
        const double exact = info_.logarithmic ? std::exp(warped) - knee_ : warped;
        double step = round_down(info_.logarithmic ? exact / 20 : (range_.high - range_.low) / 100);
        if (info_.kind == ParamKind::integer) {
            step = info_.logarithmic ? std::exp2(std::floor(std::log2(std::max(exact / 16, 1.0)))) : 1;
        }
        return std::clamp(tidy(std::round(exact / step) * step), range_.low, range_.high);
    }

private:
    [[nodiscard]] double warp(double value) const { return info_.logarithmic ? std::log(value + knee_) : value; }

    const ParamInfo& info_;
    Range range_;
    double knee_;
};

}  // namespace

bool Properties::label(const std::string& name, const ParamInfo& info, bool changed) {
    const float unit = gui_->scale();
    const float height = ImGui::GetFrameHeight();
    const float start = ImGui::GetCursorPosX();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    paint_text(*ImGui::GetWindowDrawList(), gui_->font(Font::text), {at.x, at.y + height / 2}, {0, 0.5},
               ImGui::GetColorU32(theme::muted),
               fitted(gui_->font(Font::text), info.label, (label_width - (changed ? 20.0F : 2.0F)) * unit));
    ImGui::InvisibleButton("label", {(label_width - 22) * unit, height});
    gui_->name_item(name + ".label");
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) pin_ = name;
    tooltip(*gui_, info.help);
    bool reset = false;
    if (changed) {
        ImGui::SameLine(0, 0);
        reset = button(*gui_, name + ".reset", icon::undo, {20 * unit, height},
                       {.text = theme::faint, .font = Font::small});
        tooltip(*gui_, "Back to the first value");
    }
    // In a narrow column the control goes under its label.
    if (ImGui::GetContentRegionAvail().x >= least_row_width * unit) ImGui::SameLine(start + label_width * unit);
    return reset;
}

void Properties::start_typing(const std::string& name, const ParamInfo& info, const Value& value) {
    typing_ = name;
    typing_shown_ = true;
    typing_frames_ = 0;
    finishing_ = focused_ = false;
    typed_ = untouched_ = editable_text(info, value);
}

void Properties::note_press(ImVec2 position) {
    box_pressed_ = std::ranges::any_of(boxes_, [&](const Area& box) { return box.contains(position); });
}

void Properties::end_frame() {
    if (!std::exchange(typing_shown_, false)) typing_.clear();
    boxes_ = std::exchange(coming_boxes_, {});
    if (typing() && !focused_) keep_early_keys();
    box_pressed_ = box_pressed_ && typing_.empty() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (typing_.empty()) focused_ = false;
    if (!typing()) early_ = {};
}

void Properties::keep_early_keys() {
    ImVector<ImWchar>& letters = ImGui::GetIO().InputQueueCharacters;
    early_.letters.insert(early_.letters.end(), letters.begin(), letters.end());
    letters.clear();
    if (!early_.letters.empty() && (gui_->tapped(GLFW_KEY_ENTER) || gui_->tapped(GLFW_KEY_KP_ENTER)))
        early_.entered = true;
}

void Properties::pass_on_early_keys() {
    ImVector<ImWchar>& letters = ImGui::GetIO().InputQueueCharacters;
    for (; !early_.letters.empty(); early_.letters.pop_back()) letters.push_front(early_.letters.back());
    if (std::exchange(early_.entered, false)) finishing_ = true;
}

std::optional<Value> Properties::box(const std::string& name, const ParamInfo& info, const Value& value, float width) {
    const bool number = value.type == Value::Type::number;
    if (typing_ != name) {
        const ButtonLook look{.fill = theme::raised, .font = Font::small, .align = number ? 1.0F : 0.0F};
        std::string shown = shown_text(info, value);
        const bool too_wide = text_size(gui_->font(Font::small), shown).x > width - theme::gap * gui_->scale();
        if (number && too_wide) shown = format_round(value.number, info.unit);  // rather than lose the unit
        if (button(*gui_, name + ".number", shown, {width, ImGui::GetFrameHeight()}, look))
            start_typing(name, info, value);
        if (ImGui::IsItemVisible()) coming_boxes_.push_back({ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
        tooltip(*gui_, "Click to type a value", number ? describe(info.valid) : shown.substr(0, 400));
        return std::nullopt;
    }
    typing_shown_ = true;
    if (typing_frames_++ == 0) focus_next_field();
    focused_ ? pass_on_early_keys() : keep_early_keys();
    text_field(*gui_, name + ".typed", typed_, width);
    focused_ = ImGui::IsItemActive();
    const bool finished = finishing_ && !keys_are_queued() && early_.letters.empty();
    // The focus takes a frame or two to arrive.
    if (!finished && (focused_ || typing_frames_ < 4)) return std::nullopt;
    typing_.clear();
    if (typed_ == untouched_ || (number && typed_.empty())) return std::nullopt;
    return typed_value(info, typed_, value);
}

std::optional<Value> Properties::pair(const std::string& name, const ParamInfo& info, const Value& value) {
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    ParamInfo part = info;
    part.kind = ParamKind::number;
    const std::optional<Value> x = box(name + ".x", part, value.items.at(0), width);
    ImGui::SameLine();
    const std::optional<Value> y = box(name + ".y", part, value.items.at(1), width);
    if (!x && !y) return std::nullopt;
    return Value::list({x.value_or(value.items[0]), y.value_or(value.items[1])});
}

std::optional<Value> Properties::file(const std::string& name, const ParamInfo& info, const Value& value) {
    const float side = ImGui::GetFrameHeight();
    std::optional<Value> typed = box(name, info, value, ImGui::GetContentRegionAvail().x - side - 2 * gui_->scale());
    ImGui::SameLine(0, 2 * gui_->scale());
    if (button(*gui_, name + ".browse", icon::folder, {side, side}, {.text = theme::muted, .font = Font::small})) {
        std::vector<std::string> extensions{".png", ".jpg", ".jpeg"};
        if (name.starts_with("source.") && info.key != "picture") {
            extensions.assign(audio_extensions.begin(), audio_extensions.end());
            extensions.emplace_back(".csv");
        }
        if (name.starts_with("probe.")) extensions = {".csv"};
        if (name == "music.file") extensions.assign(audio_extensions.begin(), audio_extensions.end());
        if (info.kind == ParamKind::distribution) extensions = {".npy", ".csv", ".asc", ".png"};
        file_request_ = {.title = "Choose a file",
                         .extensions = std::move(extensions),
                         .chosen = [this, name](const std::filesystem::path& path) {
                             chosen_file_ = {name, absolute(path).generic_string()};
                         }};
    }
    tooltip(*gui_, "Choose a file");
    if (!chosen_file_ || chosen_file_->first != name) return typed;
    return typed_value(info, std::exchange(chosen_file_, {})->second);
}

/// A range is kept until the scene's scale changes, or a value beyond its ends is typed. A pinned slider keeps it then
/// too.
Range Properties::range_of(const std::string& name, const ParamInfo& info, double value, double original) {
    const auto [entry, fresh] = ranges_.try_emplace(name);
    SliderRange& range = entry->second;
    if (!fresh && ImGui::IsMouseDown(ImGuiMouseButton_Left)) return range.shown;
    if (fresh || range.asked.low != info.slider.low || range.asked.high != info.slider.high)
        range = {info.slider, range_round(info, original)};
    const bool outside = value != 0 && (std::abs(value) > range.shown.high || std::abs(value) < range.shown.low);
    if (outside && !name.starts_with("pinned.")) range.shown = range_round(info, value);
    return range.shown;
}

std::optional<Value> Properties::number(const std::string& name, const ParamInfo& info, double value, double original) {
    const SliderScale scale(info, range_of(name, info, value, original));
    const float width = ImGui::GetContentRegionAvail().x - (number_width + theme::gap) * gui_->scale();
    const std::optional<double> dragged = track(*gui_, name, scale.position(value), width);
    ImGui::SameLine();
    const double wanted = dragged ? scale.value(*dragged) : value;
    std::optional<Value> typed = box(name, info, Value::of(wanted), ImGui::GetContentRegionAvail().x);
    return wanted != value ? Value::of(wanted) : typed;
}

std::optional<Value> Properties::choice(const std::string& name, const ParamInfo& info, const Value& value) {
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    const auto chosen = static_cast<std::size_t>(std::ranges::find(info.choices, value.text) - info.choices.begin());
    const auto& labels = info.choice_labels.empty() ? info.choices : info.choice_labels;
    std::optional<std::size_t> picked;
    const auto fits = [&](std::string_view word) {
        return text_size(gui_->font(Font::text), capitalized(word)).x + 4 <
               size.x / static_cast<float>(info.choices.size());
    };
    if (info.choices.size() <= 3 && std::ranges::all_of(labels, fits)) {
        std::vector<Segment> choices;
        choices.reserve(info.choices.size());
        for (std::size_t n = 0; n < labels.size(); ++n) choices.push_back({info.choices[n], labels[n]});
        picked = segments(*gui_, name, choices, chosen, size);
    } else if (begin_dropdown(*gui_, name,
                              capitalized(chosen < labels.size() ? labels[chosen] : std::string_view(value.text)), size,
                              {.fill = theme::raised})) {
        for (std::size_t n = 0; n < info.choices.size(); ++n) {
            const ButtonLook look{.text = n == chosen ? theme::accent : theme::text, .align = 0};
            if (button(*gui_, fmt::format("{}.{}", name, info.choices[n]), capitalized(labels[n]),
                       {size.x - 12 * gui_->scale(), size.y}, look)) {
                picked = n;
                ImGui::CloseCurrentPopup();
            }
        }
        ImGui::EndPopup();
    }
    return picked ? std::optional(Value::of(std::string(info.choices[*picked]))) : std::nullopt;
}

std::optional<Value> Properties::color(const std::string& name, const ParamInfo& info, const Value& value) {
    std::optional<Color> own;
    decode(value, info, own);
    const Color now = own.value_or(Color{0.8, 0.8, 0.8});
    const float unit = gui_->scale();
    std::optional<Value> result;
    if (begin_dropdown(*gui_, name, own ? "" : "Auto", {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()},
                       {.fill = theme::raised})) {
        std::array parts{static_cast<float>(now.red), static_cast<float>(now.green), static_cast<float>(now.blue)};
        ImGui::SetNextItemWidth(182 * unit);
        if (ImGui::ColorPicker3("##picker", parts.data(),
                                ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex |
                                    ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions)) {
            result = encode(Color{parts[0], parts[1], parts[2]});
        }
        gui_->name_item(name + ".picker");
        if (own && name.starts_with("object.") &&
            button(*gui_, name + ".auto", "Auto", {182 * unit, ImGui::GetFrameHeight()}, {.fill = theme::raised})) {
            result = encode(std::optional<Color>());
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    if (!own) return result;
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin() + ImVec2(8, 7) * unit,
                                              ImGui::GetItemRectMax() - ImVec2(26, 7) * unit, to_imgui(now));
    return result;
}

std::optional<Value> Properties::control(const std::string& name, const ParamInfo& info, const Value& value,
                                         const Value& original) {
    if (value.type == Value::Type::number && info.slider.high < infinity) {
        return number(name, info, value.number, original.number);
    }
    switch (info.kind) {
        case ParamKind::flag:
            return toggle(*gui_, name, value.number != 0) ? std::optional(Value::of(value.number == 0)) : std::nullopt;
        case ParamKind::ramp: return ramp(name, info, value);
        case ParamKind::choice: return choice(name, info, value);
        case ParamKind::color: return color(name, info, value);
        case ParamKind::pair: return pair(name, info, value);
        case ParamKind::file:
        case ParamKind::distribution: return file(name, info, value);
        default: return box(name, info, value, ImGui::GetContentRegionAvail().x);
    }
}

std::optional<Value> Properties::row(const std::string& name, const ParamInfo& info, const Value& value,
                                     const Value& original) {
    ImGui::PushID(static_cast<int>(std::hash<std::string>()(name)));
    const bool reset = label(name, info, value != original);
    std::optional<Value> result = control(name, info, value, original);
    ImGui::PopID();
    return reset ? original : result;
}

}  // namespace wavetank
