#pragma once

#include <functional>
#include <optional>

#include "gui/panels/drawing/inspector.hpp"
#include "gui/panels/part.hpp"
#include "gui/widgets/overlays/projection.hpp"
#include "session/editor.hpp"

namespace wavetank {

/// The editor in the window: its toolbox, its handles over the tank and its tab.
class DrawingTools : public Part {
public:
    struct Links {
        std::function<void(const std::string&)> open_text;  ///< pasted text that is a whole scene
        std::function<void()> show_tab;
    };

    DrawingTools(Host& host, Links links) : host_(&host), links_(std::move(links)) {}

    [[nodiscard]] Editor& editor() { return *editor_; }
    /// The pointer as the editor sees it, if it is at or below the horizon.
    [[nodiscard]] std::optional<Pointer> pointer_at(Area tank, ImVec2 place, bool shift, bool control) const;
    /// Handles a key that is not the shortcut of an Action.
    void key(int code, bool shift, Area tank);

    void started(bool another_scene) override;
    bool act(Action action) override;
    void update(double seconds) override;
    [[nodiscard]] float room(Slot slot) const override;
    void draw(Slot slot, Sheet& sheet) override;

private:
    void copy();
    void paste();

    Host* host_;
    Links links_;
    std::optional<Editor> editor_;
    Inspector inspector_;
    Selection shown_;  ///< the selection for which the Edit tab was last brought up
    Tool last_tool_ = Tool::poke;
};

}  // namespace wavetank
