#include "gui/panels/setting_rows.hpp"

#include <algorithm>

#include "gui/panels/wording.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/schema/setting.hpp"
#include "scene/wave_kind.hpp"
#include "session/snap.hpp"
#include "sim/sources/coupling.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

Setting shown_setting(const Scene& scene, const std::string& key, const Session& session) {
    const SettingId id = resolve(scene, key);
    Setting setting = get_setting(scene, id);
    if (id.table == "source" && id.param->key == "wavelength")
        setting.value = shown_wavelength(scene.sources[id.place], scene, session);
    return setting;
}

void draw_setting(Sheet& sheet, const std::string& name, const Slider& slider) {
    const Session& session = *sheet.model.session;
    const Setting now = shown_setting(session.scene(), slider.key, session);
    Value original = now.value;
    try {
        original = shown_setting(session.baseline(), slider.key, session).value;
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

}  // namespace

ParamInfo with_slider(ParamInfo info, const Session& session) {
    reword(info, session.scene().tank.wave);
    return session.yardstick().fitted(std::move(info));
}

Value shown_wavelength(const Source& source, const Scene& scene, const Session& session) {
    if (source.wavelength > 0 || !source.has_frequency()) return Value::of(source.wavelength);
    WaveKind waves(scene.tank);
    const Problem& problem = session.simulation().problem();
    if (problem.sea) waves = waves.at_depth(depth_under(problem, source.middle()));
    return Value::of(with_digits(waves.wavelength(source.frequency), 6));
}

void setting_row(Sheet& sheet, const std::string& key) {
    draw_setting(sheet, key, {.key = key});
}

void setting_rows(Sheet& sheet, std::initializer_list<const char*> keys) {
    for (const char* key : keys) setting_row(sheet, key);
}

bool is_pinned(const Scene& scene, std::string_view key) {
    return std::ranges::any_of(scene.sliders,
                               [&](const Slider& slider) { return same_setting(scene, slider.key, key); });
}

void unpinned_row(Sheet& sheet, const std::string& key) {
    if (!is_pinned(sheet.model.session->scene(), key)) setting_row(sheet, key);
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
