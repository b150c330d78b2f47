#pragma once

#include "gui/panels/part.hpp"

namespace wavetank {

/// The Look tab's rows for the frame, the camera's own motion, and a path of glides.
class CameraRows {
public:
    void draw(Sheet& sheet, Host& host);

private:
    void draw_path(Sheet& sheet, Host& host);

    double glide_seconds_ = 4;
};

}  // namespace wavetank
