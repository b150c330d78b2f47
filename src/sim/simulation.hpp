#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "scene/scene.hpp"
#include "sim/allowance.hpp"
#include "sim/clock.hpp"
#include "sim/forcing.hpp"
#include "sim/level.hpp"
#include "sim/movers.hpp"
#include "sim/recorders.hpp"
#include "sim/running_means.hpp"
#include "sim/solver.hpp"
#include "sim/timeline.hpp"
#include "sim/turns.hpp"

namespace wavetank {

/// The wave as a whole, at one step.
struct Reading {
    double energy = 0;
    double peak = 0;
    double level = 0;      ///< how far the mean has drifted, in a tank where nothing holds it
    double amplitude = 0;  ///< about that level, typical of where the wave is and not of the calm water round it
    Display display = Display::displacement;
    double mean_range = 0;  ///< the amplitude that suits the top of that display, unless it is the displacement
};

/// What needs running means, besides view.display.
enum class Means { none, screens, tank };

/// A scene running on a solver. The window, `run` and `render` all step through this.
class Simulation {
public:
    static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

    /// Starts at time 0, with the pokes and changes of that time already made.
    Simulation(Scene scene, SolverFactory factory);

    /// The scene as it is now, after changes and edits. It lists no pokes or changes.
    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// That scene with the objects that travel where they now are.
    [[nodiscard]] const Scene& posed() const { return movers_.posed(scene_); }
    [[nodiscard]] const Problem& problem() const { return *problem_; }
    [[nodiscard]] Solver& solver() { return *solver_; }
    [[nodiscard]] std::int64_t steps() const { return clock_.step(); }
    [[nodiscard]] double time() const { return clock_.time(); }
    [[nodiscard]] const Clock& clock() const { return clock_; }
    /// Whether this step is at or after `moment`, allowing for rounding.
    [[nodiscard]] bool reached(double moment) const { return horizon() >= moment; }

    /// Takes `count` steps, or fewer if they reach the time `until`. Throws an Error soon after the field runs away.
    void advance(std::int64_t count, double until = infinity);

    /// Goes on with another scene, keeping the wave and the timeline. If that throws, nothing has changed.
    void edit(Scene scene);
    void set(std::string_view key, const Value& value);
    /// Stops a setting's glide, because the user has taken hold of it.
    void release(std::string_view key) { timeline_.release(resolve(scene_, key)); }
    /// Goes on with another list of changes. Those whose time has passed are left out.
    void replace_changes(std::vector<Change> changes);
    /// Adds a poke at its time, or now if that has passed.
    void poke(const Poke& poke);
    /// Moves the wave to a solver from another factory. If that throws, nothing has changed.
    void switch_solver(SolverFactory factory);

    /// Throws an Error if the field has run away.
    [[nodiscard]] Reading read();
    /// Throws the same, but does not look again if all was well fewer than `grace` steps ago.
    void check_bounds(int grace = 0);
    /// The greatest amplitude that the wave has been seen to have, or that a source or a poke has asked for.
    [[nodiscard]] double greatest_amplitude() const;
    /// The displacement at a point, as a probe reads it.
    [[nodiscard]] double sample(Vec2 point);

    /// Sends the probes' values at this step and every later one to `sink`, which may lag until close_probes().
    void record_probes(ProbeSink sink);
    /// Sends what is lagging.
    void flush_probes();
    void close_probes();

    void keep_means(Means wanted);
    /// The means over the last few periods, while the display or keep_means() asks for them, and else null.
    [[nodiscard]] const RunningMeans* means() const { return means_ ? &*means_ : nullptr; }

    /// Averages u² from the first step at or after `time`. A change of grid starts the average again.
    void average_from(double time);
    /// That average on cells of the tank, once it has started.
    [[nodiscard]] std::optional<Patch> intensity(Rect rect);

private:
    [[nodiscard]] double horizon() const { return time() * (1 + 1e-15) + 1e-9 * problem_->dt; }
    [[nodiscard]] bool average_due() const { return !intensity_ && reached(average_from_); }
    [[nodiscard]] bool look_due() const { return means_ && steps() >= means_->next_step(); }
    [[nodiscard]] double mean_range() const;
    void require_room_for_means(Display display, const Grid& grid) const;
    void arrange_means();
    void look();
    void run_batch(std::int64_t count, double until);
    void submit();
    void handle_events();
    void move_objects();
    void strike(const Poke& poke);
    void take_turn(const Turns::Turn& turn);
    void change_tank(const Scene& scene, std::shared_ptr<const Problem> problem, Allowance& allowance);
    void require_bounded(const Totals& totals);
    [[nodiscard]] LevelKeeper::Moment level_moment() { return {*solver_, *problem_, forcing_, steps()}; }

    Turns turns_;  ///< before timeline_, which gets what this leaves
    Timeline timeline_;
    Scene scene_;
    SolverFactory factory_;
    std::shared_ptr<const Problem> problem_;
    std::unique_ptr<Solver> solver_;
    Forcing forcing_;
    Movers movers_;
    Drive drive_;
    Clock clock_;
    LevelKeeper level_;
    Allowance edits_;
    Allowance travel_;
    std::optional<std::int64_t> bounded_at_ = 0;  ///< the step of the last look for an overflow, unless it found one
    double greatest_amplitude_ = 0;
    double rest_level_ = 0;
    double last_mean_ = 0;
    std::optional<ProbeRecorder> probes_;
    std::optional<IntensityRecorder> intensity_;
    std::optional<RunningMeans> means_;
    Means means_wanted_ = Means::none;
    double average_from_ = infinity;
};

}  // namespace wavetank
