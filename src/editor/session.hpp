#pragma once

#include <memory>
#include <string_view>

#include "editor/stepper.hpp"
#include "sim/simulation.hpp"

namespace wavetank {

/// A scene that is open and playing. Every edit is checked first, and one that throws changes nothing.
class Session {
public:
    Session(Scene scene, SolverFactory factory);

    /// As it was opened.
    [[nodiscard]] const Scene& original() const { return original_; }
    /// As it is now, after the user's edits and its own changes.
    [[nodiscard]] const Scene& scene() const { return simulation_->scene(); }
    [[nodiscard]] Simulation& simulation() { return *simulation_; }
    [[nodiscard]] const Simulation& simulation() const { return *simulation_; }
    [[nodiscard]] std::string_view backend_name() const { return simulation_->solver().name(); }

    /// The moment on show, which is up to a step behind the simulation.
    [[nodiscard]] double time() const { return shown_; }
    /// The moment that play() is making for.
    [[nodiscard]] double target() const { return target_; }
    [[nodiscard]] bool paused() const { return paused_; }
    /// The displacement at the latest step, as a probe would read it.
    [[nodiscard]] double value_at(Vec2 point) const;

    void set(std::string_view key, const Value& value);
    /// Moves the camera.
    void aim(const View& view);
    void set_paused(bool paused);
    /// Pauses, and takes one step.
    void step();
    /// Starts again from time 0, with the user's edits.
    void reset();
    void switch_solver(const SolverFactory& factory);

    /// Lets `seconds` of the viewer's time go by, unless paused.
    void let_pass(double seconds);
    /// Steps towards target() for about `budget` seconds, and says whether it got there. An error pauses it.
    bool play(double budget);
    /// Gives up on the time that play() had no budget for.
    void drop_backlog() { target_ = shown_; }

private:
    Scene original_;
    Scene edited_;  ///< without the pokes and changes, so that it is cheap to copy
    SolverFactory factory_;
    std::unique_ptr<Simulation> simulation_;
    Stepper stepper_;
    double shown_ = 0;
    double target_ = 0;
    bool paused_ = false;
};

}  // namespace wavetank
