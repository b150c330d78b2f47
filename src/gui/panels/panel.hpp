#pragma once

#include <span>

#include "gui/panels/part.hpp"

namespace wavetank {

/// The side panel: the settings under tabs, and the energy.
class Panel {
public:
    enum class Tab { waves, edit, measure, tank, look };

    void draw(Sheet& sheet, std::span<Part* const> parts);
    void show(Tab tab) { tab_ = tab; }

private:
    Tab tab_ = Tab::waves;
    bool scale_contents_ = false;
};

}  // namespace wavetank
