#include "gui/panels/measuring/listener.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "gui/panels/measuring/probe_charts.hpp"
#include "scene/wave_kind.hpp"

namespace wavetank {

Listener::Listener(std::string probe) : probe_(std::move(probe)) {}

bool Listener::update(const Scene& scene, const ProbeLog& log, double seconds, bool paused) {
    constexpr double volume = 0.4;
    constexpr double longest_crossings = 16;
    const auto probe = std::ranges::find(scene.probes, probe_, &Probe::name);
    if (probe == scene.probes.end() || probe->is_array()) return false;
    pacer_.run(seconds, [&] {
        std::vector<Peak> notes;
        if (!paused && log.all().count > 0) {
            const double now = log.times(log.all()).back();
            const double span = natural_span(scene);
            const ProbeLog::Rows rows =
                log.between(now - (span < infinity ? span : longest_crossings * WaveKind(scene).crossing_time()), now);
            notes =
                ear_.notes(log.times(rows), log.values(static_cast<std::size_t>(probe - scene.probes.begin()), rows));
        }
        for (Peak& note : notes) note.height *= volume;
        chords_.play(notes);
    });
    return true;
}

}  // namespace wavetank
