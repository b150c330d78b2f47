#pragma once

#include <filesystem>

#include "scene/schema/param.hpp"

namespace wavetank {

enum class Detail { automatic, low, best };

/// What the user has chosen for the window itself, whatever the scene.
struct Preferences {
    Detail quality = Detail::automatic;
    bool overlays = true;
    bool capture_panels = false;
    int plots_height = 0;     ///< of the strip, in the units of the theme; 0 until it has been dragged
    int rewind_memory = 256;  ///< MiB

    bool operator==(const Preferences&) const = default;
};

const Schema<Preferences>& preferences_schema();

/// The defaults if there is no such file. Throws an InputError if it is damaged or from a newer version.
Preferences load_preferences(const std::filesystem::path& path);

void save_preferences(const std::filesystem::path& path, const Preferences& preferences);

}  // namespace wavetank
