// Changing the kind of wave under a running scene. The rest of Session is in session.cpp.
#include <utility>

#include "session/conversion.hpp"
#include "session/revise.hpp"
#include "session/session.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

std::string Session::set_wave(WaveType wave) {
    if (scene().tank.wave == wave) return {};
    end_gesture();
    const Revision before = revision_;
    std::string losses;
    if (conversion_ && conversion_->from.scene.tank.wave == wave && !revision_.differs_from(conversion_->to)) {
        Revision back = conversion_->from;
        back.scene.view = seen_from(back.scene.view, before.scene.view);
        Scene running = carried(before.scene, back.scene, scene());
        commit(std::move(back), std::move(running));
    } else {
        Converted whole = converted(document(), wave);
        losses = std::move(whole.losses);
        commit(Revision(revised(before.scene, std::move(whole.scene))),
               revised(scene(), converted(scene(), wave).scene));
    }
    conversion_ = {before, revision_};
    end_gesture();
    return losses;
}

const Scene& Session::baseline() const {
    if (original_.tank.wave == scene().tank.wave) return original_;
    try {
        if (!converted_original_) converted_original_ = converted(Revision(original_).scene, scene().tank.wave).scene;
    } catch (const InputError&) {
        converted_original_ = scene();  // only the user's edits have made it fit to convert
    }
    return *converted_original_;
}

/// The clock goes on through a change of kind, so only what is still to come is put off or brought forward.
void Session::retime_sources(Scene& running, double pace) const {
    const double now = simulation_->time();
    for (Source& source : running.sources) {
        const auto old = std::ranges::find(scene().sources, source.name, &Source::name);
        if (old == scene().sources.end()) continue;
        for (const auto moment : {&Source::start, &Source::stop})
            source.*moment = (*old).*moment <= now ? (*old).*moment : now + ((*old).*moment - now) * pace;
    }
}

std::vector<Change> Session::changes_by_the_clock(bool resume_glides) const {
    std::vector<Change> changes = script().changes;
    const double soon = simulation_->time() + 1e-3 * simulation_->problem().dt;
    for (Change& change : changes) {
        change.time += clock_lead_;
        if (!resume_glides || change.time >= soon || change.time + change.over <= soon) continue;
        change.over -= soon - std::exchange(change.time, soon);
    }
    return changes;
}

}  // namespace wavetank
