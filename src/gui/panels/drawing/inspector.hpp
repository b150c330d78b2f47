#pragma once

#include <string>

#include "gui/panels/drawing/scene_keys.hpp"
#include "gui/panels/drawing/text_rows.hpp"
#include "gui/panels/part.hpp"
#include "session/editor.hpp"

namespace wavetank {

/// The Edit tab: the tool's options, the list of items, and every key of what is selected or else of the scene.
class Inspector {
public:
    void draw(Sheet& sheet, Host& host, Editor& editor);
    /// Starts typing into this key of the selected item, when it is next drawn.
    void type_into(std::string key) { to_type_ = std::move(key); }

private:
    void draw_list(Sheet& sheet, Editor& editor);
    void draw_keys(Sheet& sheet, Host& host, Editor& editor);
    std::optional<Value> draw_row(Sheet& sheet, const std::string& name, const ParamInfo& info, const Value& value,
                                  const Value& original);

    SceneKeys scene_keys_;
    FontPicker fonts_;
    std::string to_type_;
    Selection scrolled_to_;
};

}  // namespace wavetank
