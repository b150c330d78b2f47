#pragma once

#include <string>

#include "gui/panels/measuring/chord_player.hpp"
#include "gui/panels/measuring/pacer.hpp"
#include "measure/chord.hpp"
#include "measure/probe_log.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// Plays a probe on the sound device for as long as it lives.
class Listener {
public:
    /// Throws an Error if there is no device.
    explicit Listener(std::string probe);

    /// Returns false if its probe has gone.
    bool update(const Scene& scene, const ProbeLog& log, double seconds, bool paused);

    [[nodiscard]] const std::string& probe() const { return probe_; }
    [[nodiscard]] int octaves() const { return ear_.octaves(); }

private:
    std::string probe_;
    Ear ear_;
    ChordPlayer chords_;
    Pacer pacer_{0.05};
};

}  // namespace wavetank
