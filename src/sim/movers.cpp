#include "sim/movers.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <utility>
#include <vector>

#include "sim/compile.hpp"
#include "sim/signal.hpp"
#include "sim/state.hpp"

namespace wavetank {
namespace {

/// In cells. Longer hops are heard as a buzz on the reflected wave.
constexpr double longest_hop = 0.1;
constexpr double longest_stride = 64;
/// One reflection from a wall that comes at 0.6 of the wave speed gains this much.
constexpr double greatest_gain = 4;
/// Energies for an amplitude of 1. A plane wave of 10 cells has 0.2 a cell, and a drop in open water 2.4 in all.
constexpr double fullest_cell = 4;
constexpr double fullest_poke = 30;

Scene posed_scene(Scene scene, double time) {
    for (Object& object : scene.objects) {
        if (object.moves()) object = posed_at(std::move(object), time);
    }
    return scene;
}

}  // namespace

Object posed_at(Object object, double time) {
    const Vec2 offset = object.travel * shuttled(time, object.period, object.pause);
    for (Vec2* place : {&object.center, &object.from, &object.to}) *place = *place + offset;
    for (Vec2& place : object.points) place = place + offset;
    return object;
}

Movers::Pose Movers::pose(const Scene& scene, double now) const {
    if (std::ranges::none_of(scene.objects, &Object::moves)) return {};
    const double time = pose_.scene ? pose_.time : now;
    return {posed_scene(scene, time), time};
}

void Movers::adopt(Pose pose, double dt) {
    pose_ = std::move(pose);
    stride_ = 0;
    if (!pose_.scene) {
        ledger_.reset();
        return;
    }
    double fastest = 0;
    for (const Object& object : pose_.scene->objects) {
        if (object.moves()) fastest = std::max(fastest, length(object.travel) / (object.period / 2 - object.pause));
    }
    stride_ =
        static_cast<int>(std::clamp(longest_hop * pose_.scene->tank.cell() / (fastest * dt), 1.0, longest_stride));
}

std::shared_ptr<const Problem> Movers::move(const Scene& home, const std::shared_ptr<const Problem>& problem,
                                            double time) {
    Scene next = posed_scene(home, time);
    std::shared_ptr<const Problem> result = recompile(next, posed(home), problem);
    pose_ = {std::move(next), time};
    return result;
}

void Movers::tally(double energy) {
    if (!ledger_) ledger_ = Ledger{.given = energy};
    ledger_->supplied = std::max(ledger_->supplied + energy - ledger_->last, 0.0);
    ledger_->most = std::max(ledger_->most, ledger_->supplied);
}

void Movers::carry(Solver& solver, const Problem& before, const std::shared_ptr<const Problem>& after) {
    tally(solver.totals(0).energy);
    carried_ = true;
    load_moved(solver, before, after);
}

// A wall that moves in time with a trapped wave pumps it up exponentially. So the tank may hold only a few times the
// most that it has had from anything else.
void Movers::restrain(Solver& solver, const Forcing& forcing) {
    const Totals totals = solver.totals(0);
    if (!std::exchange(carried_, false)) tally(totals.energy);
    double loudness = 0;
    for (std::size_t n = 0; n < pose_.scene->sources.size(); ++n) {
        const SignalGenerator& signal = forcing.signal(n);
        loudness += std::max(std::pow(signal.source().amplitude, 2), std::norm(signal.at(pose_.time)));
    }
    Ledger& ledger = *ledger_;
    ledger.loudness = std::max(ledger.loudness, loudness);
    // What is pumped into a layer, or against a held cell, comes back between moves and passes for supply. So the
    // supply has a bound of its own, which owes nothing to the wave.
    const Tank& tank = pose_.scene->tank;
    const double believable = ledger.given + fullest_cell * ledger.loudness * tank.resolution * tank.rows();
    ledger.most = std::min(ledger.most, believable);
    ledger.supplied = std::min(ledger.supplied, believable);
    ledger.last = std::min(totals.energy, greatest_gain * std::max(ledger.most, 0.0));
    if (totals.energy > ledger.last) solver.scale(static_cast<float>(std::sqrt(ledger.last / totals.energy)));
}

void Movers::note(const Poke& poke) {
    if (ledger_) ledger_->given += fullest_poke * poke.amplitude * poke.amplitude;
}

}  // namespace wavetank
