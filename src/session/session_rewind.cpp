// Stepping, keeping what has been done, and going back to it. The rest of Session is in session.cpp.
#include <algorithm>
#include <utility>

#include "base/stopwatch.hpp"
#include "session/session.hpp"
#include "session/trimmings.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// What steps that were not played, as in a skip, count for on the viewer's clock.
constexpr double longest_unplayed_viewing = 0.05;

Past::Moment moment_of(const Simulation& simulation) {
    return {simulation.steps(), simulation.time()};
}

}  // namespace

Revision Session::revision_here() const {
    if (!earlier_) return revision_;
    Revision revision = *earlier_;
    revision.scene = trimmed_as_now(std::move(revision.scene), *earlier_, revision_);
    return revision;
}

void Session::begin_past() {
    earlier_.reset();
    loop_.reset();
    unplayed_viewing_ = 0;
    large_past_ = false;
    past_.restart(moment_of(*simulation_));
    copy_if_due();
}

void Session::copy_if_due() {
    large_past_ = large_past_ || is_large(scene().tank);
    if (past_.wants_copy(*simulation_)) past_.keep_copy(*simulation_, draft_here());
}

void Session::set_rewind_memory(std::size_t bytes) {
    if (bytes == past_.budget()) return;
    note_outside_steps();
    loop_.reset();
    if (rewound()) seek(infinity);
    past_.set_budget(bytes);
    work([&] { copy_if_due(); });
}

/// The simulation has taken steps that were never taken before.
void Session::note_new_steps(double work) {
    if (simulation_->steps() == past_.play_head().step) return;
    const double stepped = (simulation_->time() - past_.play_head().time) / scene().view.time_scale;
    const double viewed = unplayed_viewing_ > 0 ? unplayed_viewing_ : std::min(stepped, longest_unplayed_viewing);
    unplayed_viewing_ = 0;
    past_.extend(moment_of(*simulation_), viewed, work);
    copy_if_due();
}

void Session::note_outside_steps() {
    if (simulation_->steps() == past_.play_head().step) return;
    fork();
    note_new_steps(std::min(since_work_began_.lap(), 1.0));
}

void Session::catch_up() {
    note_outside_steps();
    target_ = shown_ = simulation_->time();
}

void Session::drop_future() {
    note_outside_steps();
    fork();
}

void Session::fork() {
    loop_.reset();
    if (!rewound()) return;
    past_.cut();
    fork_ = {fork_.count + 1, past_.end().time};
    if (!earlier_) return;
    end_gesture();
    history_.note(std::exchange(revision_, revision_here()));
    earlier_.reset();
    end_gesture();
    modified_ = !saved_ || revision_.differs_from(*saved_);
    ++edits_;
    ++edits_left_behind_;
}

void Session::remember(Past::Input input, double work) {
    fork();
    past_.add(std::move(input), work);
    copy_if_due();
}

void Session::alter(std::function<void(Simulation&)> input) {
    note_outside_steps();
    const Stopwatch watch;
    input(*simulation_);
    remember({.deed = std::move(input), .bytes = sizeof(Poke)}, watch.seconds());
}

void Session::release(std::string_view key) {
    if (!simulation_->gliding() || is_trimming(scene(), resolve(scene(), key))) return simulation_->release(key);
    alter([setting = std::string(key)](Simulation& simulation) { simulation.release(setting); });
}

std::unique_ptr<const Past::Edit> Session::edit_to(Scene running) const {
    return std::make_unique<const Past::Edit>(Past::Edit{std::move(running), draft_here(), simulation_->music()});
}

/// Goes on with a scene of the past, in today's trimmings.
void Session::resume(const Scene& running, const Past::Draft& draft, double sway_phase) {
    Scene trimmed = trimmed_as_now(running, draft.revision, revision_);
    trimmed.view.sway_phase = sway_phase;
    clock_lead_ = draft.clock_lead;
    earlier_ = same_wave(draft.revision, revision_) ? std::nullopt : std::optional(draft.revision);
    simulation_->edit(std::move(trimmed));
    if (!yardstick_.suits(scene().tank)) yardstick_ = Yardstick::of(scene());
}

void Session::restore(const Past::Copy& copy) {
    const double sway_phase = scene().view.sway_phase;
    simulation_->restore_shown(copy.snapshot);
    past_.return_to(copy);
    resume(copy.snapshot.state.host.scene, copy.draft, sway_phase);
}

