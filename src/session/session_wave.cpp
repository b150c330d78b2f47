// Changing the kind of wave, or the scale, under a running scene. The rest of Session is in session.cpp.
#include <utility>

#include "session/conversion.hpp"
#include "session/rescale.hpp"
#include "session/revise.hpp"
#include "session/session.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

std::string Session::set_wave(WaveType wave) {
    if (scene().tank.wave == wave) return {};
    end_gesture();
    const Revision before = revision_here();
    std::string losses;
    if (conversion_ && conversion_->from.scene.tank.wave == wave && !before.differs_from(conversion_->to)) {
        Revision back = conversion_->from;
        if (!is_rescaled(before.scene, back.scene)) back.scene.view = seen_from(back.scene.view, before.scene.view);
        Scene running = carried(before.scene, back.scene, scene());
        commit(std::move(back), std::move(running));
    } else {
        Converted whole = converted(before.whole(), wave);
        losses = std::move(whole.losses);
        commit(Revision(revised(before.scene, std::move(whole.scene))),
               revised(scene(), converted(scene(), wave).scene));
    }
    conversion_ = {before, revision_};
    end_gesture();
    return losses;
}

std::string Session::scale(double factor) {
    // A drag scales the scene that it began with, so that formulas are not wrapped again at each move.
    const Revision& start = history_.in_gesture() ? *history_.previous() : revision_;
    Converted whole = resized(start.whole(), factor * revision_.scene.tank.size.x / start.scene.tank.size.x);
    edit_document(std::move(whole.scene));
    return std::move(whole.losses);
}

void Session::start_afresh(const Revision& revision) {
    const Yardstick yardstick = Yardstick::of(revision.scene);
    start(revision.whole(), revision);
    ++fresh_starts_;
    yardstick_ = yardstick;
    modified_ = !saved_ || revision_.differs_from(*saved_);
    const Tank& tank = revision_.scene.tank;
    const bool as_opened = tank.wave == original_.tank.wave && tank.size == original_.tank.size;
    rescaled_original_ = as_opened ? std::nullopt : std::optional(revision_.scene);
    converted_original_.reset();
}

void Session::demonstrate(Scene variant) {
    drop_future();  // the variant lacks the later edits, and the document must have the same items
    start(std::move(variant), revision_);
    ++fresh_starts_;
}

const Scene& Session::baseline() const {
    const Scene& first = rescaled_original_ ? *rescaled_original_ : original_;
    const WaveType wave = scene().tank.wave;
    if (first.tank.wave == wave) return first;
    try {
        if (!converted_original_ || converted_original_->tank.wave != wave)
            converted_original_ = converted(Revision(first).scene, wave).scene;
    } catch (const InputError&) {
        converted_original_ = scene();  // only the user's edits have made it fit to convert
    }
    return *converted_original_;
}

/// The clock goes on through a change of kind, so only what is still to come is put off or brought forward.
void Session::retime_sources(Scene& running, double pace) const {
    const double now = simulation_->time();
    const auto retime = [&]<class T>(std::vector<T> Scene::*list, double T::*first, double T::*second) {
        for (T& item : running.*list) {
            const auto old = std::ranges::find(scene().*list, item.name, &T::name);
            if (old == (scene().*list).end()) continue;
            for (const auto moment : {first, second})
                item.*moment = (*old).*moment <= now ? (*old).*moment : now + ((*old).*moment - now) * pace;
        }
    };
    retime(&Scene::sources, &Source::start, &Source::stop);
    retime(&Scene::probes, &Probe::listen_from, &Probe::play_at);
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
