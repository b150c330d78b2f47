#pragma once

#include "ui/model.hpp"
#include "ui/properties.hpp"

namespace wavetank {

/// The side panel: the settings under three tabs, and the energy.
class Panel {
public:
    explicit Panel(Gui& gui) : gui_(&gui), properties_(gui) {}

    void draw(Area area, const Model& model, Commands& commands);

    [[nodiscard]] bool typing() const { return properties_.typing(); }
    /// Call once a frame, whether or not it was drawn.
    void end_frame() { properties_.end_frame(); }

private:
    Gui* gui_;
    Properties properties_;
    std::size_t tab_ = 0;
};

}  // namespace wavetank
