#include "session/session.hpp"

#include <utility>

#include "base/stopwatch.hpp"
#include "scene/files.hpp"
#include "scene/schema/setting.hpp"
#include "scene/wave_kind.hpp"
#include "session/revise.hpp"
#include "session/trimmings.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// What is left of a revision's pokes and changes in an edited scene.
Revision::Script script_for(const Revision& revision, const Scene& scene) {
    Revision::Script script = *revision.script;
    for (Change& change : script.changes) keep_meaning(change.key, revision.scene, scene);
    prune(script.pokes, script.changes, scene);
    return script;
}

/// What has been rubbed out is open water, whatever the depth of that.
void keep_holes_open(Scene& scene, const Distribution& old_depth) {
    for (Object& object : scene.objects) {
        if (object.name.starts_with("eraser") && !object.is_wall() && object.depth == old_depth)
            object.depth = scene.tank.depth;
    }
}

/// Whether an edit leaves the simulation and its running means alone, as moving the camera does.
bool only_looks_differ(const Scene& before, Scene after) {
    if (after.view.display != before.view.display || after.view.reference != before.view.reference) return false;
    after.view = before.view;
    return after == before;
}

}  // namespace

Session::Session(Scene scene, SolverFactory factory, SlowRunner slow, std::size_t rewind_memory)
    : original_(std::move(scene)),
      revision_(original_),
      saved_(revision_),
      factory_(std::move(factory)),
      slow_(std::move(slow)),
      yardstick_(Yardstick::of(original_)),
      past_(rewind_memory) {
    start(original_, revision_);
}

void Session::work_towards(const Tank& next, const Job& job) {
    kept_up_ = false;
    since_work_began_.lap();
    const bool large = is_large(next) || (simulation_ && is_large(scene().tank));
    if (large && slow_) return slow_(job);
    job();
}

void Session::start(Scene scene, const Revision& revision) {
    const Tank tank = scene.tank;
    work_towards(tank, [&] {
        simulation_ = std::make_unique<ShownSimulation>(std::move(scene), factory_);
        revision_ = revision;
        target_ = shown_ = clock_lead_ = 0;
        begin_past();
    });
}

void Session::adopt(Revision revision, Scene running) {
    note_outside_steps();
    const bool alters = !same_wave(scene(), running) || !same_wave(revision_, revision);
    const Revision from = alters ? revision_here() : revision_;
    if (is_rescaled(from.scene, revision.scene)) return start_afresh(revision);
    const Stopwatch watch;
    const Scene before = observer_.edited ? scene() : Scene{};
    const bool converts = running.tank.wave != scene().tank.wave;
    const double pace = revision.scene.view.time_scale / from.scene.view.time_scale;
    if (converts) retime_sources(running, pace);
    const Job edit = [&] { simulation_->edit(running); };
    is_large(running.tank) && only_looks_differ(scene(), running) ? edit() : work_towards(running.tank, edit);
    if (converts) clock_lead_ = simulation_->time() - (simulation_->time() - clock_lead_) * pace;
    const bool rescripted = converts || (alters && revision.script != from.script);
    revision_ = std::move(revision);
    Past::Input input;
    if (rescripted) {
        input.bytes = script().changes.size() * 2 * sizeof(Change) + script().pokes.size() * sizeof(Poke);
        input.deed = [changes = changes_by_the_clock(converts)](Simulation& simulation) {
            simulation.replace_changes(changes);
        };
        input.deed(*simulation_);
    }
    if (alters) {
        earlier_.reset();
        input.edit = edit_to(std::move(running));
        remember(std::move(input), watch.seconds());
    }
    modified_ = !saved_ || revision_.differs_from(*saved_);
    if (!yardstick_.suits(scene().tank)) yardstick_ = Yardstick::of(scene());
    if (observer_.edited) observer_.edited(before, scene());
}

void Session::commit(Revision revision, Scene running) {
    const Revision before = revision_;
    adopt(std::move(revision), std::move(running));
    if (!revision_.differs_from(before)) return;
    history_.note(before);
    ++edits_;
}

void Session::set(std::string_view key, const Value& value) {
    Scene next = scene();
    const SettingId id = resolve(next, key, value.where);
    if (id.table == "tank" && id.param->key == "wave") {
        set_wave(static_cast<WaveType>(decode_choice(value, *id.param)));
        return;
    }
    set_setting(next, id, value);
    if (next.tank.depth != scene().tank.depth) keep_holes_open(next, scene().tank.depth);
    edit(std::move(next));
    release(key);
}

/// `base` with an edited scene, and what is left of its script.
Revision Session::with_scene(const Revision& base, Scene scene) const {
    Revision revision = base;
    revision.scene = revised(base.scene, std::move(scene));
    if (!revision.differs_from(base)) return revision;
    // What a drag has dropped on its way comes back when it fits again.
    const Revision* start = history_.in_gesture() ? history_.previous() : nullptr;
    const bool dropped =
        start != nullptr && start->script != base.script && script_for(*start, base.scene) == *base.script;
    Revision::Script script = script_for(dropped ? *start : base, revision.scene);
    if (script != *revision.script) revision.script = std::make_shared<const Revision::Script>(std::move(script));
    return revision;
}

