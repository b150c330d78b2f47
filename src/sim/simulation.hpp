#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "sim/observer.hpp"
#include "sim/recorders.hpp"
#include "sim/solver.hpp"
#include "sim/state.hpp"

namespace wavetank {

struct MeanSample;
struct MeanSeed;

/// The wave as a whole, at one step.
struct Reading {
    double energy = 0;
    double peak = 0;
    double level = 0;      ///< how far the mean has drifted, in a tank where nothing holds it
    double amplitude = 0;  ///< about that level, typical of where the wave is and not of the calm water round it
};

/// A scene running on a solver. The window, `run` and `render` all step through this.
class Simulation {
public:
    static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

    /// Starts at time 0, with the pokes and changes of that time already made.
    Simulation(Scene scene, SolverFactory factory);
    Simulation(const State& state, SolverFactory factory);

    /// The scene as it is now, after changes and edits. It lists no pokes or changes.
    [[nodiscard]] const Scene& scene() const { return host_.scene; }
    /// That scene with the objects that travel where they now are.
    [[nodiscard]] const Scene& posed() const { return host_.movers.posed(host_.scene); }
    [[nodiscard]] const Problem& problem() const { return *host_.problem; }
    /// "cpu" or "gl".
    [[nodiscard]] std::string_view backend() const { return solver_->name(); }
    /// The signal of the scene's source of that number.
    [[nodiscard]] const SignalGenerator& signal(std::size_t number) const { return host_.forcing.signal(number); }
    [[nodiscard]] const Accompaniment& music() const { return host_.music; }
    [[nodiscard]] Accompaniment& music() { return host_.music; }
    /// Where the scene's hulls are, in the order of its sources.
    [[nodiscard]] std::vector<HullPose> hulls() const { return host_.forcing.hulls(); }
    [[nodiscard]] std::int64_t steps() const { return host_.clock.step(); }
    [[nodiscard]] double time() const { return host_.clock.time(); }
    [[nodiscard]] const Clock& clock() const { return host_.clock; }
    /// Whether this step is at or after `moment`, allowing for rounding.
    [[nodiscard]] bool reached(double moment) const { return time_with_tolerance() >= moment; }

    /// Takes `count` steps, or fewer if they reach the time `until`. Throws an Error soon after the field runs away.
    void advance(std::int64_t count, double until = infinity);

    /// Waits for the steps, which a GPU may still be taking.
    void finish() { solver_->finish(); }
    /// For the steps so far.
    [[nodiscard]] Milestone milestone() { return solver_->milestone(); }
    /// Gets one-off preparation out of the way, so that timing the next steps times only them.
    void warm_up() { solver_->warm_up(); }

    [[nodiscard]] State state();
    /// About how much memory state() takes, without the Problem, which it shares.
    [[nodiscard]] std::size_t state_bytes() const;
    /// Goes on from a state, exactly as the simulation that gave it did. The average of u² starts again. If that
    /// throws, nothing has changed.
    void restore(const State& state);

    /// Goes on with another scene, keeping the wave and the timeline. If that throws, nothing has changed.
    void edit(Scene scene);
    void set(std::string_view key, const Value& value);
    /// Stops a setting's glide, because the user has taken hold of it.
    void release(std::string_view key) { host_.timeline.release(resolve(host_.scene, key)); }
    /// Whether there is any glide to stop.
    [[nodiscard]] bool gliding() const { return host_.timeline.gliding(); }
    /// Goes on with another list of changes. Those whose time has passed are left out.
    void replace_changes(std::vector<Change> changes);
    /// Adds a poke at its time, or now if that has passed.
    void poke(const Poke& poke);
    /// Moves the wave to a solver from another factory. If that throws, nothing has changed.
    void switch_solver(SolverFactory factory);

