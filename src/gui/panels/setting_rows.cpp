#include "gui/panels/setting_rows.hpp"

#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/schema/defaults.hpp"
#include "scene/schema/setting.hpp"
#include "session/boats.hpp"
#include "session/shallows.hpp"
#include "session/snap.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

void draw_setting(Sheet& sheet, const std::string& name, const Slider& slider) {
    const Session& session = *sheet.model.session;
    const Setting now = get_setting(session.scene(), slider.key);
    Value original = now.value;
    try {
        original = get_setting(session.baseline(), slider.key).value;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): an item that is new has no first value
    }
    ParamInfo info = with_slider(*now.info, session);
    if (info.kind == ParamKind::pair && now.value.type == Value::Type::number) info.kind = ParamKind::number;
    if (!slider.label.empty()) info.label = slider.label;
    if (slider.range.x < slider.range.y) {
        info.slider = {slider.range.x, slider.range.y};
        info.logarithmic = slider.range.x > 0 && slider.range.y > 20 * slider.range.x;
    }
    if (auto value = sheet.properties.row(name, info, now.value, original)) {
        sheet.commands.emplace_back(SetSetting{slider.key, std::move(*value)});
    }
}

/// The scale is that of the scene as it was opened, so that it holds still while a slider is dragged.
ParamInfo scaled_for_water(ParamInfo info, const Scene& first) {
    if (info.key == "turntable" || info.key == "size") return info;
    TankScale scale = TankScale::of(first.tank);
    if (info.is_height) scale.height = usual_height(first);
    const double factor = round_number(scale.factor(info));
    info.slider = {tidy(info.slider.low * factor), tidy(info.slider.high * factor)};
    if (info.unit != "m" || !(info.key.ends_with("depth") || info.key == "surf")) return info;
    // An ocean is far shallower for its width than a dish is. A slider from 0 is one for shallows.
    const double depth = Shallows(first).open_depth();
    info.slider = info.slider.low > 0 ? Range{with_digits(depth / 30, 1), with_digits(6 * depth, 1)}
                                      : Range{0, with_digits(2 * depth, 1)};
    info.logarithmic = true;
    return info;
}

}  // namespace

ParamInfo with_slider(ParamInfo info, const Session& session) {
    const Tank& tank = session.scene().tank;
    if (tank.is_water() && info.slider.high < infinity) return scaled_for_water(std::move(info), session.baseline());
    if (info.kind != ParamKind::number || info.slider.high < infinity) return info;
    const double side = round_number(std::max(tank.size.x, tank.size.y));
    if (info.unit == "°") info.slider = {-180, 180};
    if (info.unit == "m" && info.valid.low >= 0) {
        info.slider = {side / 200, side / 2};
        info.logarithmic = true;
    }
    return info;
}

void setting_row(Sheet& sheet, const std::string& key) {
    draw_setting(sheet, key, {.key = key});
}

void setting_rows(Sheet& sheet, std::initializer_list<const char*> keys) {
    for (const char* key : keys) setting_row(sheet, key);
}

void pinned_rows(Sheet& sheet) {
    for (const Slider& slider : sheet.model.session->scene().sliders) {
        try {
            draw_setting(sheet, "pinned." + slider.key, slider);
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a change has taken the setting away for now
        }
    }
}

void remark(const Sheet& sheet, std::string_view text) {
    paragraph(sheet.gui.font(Font::small), theme::faint, text);
}

void caution(const Sheet& sheet, std::string_view text) {
    paragraph(sheet.gui.font(Font::small), theme::warning, text);
}

}  // namespace wavetank