void Session::edit(Scene scene) {
    note_outside_steps();
    const Scene& before = this->scene();
    for (Slider& slider : scene.sliders) {
        if (std::ranges::count(before.sliders, slider) > 0) keep_meaning(slider.key, before, scene);
    }
    scene = revised(before, std::move(scene));
    forget_unused_files(scene);
    const bool edits_ahead = earlier_.has_value();
    if (edits_ahead && same_wave(before, scene)) {
        Revision revision = with_scene(revision_, retrimmed(revision_.scene, before, scene));
        if (same_wave(revision, revision_)) return commit(std::move(revision), std::move(scene));
    }
    const Revision here = revision_here();
    Revision revision = with_scene(here, carried(before, scene, here.scene));
    commit(std::move(revision), std::move(scene));
    if (edits_ahead) ++edits_left_behind_;
}

/// scene() as it is to go on with another document.
Scene Session::running_for(const Revision& revision) const {
    if (earlier_ && same_wave(revision, revision_)) return retrimmed(scene(), revision_.scene, revision.scene);
    return carried(revision_here().scene, revision.scene, scene());
}

void Session::edit_document(Scene whole) {
    whole = revised(revision_.scene, std::move(whole));
    prune(whole.pokes, whole.changes, whole);
    Revision revision(std::move(whole));
    Scene running = running_for(revision);
    commit(std::move(revision), std::move(running));
}

void Session::mark_saved(Scene whole) {
    Revision revision(whole);
    // Saving may have moved the files that the scene names.
    if (revision.differs_from(revision_)) {
        if (rewound()) seek(infinity);  // or that would start a new future
        return_to(revision);
    }
    original_ = std::move(whole);
    rescaled_original_.reset();
    converted_original_.reset();
    saved_ = std::move(revision);
    modified_ = false;
}

void Session::mark_unsaved() {
    saved_.reset();
    modified_ = true;
    ++edits_;
}

/// Returns the revision that was left.
Revision Session::return_to(Revision revision) {
    Revision left = revision_;
    if (!is_rescaled(left.scene, revision.scene)) revision.scene.view = seen_from(revision.scene.view, left.scene.view);
    Scene running = running_for(revision);
    adopt(std::move(revision), std::move(running));
    ++edits_;
    return left;
}

void Session::abandon_gesture() {
    if (history_.in_gesture()) return_to(*history_.previous());
    end_gesture();
}

void Session::undo() {
    end_gesture();
    if (can_undo()) history_.went_back(return_to(*history_.previous()));
}

void Session::redo() {
    end_gesture();
    if (can_redo()) history_.went_forward(return_to(*history_.next()));
}

void Session::poke(const Poke& poke) {
    alter([poke](Simulation& simulation) { simulation.poke(poke); });
    if (observer_.poked) observer_.poked(poke);
}

void Session::aim(const View& view) {
    const View now = scene().view;
    if (view.azimuth != now.azimuth) set("view.azimuth", Value::of(view.azimuth));
    if (view.elevation != now.elevation) set("view.elevation", Value::of(view.elevation));
    if (view.zoom != now.zoom) set("view.zoom", Value::of(view.zoom));
    if (view.pan != now.pan) set("view.pan", Value::of(view.pan));
}

void Session::set_paused(bool paused) {
    paused_ = paused;
    drop_backlog();
}

void Session::reset() {
    start(document(), revision_);
}

void Session::reset_in_this_tank() {
    const Tank& written = revision_.scene.tank;
    const Tank& tank = scene().tank;
    if (WaveKind(tank).time_step() == WaveKind(written).time_step() && tank.cell() == written.cell()) return reset();
    drop_future();
    start(scene(), revision_);
}

void Session::switch_solver(const SolverFactory& factory) {
    work([&] {
        simulation_->switch_solver(factory);
        // Another solver would not replay the past to the same bits.
        drop_future();
        begin_past();
    });
    factory_ = factory;
}

void Session::let_pass(double seconds) {
    if (paused_) return;
    target_ += seconds * scene().view.time_scale * (loop_ ? loop_->speed : 1);
    if (!rewound()) unplayed_viewing_ += seconds;
}

/// If the script has changes before the target: the tank at the finest resolution that they may give it.
std::optional<Tank> Session::tank_after_changes() const {
    const double from = simulation_->time() - clock_lead_;
    const double until = target_ + simulation_->problem().dt - clock_lead_;
    std::optional<Tank> tank;
    for (const Change& change : script().changes) {
        if (change.time > until || change.time + change.over < from) continue;
        if (!tank) tank = scene().tank;
        if (change.key == "tank.resolution")
            tank->resolution = std::max(tank->resolution, static_cast<int>(change.value.number));
    }
    return tank;
}

void Session::step_to_target(double budget) {
    constexpr double quick_seconds = 0.05;
    const Stopwatch watch;
    const Job steps = [&] { advance({Simulation::unlimited, target_}, budget); };
    const std::optional<Tank> changed = tank_after_changes();
    // A GPU that keeps up is left to run ahead, which it could not if its work went to another thread.
    if (rewound()) {
        work_in_past(steps);
    } else if (!changed && kept_up_ && backend_name() == "gl") {
        steps();
    } else {
        work_towards(changed.value_or(scene().tank), steps);
    }
    kept_up_ = watch.seconds() < quick_seconds;
}

bool Session::play(double budget) {
    // After a long step and then a shorter dt, waiting for the clock to catch up would freeze the wave.
    target_ = std::max(target_, simulation_->time() - simulation_->problem().dt);
    try {
        note_outside_steps();
        if (loop_ && target_ > loop_->to && !paused_) {
            target_ = loop_->to;
            if (simulation_->reached(loop_->to)) go_round();
        }
        if (!simulation_->reached(target_)) step_to_target(budget);
    } catch (const Error&) {
        set_paused(true);
        throw;
    }
    shown_ = std::min(target_, simulation_->time());
    return simulation_->reached(target_);
}

}  // namespace wavetank