    /// Throws an Error if the field has run away.
    [[nodiscard]] Reading read();
    /// The same without waiting. A device gives nothing at first, and at a later call the wave as it was at the first.
    [[nodiscard]] std::optional<Reading> poll_reading();
    /// Throws the same, but does not look again if all was well fewer than `grace` steps ago.
    void check_bounds(int grace = 0);
    /// The greatest amplitude that the wave has been seen to have, or that a source or a poke has asked for.
    [[nodiscard]] double greatest_amplitude() const;
    /// The displacement on some cells of the grid, now or a step ago. See without_walls() for cells that a wall cuts.
    [[nodiscard]] Patch field(Rect rect) { return solver_->read(Plane::current, rect); }
    [[nodiscard]] Patch past_field(Rect rect) { return solver_->read(Plane::past, rect); }
    /// The same now, for one of water's levels. The surface is level 0.
    [[nodiscard]] Patch level(int number, Rect rect) { return solver_->read(Plane::current.at(number), rect); }
    [[nodiscard]] Later<std::vector<float>> gather(std::span<const Place> cells) { return solver_->gather(cells); }
    /// Puts the tank's displacement at `time`, which lies between the last two steps, into a picture.
    void draw_field(double time, FieldPicture& picture);
    /// The displacement at a point, as a probe reads it.
    [[nodiscard]] double sample(Vec2 point);

    /// Sends the probes' values at this step and every later one to `sink`, which may lag until close_probes().
    void record_probes(ProbeSink sink);
    /// Sends what is lagging.
    void flush_probes();
    void close_probes();

    /// The observer must last as long as the simulation is stepped or edited.
    void attach(Observer& observer) { observers_.push_back(&observer); }

    /// Null if the solver has no device. The store can be fed until observers hear of another grid or solver.
    [[nodiscard]] std::unique_ptr<MeanStore> make_mean_store(Rect rect);
    void feed(MeanStore& store, const MeanSeed& seed);
    void feed(MeanStore& store, std::span<const MeanSample> samples);

    /// Averages u² from the first step at or after `time`. A change of grid starts the average again.
    void average_from(double time);
    /// Goes on with the average of the simulation that gave this one its state.
    void take_average_from(Simulation& original);
    /// The average on cells of the tank, once it has started.
    [[nodiscard]] std::optional<Patch> intensity(Rect rect);

private:
    struct ComingTotals {
        std::int64_t step;
        Later<std::optional<Totals>> totals;
    };

    [[nodiscard]] double time_with_tolerance() const { return time() * (1 + 1e-15) + 1e-9 * host_.problem->dt; }
    [[nodiscard]] bool average_due() const { return !intensity_ && reached(average_from_); }
    [[nodiscard]] std::int64_t next_observation() const;
    void take_over(std::unique_ptr<Solver> solver, const State& state);
    void tell_observers(bool continuous);
    void run_batch(std::int64_t count, double until);
    void submit();
    /// As edit(), but returns what the observers have yet to be told: whether the wave goes on as it was.
    bool adopt(Scene scene);
    void handle_events();
    void move_objects();
    void start_playbacks();
    void strike(const Poke& poke);
    void replay(const RecordedEvents::Event& event);
    /// Returns whether the grid and the clock go on as they were.
    bool change_tank(const Scene& scene, std::shared_ptr<const Problem> problem, Allowance& allowance);
    void require_bounded(const Totals& totals, std::int64_t step);
    /// How far the mean level had drifted at the last reading.
    [[nodiscard]] double drifted_level() const;
    [[nodiscard]] Reading reading_of(const Totals& totals) const;
    [[nodiscard]] LevelKeeper::Context level_context() { return {*solver_, *host_.problem, host_.forcing, steps()}; }

    HostState host_;
    SolverFactory factory_;
    std::unique_ptr<Solver> solver_;
    Drive drive_;
    std::vector<Observer*> observers_;
    ProbeRecorder probes_;
    std::optional<IntensityRecorder> intensity_;
    double average_from_ = infinity;
    std::optional<ComingTotals> coming_;
    Totals last_totals_{.peak = 1};  ///< what the next are rescaled by
};

}  // namespace wavetank
