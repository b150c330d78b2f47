#pragma once

#include <initializer_list>

#include "gui/panels/part.hpp"

// Rows for settings of the open scene. Each sends a command when it is changed.
namespace wavetank {

/// The descriptor as the panel shows it: in the words and units of the kind of wave, and with a slider that suits the
/// tank's scale.
ParamInfo with_slider(ParamInfo info, const Session& session);
/// That of its frequency, if it has none of its own. `scene` is the session's, or an earlier one.
Value shown_wavelength(const Source& source, const Scene& scene, const Session& session);

void setting_row(Sheet& sheet, const std::string& key);
void setting_rows(Sheet& sheet, std::initializer_list<const char*> keys);
bool is_pinned(const Scene& scene, std::string_view key);
/// A row of the first tab, unless the setting already stands at its top.
void unpinned_row(Sheet& sheet, const std::string& key);
/// The scene's pinned sliders.
void pinned_rows(Sheet& sheet);
/// A line of small print.
void remark(const Sheet& sheet, std::string_view text);
/// Small print that says what a setting does not do.
void caution(const Sheet& sheet, std::string_view text);

/// Rows for a struct that is no part of the scene.
template <class T>
void field_rows(Sheet& sheet, const Schema<T>& table, std::initializer_list<std::string_view> keys, const T& now,
                const T& original) {
    for (const std::string_view key : keys) {
        const Param<T>& param = *table.find(key);
        const std::string name = std::string(table.name) + "." + std::string(key);
        const ParamInfo info = with_slider(param.info, *sheet.model.session);
        if (auto value = sheet.properties.row(name, info, param.get(now), param.get(original))) {
            sheet.commands.emplace_back(SetSetting{name, std::move(*value)});
        }
    }
}

}  // namespace wavetank
