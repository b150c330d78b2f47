#include "session/session.hpp"

#include <utility>

#include "base/stopwatch.hpp"
#include "scene/files.hpp"
#include "scene/schema/setting.hpp"
#include "scene/wave_kind.hpp"
#include "session/revise.hpp"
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

Session::Session(Scene scene, SolverFactory factory, SlowRunner slow)
    : original_(std::move(scene)),
      revision_(original_),
      saved_(revision_),
      factory_(std::move(factory)),
      slow_(std::move(slow)),
      yardstick_(Yardstick::of(original_)) {
    start(original_);
}

void Session::work_towards(const Tank& next, const Job& job) {
    kept_up_ = false;
    const bool large = is_large(next) || (simulation_ && is_large(scene().tank));
    if (large && slow_) return slow_(job);
    job();
}

void Session::start(Scene scene) {
    work_towards(scene.tank, [&] { simulation_ = std::make_unique<ShownSimulation>(std::move(scene), factory_); });
    target_ = shown_ = clock_lead_ = 0;
}

void Session::adopt(Revision revision, Scene running) {
    if (is_rescaled(revision_.scene, revision.scene)) return start_afresh(revision);
    const Scene before = observer_.edited ? scene() : Scene{};
    const bool converts = running.tank.wave != scene().tank.wave;
    const double pace = revision.scene.view.time_scale / revision_.scene.view.time_scale;
    if (converts) retime_sources(running, pace);
    const Job edit = [&] { simulation_->edit(std::move(running)); };
    is_large(running.tank) && only_looks_differ(scene(), running) ? edit() : work_towards(running.tank, edit);
    if (converts) clock_lead_ = simulation_->time() - (simulation_->time() - clock_lead_) * pace;
    const bool rescripted = converts || revision.script != revision_.script;
    revision_ = std::move(revision);
    if (rescripted) simulation_->replace_changes(changes_by_the_clock(converts));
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
    simulation_->release(key);
}

void Session::edit(Scene scene) {
    const Scene& before = this->scene();
    for (Slider& slider : scene.sliders) {
        if (std::ranges::count(before.sliders, slider) > 0) keep_meaning(slider.key, before, scene);
    }
    scene = revised(before, std::move(scene));
    forget_unused_files(scene);
    Revision revision = revision_;
    revision.scene = revised(revision_.scene, carried(before, scene, revision_.scene));
    if (revision.differs_from(revision_)) {
        // What a drag has dropped on its way comes back when it fits again.
        const Revision* start = history_.in_gesture() ? history_.previous() : nullptr;
        const bool dropped = start != nullptr && start->script != revision_.script &&
                             script_for(*start, revision_.scene) == *revision_.script;
        Revision::Script script = script_for(dropped ? *start : revision_, revision.scene);
        if (script != *revision.script) revision.script = std::make_shared<const Revision::Script>(std::move(script));
    }
    commit(std::move(revision), std::move(scene));
}

void Session::edit_document(Scene whole) {
    whole = revised(revision_.scene, std::move(whole));
    prune(whole.pokes, whole.changes, whole);
    Revision revision(std::move(whole));
    Scene running = carried(revision_.scene, revision.scene, scene());
    commit(std::move(revision), std::move(running));
}

void Session::mark_saved(Scene whole) {
    Revision revision(whole);
    // Saving may have moved the files that the scene names.
    if (revision.differs_from(revision_)) return_to(revision);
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
    Scene running = carried(left.scene, revision.scene, scene());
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
    simulation_->poke(poke);
    if (observer_.poked) observer_.poked(poke);
}

void Session::release(std::string_view key) {
    simulation_->release(key);
}

void Session::edit_running(Scene running) {
    work_towards(running.tank, [&] { simulation_->edit(std::move(running)); });
}

void Session::alter(std::function<void(Simulation&)> input) {
    input(*simulation_);
}

bool Session::rewound() const {
    return false;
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

void Session::step() {
    paused_ = true;
    work([&] { simulation_->advance(1); });
    catch_up();
}

void Session::reset() {
    start(document());
}

void Session::reset_in_this_tank() {
    const Tank& written = revision_.scene.tank;
    const Tank& tank = scene().tank;
    if (WaveKind(tank).time_step() == WaveKind(written).time_step() && tank.cell() == written.cell()) return reset();
    start(scene());
}

void Session::switch_solver(const SolverFactory& factory) {
    work([&] { simulation_->switch_solver(factory); });
    factory_ = factory;
}

void Session::let_pass(double seconds) {
    if (!paused_) target_ += seconds * scene().view.time_scale;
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
    const Job steps = [&] { stepper_.advance(*simulation_, target_, budget); };
    const std::optional<Tank> changed = tank_after_changes();
    // A GPU that keeps up is left to run ahead, which it could not if its work went to another thread.
    if (!changed && kept_up_ && backend_name() == "gl") {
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
        if (!simulation_->reached(target_)) step_to_target(budget);
    } catch (const Error&) {
        set_paused(true);
        throw;
    }
    shown_ = std::min(target_, simulation_->time());
    return simulation_->reached(target_);
}

}  // namespace wavetank
