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
    void stop_typing() { properties_.stop_typing(); }

private:
    Gui* gui_;
    Properties properties_;
    std::size_t tab_ = 0;
};

}  // namespace wavetank