void Session::replay_inputs() {
    // A long drag in a pause has left hundreds of edits at one step, and a copy after most of them.
    if (const Past::Copy& copy = past_.copy_before(past_.play_head()); past_.is_ahead(copy)) restore(copy);
    while (const Past::Input* input = past_.take_input()) {
        if (const Past::Edit* edit = input->edit.get()) {
            resume(edit->running, edit->draft, scene().view.sway_phase);
            simulation_->music() = edit->music;
        }
        if (input->deed) input->deed(*simulation_);
    }
}

/// Steps towards that time or that step, whichever comes first, for about `budget` seconds.
void Session::advance(Past::Moment goal, double budget) {
    for (const Stopwatch total; !simulation_->reached(goal.time) && simulation_->steps() < goal.step;) {
        const bool replays = past_.rewound();
        const std::int64_t stop = replays ? std::min(goal.step, past_.next_stop()) : goal.step;
        const Stopwatch watch;
        const auto arrive = [&] {
            if (!replays) return note_new_steps(watch.seconds());
            past_.move_to(moment_of(*simulation_));
            replay_inputs();
        };
        try {
            stepper_.advance(*simulation_, goal.time, budget - total.seconds(), stop);
        } catch (const Error&) {
            arrive();  // the steps before the fault still count
            throw;
        }
        arrive();
        if (simulation_->steps() < stop || total.seconds() > budget) return;
    }
}

/// The past may have a large tank, though the present has none.
void Session::work_in_past(const Job& job) {
    kept_up_ = false;
    if (large_past_ && slow_) return slow_(job);
    job();
}

void Session::step_from_copy(Past::Moment goal) {
    const Past::Copy& copy = past_.copy_before(goal);
    const Past::Moment head = past_.play_head();
    const bool back = head.step > goal.step || head.time > goal.time;
    if (back || past_.is_ahead(copy)) restore(copy);
    replay_inputs();
    // One step back is usually followed by another, so it leaves copies that lie ever closer before the goal.
    while (back && past_.is_far(simulation_->time(), goal.time)) {
        const double steps_left = std::min((goal.time - simulation_->time()) / simulation_->problem().dt,
                                           static_cast<double>(goal.step - simulation_->steps()));
        if (steps_left < 4) break;
        advance({simulation_->steps() + static_cast<std::int64_t>(steps_left / 2), goal.time}, infinity);
        past_.keep_spare(*simulation_, draft_here());
    }
    advance(goal, infinity);
}

void Session::travel(Past::Moment goal) {
    ++jumps_;
    unplayed_viewing_ = 0;
    try {
        work_in_past([&] { step_from_copy(goal); });
    } catch (const Error&) {
        paused_ = true;
        catch_up();
        throw;
    }
    target_ = shown_ = std::min(goal.time, simulation_->time());
}

void Session::seek(double time) {
    note_outside_steps();
    if (past_.empty()) return;
    time = std::clamp(time, past_.begin(), past_.end().time);
    if (loop_ && (time < loop_->from || time > loop_->to)) loop_.reset();
    if (time != shown_) travel({past_.end().step, time});
}

bool Session::step_back() {
    note_outside_steps();
    set_paused(true);
    const Past::Moment head = past_.play_head();
    if (past_.empty() || head.time <= past_.begin()) return false;
    travel({head.step - 1, head.time});
    return true;
}

void Session::step() {
    paused_ = true;
    note_outside_steps();
    const Job one_step = [&] { advance({simulation_->steps() + 1, infinity}, infinity); };
    rewound() ? work_in_past(one_step) : work(one_step);
    catch_up();
}

void Session::set_loop(std::optional<Loop> loop) {
    note_outside_steps();
    loop_.reset();
    if (!loop) return;
    loop->from = std::max(loop->from, past_.begin());
    loop->to = std::min(loop->to, past_.end().time);
    if (loop->from >= loop->to) return;
    loop_ = loop;
    if (shown_ < loop->from || shown_ >= loop->to) go_round();
}

/// A copy of the loop's first step makes every later round start at once.
void Session::go_round() {
    Loop& loop = loop_.value();
    travel({past_.end().step, loop.from});
    work_in_past([&] { past_.keep_spare(*simulation_, draft_here()); });
    if (simulation_->time() < loop.to) target_ = shown_ = loop.from = simulation_->time();
}

}  // namespace wavetank
