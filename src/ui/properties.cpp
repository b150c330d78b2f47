#include "ui/properties.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/text.hpp"
#include "ui/format.hpp"
#include "ui/paint.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace wavetank {
namespace {

constexpr float label_width = 110;
constexpr float number_width = 80;

/// Maps a setting's values to a slider's positions.
class SliderScale {
public:
    SliderScale(const ParamInfo& info, double original) : info_(info), range_(info.slider) {
        // A scene of light or of an ocean lies far outside the usual range, so move that by whole decades.
        const double size = std::abs(original);
        if (info.valid.high >= 1e6 && size > 0 && (size > range_.high || size < range_.low)) {
            const double middle = range_.low > 0 ? std::sqrt(range_.low * range_.high) : range_.high / 10;
            const double factor = std::pow(10, std::round(std::log10(size / middle)));
            range_ = {range_.low * factor, range_.high * factor};
        }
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
        if (info_.kind == ParamKind::integer) step = std::exp2(std::floor(std::log2(std::max(exact / 16, 1.0))));
        return std::clamp(std::round(exact / step) * step, range_.low, range_.high);
    }

private:
    [[nodiscard]] double warp(double value) const { return info_.logarithmic ? std::log(value + knee_) : value; }

    const ParamInfo& info_;
    Range range_;
    double knee_;
};

std::string shown_number(const ParamInfo& info, double value) {
    if (info.key == "range" && value == 0) return "Auto";
    const bool whole = info.kind == ParamKind::integer;
    return with_unit(whole ? fmt::format("{:.0f}", value) : format_number(value), info.unit);
}

/// A number as it is shown or as people type it: with its unit, a real minus sign or a decimal comma.
Value typed_number(const ParamInfo& info, std::string text) {
    if (lower(trim(text)) == "auto" && info.key == "range") return Value::of(0.0);
    if (!info.unit.empty() && trim(text).ends_with(info.unit)) text.erase(text.rfind(info.unit));
    if (const std::size_t minus = text.find("−"); minus != std::string::npos) text.replace(minus, sizeof "−" - 1, "-");
    // "1,000" could be one or a thousand, so it is left for the setting to refuse.
    const std::size_t comma = text.find(',');
    if (comma != std::string::npos && trim(std::string_view(text).substr(comma + 1)).size() != 3) text[comma] = '.';
    const auto number = parse_number(text);
    return number ? Value::of(*number) : Value::of(text);
}

/// Shows a colour map in the last item, after its name.
void paint_swatch(const Gui& gui, std::size_t colormap) {
    const float unit = gui.scale();
    const Area item{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    paint_colormap(
        *ImGui::GetWindowDrawList(),
        {{item.low.x + 76 * unit, item.center().y - 5 * unit}, {item.high.x - 26 * unit, item.center().y + 5 * unit}},
        static_cast<Colormap>(colormap));
}

}  // namespace

bool Properties::label(const std::string& name, const ParamInfo& info, bool changed) {
    const float unit = gui_->scale();
    const float height = ImGui::GetFrameHeight();
    const float start = ImGui::GetCursorPosX();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    paint_text(*ImGui::GetWindowDrawList(), gui_->font(Font::text), {at.x, at.y + height / 2}, {0, 0.5},
               ImGui::GetColorU32(theme::muted), info.label);
    ImGui::InvisibleButton("label", {(label_width - 22) * unit, height});
    gui_->name_item(name + ".label");
    tooltip(*gui_, info.help);
    bool reset = false;
    if (changed) {
        ImGui::SameLine(0, 0);
        reset = button(*gui_, name + ".reset", icon::undo, {20 * unit, height},
                       {.text = theme::faint, .font = Font::small});
        tooltip(*gui_, "Back to the first value");
    }
    ImGui::SameLine(start + label_width * unit);
    return reset;
}

std::optional<Value> Properties::number_box(const std::string& name, const ParamInfo& info, double value) {
    const float width = ImGui::GetContentRegionAvail().x;
    if (typing_ != name) {
        const ButtonLook look{.fill = theme::raised, .font = Font::small, .align = 1};
        if (button(*gui_, name + ".number", shown_number(info, value), {width, ImGui::GetFrameHeight()}, look)) {
            typing_ = name;
            typing_shown_ = true;
            typing_frames_ = 0;
            typed_ = {};
            fmt::format_to_n(typed_.data(), typed_.size() - 1, "{:.8g}", value);
        }
        tooltip(*gui_, "Click to type a value", describe(info.valid));
        return std::nullopt;
    }
    typing_shown_ = true;
    if (typing_frames_++ == 0) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(width);
    ImGui::InputText("##typed", typed_.data(), typed_.size(), ImGuiInputTextFlags_AutoSelectAll);
    gui_->name_item(name + ".typed");
    // The focus takes a frame or two to arrive.
    if (ImGui::IsItemActive() || typing_frames_ < 4) return std::nullopt;
    typing_.clear();
    if (typed_.data() == fmt::format("{:.8g}", value) || typed_[0] == 0) return std::nullopt;
    return typed_number(info, typed_.data());
}

std::optional<Value> Properties::number(const std::string& name, const ParamInfo& info, double value, double original) {
    const SliderScale scale(info, original);
    const float width = ImGui::GetContentRegionAvail().x - (number_width + theme::gap) * gui_->scale();
    const std::optional<double> dragged = track(*gui_, name, scale.position(value), width);
    ImGui::SameLine();
    const double wanted = dragged ? scale.value(*dragged) : value;
    std::optional<Value> typed = number_box(name, info, wanted);
    return wanted != value ? Value::of(wanted) : typed;
}

std::optional<Value> Properties::choice(const std::string& name, const ParamInfo& info, const Value& value) {
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    const auto chosen = static_cast<std::size_t>(std::ranges::find(info.choices, value.text) - info.choices.begin());
    const bool swatches = info.key == "colormap";
    std::optional<std::size_t> picked;
    if (info.choices.size() <= 3) {
        picked = segments(*gui_, name, info.choices, chosen, size);
    } else {
        if (begin_dropdown(*gui_, name, capitalized(value.text), size, {.fill = theme::raised})) {
            for (std::size_t n = 0; n < info.choices.size(); ++n) {
                const ButtonLook look{.text = n == chosen ? theme::accent : theme::text, .align = 0};
                if (button(*gui_, fmt::format("{}.{}", name, info.choices[n]), capitalized(info.choices[n]),
                           {size.x - 12 * gui_->scale(), size.y}, look)) {
                    picked = n;
                    ImGui::CloseCurrentPopup();
                }
                if (swatches) paint_swatch(*gui_, n);
            }
            ImGui::EndPopup();
        }
        if (swatches) paint_swatch(*gui_, chosen);
    }
    return picked ? std::optional(Value::of(std::string(info.choices[*picked]))) : std::nullopt;
}

std::optional<Value> Properties::color(const std::string& name, const ParamInfo& info, const Value& value) {
    Color now;
    decode(value, info, now);
    const float unit = gui_->scale();
    std::optional<Value> result;
    if (begin_dropdown(*gui_, name, "", {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()},
                       {.fill = theme::raised})) {
        std::array parts{static_cast<float>(now.red), static_cast<float>(now.green), static_cast<float>(now.blue)};
        ImGui::SetNextItemWidth(182 * unit);
        if (ImGui::ColorPicker3("##picker", parts.data(),
                                ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex |
                                    ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions)) {
            result = encode(Color{parts[0], parts[1], parts[2]});
        }
        gui_->name_item(name + ".picker");
        ImGui::EndPopup();
    }
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin() + ImVec2(8, 7) * unit,
                                              ImGui::GetItemRectMax() - ImVec2(26, 7) * unit, to_imgui(now));
    return result;
}

std::optional<Value> Properties::row(const std::string& name, const ParamInfo& info, const Value& value,
                                     const Value& original) {
    ImGui::PushID(static_cast<int>(std::hash<std::string>()(name)));
    const bool reset = label(name, info, value != original);
    std::optional<Value> result;
    switch (info.kind) {
        case ParamKind::flag:
            if (toggle(*gui_, name, value.number != 0)) result = Value::of(value.number == 0);
            break;
        case ParamKind::choice: result = choice(name, info, value); break;
        case ParamKind::color: result = color(name, info, value); break;
        default: result = number(name, info, value.number, original.number);
    }
    ImGui::PopID();
    return reset ? original : result;
}

}  // namespace wavetank
