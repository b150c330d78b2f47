// Firing bursts, and playing back. The rest of Session is in session.cpp.
#include <algorithm>
#include <limits>
#include <utility>

#include "session/session.hpp"

namespace wavetank {

void Session::fire(const std::vector<std::string>& sources) {
    Scene running = scene();
    for (Source& source : running.sources) {
        if (source.sends_bursts() && std::ranges::count(sources, source.name) > 0)
            source.shots = source.shots % std::numeric_limits<int>::max() + 1;
    }
    if (running.sources == scene().sources) return;
    drop_future();  // so that the edits which it leaves behind become a step to undo
    adopt(revision_, std::move(running));
}

void Session::play_back(std::string_view array) {
    Scene running = scene();
    const auto probe = std::ranges::find(running.probes, array, &Probe::name);
    if (probe == running.probes.end() || !probe->is_array()) return;
    const double now = simulation_->time();
    if (probe->play_at < now && probe->file.empty()) {
        const double last_end = 2 * probe->play_at - probe->listen_from;
        probe->listen_from = last_end < now ? last_end : probe->play_at;
    }
    probe->play_at = now;
    if (running.probes == scene().probes) return;
    drop_future();
    adopt(revision_, std::move(running));
}

}  // namespace wavetank
