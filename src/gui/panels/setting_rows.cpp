#include "gui/panels/setting_rows.hpp"

#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/schema/setting.hpp"
#include "session/snap.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

void draw_setting(Sheet& sheet, const std::string& name, const Slider& slider) {
    const Session& session = *sheet.model.session;
    const Setting now = get_setting(session.scene(), slider.key);
    Value original = now.value;
    try {
        original = get_setting(session.original(), slider.key).value;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): an item that is new has no first value
    }
    ParamInfo info = with_slider(*now.info, session.scene().tank);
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

}  // namespace

ParamInfo with_slider(ParamInfo info, const Tank& tank) {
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

}  // namespace wavetank
