#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "base/stopwatch.hpp"
#include "measure/shown_simulation.hpp"
#include "session/history.hpp"
#include "session/past.hpp"
#include "session/slow_runner.hpp"
#include "session/yardstick.hpp"
#include "sim/stepper.hpp"

namespace wavetank {

/// A scene that is open and playing. Every edit is checked first, and one that throws changes nothing.
class Session {
public:
    /// Sees what the user does to the running scene, as it is done.
    struct EditObserver {
        std::function<void(const Poke&)> poked;
        std::function<void(const Scene& before, const Scene& after)> edited;
    };

    /// A stretch of the past that plays again and again.
    struct Loop {
        double from = 0;
        double to = 0;
        double speed = 1;  ///< as a share of the scene's pace
    };

    /// The latest new future.
    struct Fork {
        std::size_t count = 0;  ///< of them all
        double time = 0;        ///< from which the old one no longer holds
    };

    static constexpr std::size_t usual_rewind_memory = std::size_t{256} << 20U;

    /// Work on a large tank goes through `slow`, if there is one. `rewind_memory` is in bytes.
    Session(Scene scene, SolverFactory factory, SlowRunner slow = {}, std::size_t rewind_memory = usual_rewind_memory);

    /// As it was opened, or last saved.
    [[nodiscard]] const Scene& original() const { return original_; }
    /// The same for the kind of wave and the scale that are running. Settings go back to its values.
    [[nodiscard]] const Scene& baseline() const;
    /// It holds still while sliders move, and changes only with the kind of wave or by a large step.
    [[nodiscard]] const Yardstick& yardstick() const { return yardstick_; }
    /// Counts the edits that have started the scene again: a change to or from sound or light, and a scaling.
    [[nodiscard]] std::size_t fresh_starts() const { return fresh_starts_; }
    /// As it is now, after the user's edits and its own changes.
    [[nodiscard]] const Scene& scene() const { return simulation_->scene(); }
    /// As it would be saved: with the user's edits, and with its pokes and changes still to come. Going back
    /// in time takes no edit out of it, until a new future begins.
    [[nodiscard]] Scene document() const { return revision_.whole(); }
    [[nodiscard]] const Revision::Script& script() const { return *revision_.script; }
    /// Whether document() has been edited since it was opened or saved. How it is looked at does not count.
    [[nodiscard]] bool modified() const { return modified_; }
    /// Counts the edits, undone and redone ones too.
    [[nodiscard]] std::size_t edits() const { return edits_; }
    [[nodiscard]] ShownSimulation& simulation() { return *simulation_; }
    [[nodiscard]] const ShownSimulation& simulation() const { return *simulation_; }
    [[nodiscard]] std::string_view backend_name() const { return simulation_->backend(); }

    /// The moment on show, which is up to a step behind the simulation.
    [[nodiscard]] double time() const { return shown_; }
    /// The simulated time that play() steps towards.
    [[nodiscard]] double target() const { return target_; }
    [[nodiscard]] bool paused() const { return paused_; }
    /// The displacement at the latest step, as a probe would read it.
    [[nodiscard]] double value_at(Vec2 point) const { return simulation_->sample(point); }

    void set(std::string_view key, const Value& value);
    /// Converts the scene to another kind of wave as one step to undo, and says what that has set aside. Going back
    /// with no edit in between gives the scene as it was.
    std::string set_wave(WaveType wave);
    /// Makes the tank and all that is in it `factor` times as large, and says what that has set aside.
    std::string scale(double factor);
    /// The script's changes at the times at which they play, which a change of kind shifts. Glides that are under way
    /// then start again from where they are.
    [[nodiscard]] std::vector<Change> changes_by_the_clock(bool resume_glides) const;
    /// Goes on with an edited copy of scene(), keeping the wave.
    void edit(Scene scene);
    /// The same with an edited copy of document().
    void edit_document(Scene whole);
    /// Tells that document() is on disk, where it reads back as `whole`.
    void mark_saved(Scene whole);
    /// Tells that document() is nowhere on disk.
    void mark_unsaved();
    /// The edits since the last call become one step to undo.
    void end_gesture() { history_.end_gesture(revision_); }
    /// Takes back the edits since the last end_gesture().
    void abandon_gesture();
    [[nodiscard]] bool can_undo() const { return history_.previous() != nullptr; }
    [[nodiscard]] bool can_redo() const { return history_.next() != nullptr; }
    void undo();
    void redo();

