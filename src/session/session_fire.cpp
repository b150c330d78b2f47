// Firing bursts. The rest of Session is in session.cpp.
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

}  // namespace wavetank