    void poke(const Poke& poke);
    /// Has the sources of those names send one more burst now. Like a poke, it leaves the document and undo alone.
    void fire(const std::vector<std::string>& sources);
    /// Has the probe array of that name play back now what it has heard since it last did. It too leaves them alone.
    void play_back(std::string_view array);
    /// Stops a setting's glide, because the user has taken hold of it.
    void release(std::string_view key);
    /// Does anything else that alters the wave. It is kept, and done again at the same step when the past is replayed.
    /// Nothing may alter the wave through simulation(), except by stepping it and then calling catch_up().
    void alter(std::function<void(Simulation&)> input);
    /// Whether an earlier moment is on show, or a loop, so that what follows is a replay. An input ends that.
    [[nodiscard]] bool rewound() const { return past_.rewound() || loop_; }
    void set_observer(EditObserver observer) { observer_ = std::move(observer); }
    /// Moves the camera.
    void aim(const View& view);
    void set_paused(bool paused);
    /// Pauses, and takes one step.
    void step();
    /// Starts again from time 0, with the user's edits.
    void reset();
    /// The same, but if the scene's own changes have rescaled the tank, with the scene as they have left it.
    void reset_in_this_tank();
    /// Starts from time 0 with a variant of scene(), to demonstrate something. The document stays as it is, so reset()
    /// ends the demonstration. It counts as a fresh start.
    void demonstrate(Scene variant);
    void switch_solver(const SolverFactory& factory);

    [[nodiscard]] const Past& past() const { return past_; }
    void set_rewind_memory(std::size_t bytes);
    /// Shows the nearest moment that the past has, exactly as it was. The trimmings stay as they are now.
    void seek(double time);
    /// Pauses, and goes one step back. Returns whether there was one.
    bool step_back();
    [[nodiscard]] const std::optional<Loop>& loop() const { return loop_; }
    /// It lasts until an input, or a seek to outside it. One that has nothing of the past in it ends the looping.
    void set_loop(std::optional<Loop> loop);
    /// Makes the moment on show the latest. Edits that came later leave the document, as one step to undo.
    void drop_future();
    /// Counts the seeks, the steps back and the rounds of a loop.
    [[nodiscard]] std::size_t jumps() const { return jumps_; }
    [[nodiscard]] Fork latest_fork() const { return fork_; }
    /// Counts the new futures that have taken edits out of the document.
    [[nodiscard]] std::size_t edits_left_behind() const { return edits_left_behind_; }

    /// Does other work on the whole of simulation(), through the slow runner if the tank is large.
    void work(const Job& job) { work_towards(scene().tank, job); }

    /// Lets `seconds` of the viewer's time go by, unless paused.
    void let_pass(double seconds);
    /// Steps towards target() for about `budget` seconds, and says whether it got there. An error pauses it.
    bool play(double budget);
    /// Shows the simulation where it is, after something else has stepped it.
    void catch_up();
    /// Gives up on the time that play() had no budget for.
    void drop_backlog() { target_ = shown_; }

private:
    struct Conversion {
        Revision from;
        Revision to;
    };

    void work_towards(const Tank& next, const Job& job);
    void start(Scene scene, const Revision& revision);
    [[nodiscard]] std::optional<Tank> tank_after_changes() const;
    void step_to_target(double budget);
    void retime_sources(Scene& running, double pace) const;
    void start_afresh(const Revision& revision);
    void adopt(Revision revision, Scene running);
    void commit(Revision revision, Scene running);
    Revision return_to(Revision revision);
    [[nodiscard]] Revision with_scene(const Revision& base, Scene scene) const;
    [[nodiscard]] Scene running_for(const Revision& revision) const;

    /// The document without the edits that come after the play head.
    [[nodiscard]] Revision revision_here() const;
    [[nodiscard]] Past::Draft draft_here() const { return {revision_here(), clock_lead_}; }
    [[nodiscard]] std::unique_ptr<const Past::Edit> edit_to(Scene running) const;
    void begin_past();
    void copy_if_due();
    void note_new_steps(double work);
    void note_outside_steps();
    void fork();
    void remember(Past::Input input, double work);
    void resume(const Scene& running, const Past::Draft& draft, double sway_phase);
    void restore(const Past::Copy& copy);
    void replay_inputs();
    void advance(Past::Moment goal, double budget);
    void work_in_past(const Job& job);
    void step_from_copy(Past::Moment goal);
    void travel(Past::Moment goal);
    void go_round();

    Scene original_;
    std::optional<Scene> rescaled_original_;  ///< the scene at its latest fresh start
    mutable std::optional<Scene> converted_original_;
    Revision revision_;
    std::optional<Conversion> conversion_;  ///< the latest change of kind
    std::optional<Revision> saved_;
    History history_;
    EditObserver observer_;
    bool modified_ = false;
    std::size_t edits_ = 0;
    SolverFactory factory_;
    SlowRunner slow_;
    std::unique_ptr<ShownSimulation> simulation_;
    Yardstick yardstick_;
    std::size_t fresh_starts_ = 0;
    Stepper stepper_;
    Past past_;
    std::optional<Revision> earlier_;  ///< the document at the play head, if later edits have altered its wave
    std::optional<Loop> loop_;
    Fork fork_;
    std::size_t jumps_ = 0;
    std::size_t edits_left_behind_ = 0;
    double unplayed_viewing_ = 0;  ///< seconds that have passed since the latest new step
    Stopwatch since_work_began_;   ///< times the steps that are taken outside
    bool large_past_ = false;
    double clock_lead_ = 0;  ///< the time by the clock, less the time in the script
    double shown_ = 0;
    double target_ = 0;
    bool paused_ = false;
    bool kept_up_ = false;  ///< the latest steps were quick, and nothing has been done to the simulation since
};

}  // namespace wavetank
