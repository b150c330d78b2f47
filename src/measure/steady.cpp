#include "measure/steady.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/wave_kind.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr double most_checks = 160;
constexpr int calm_checks_needed = 2;

}  // namespace

double relative_change(std::span<const float> before, std::span<const float> now) {
    if (before.size() != now.size()) return 1;
    double changes = 0;
    double squares = 0;
    for (std::size_t n = 0; n < now.size(); ++n) {
        const double value = now[n];
        changes += (value - before[n]) * (value - before[n]);
        squares += value * value;
    }
    return changes == 0 ? 0 : std::sqrt(changes / std::max(squares, changes));
}

SteadyWatch::SteadyWatch(const ShownSimulation& simulation) : start_(simulation.time()), next_(start_) {
    const Rhythm rhythm = Rhythm::of(simulation.scene());
    if (!rhythm.lasting) throw InputError("there is no steady state to skip to: it takes a source that keeps going");
    const double crossing = WaveKind(simulation.scene()).crossing_time();
    interval_ = std::ceil(std::max(crossing / 4 / rhythm.period, rhythm.periodic ? 4.0 : 1.0)) * rhythm.period;
    for (const Source& source : simulation.scene().sources) {
        earliest_ = std::max(earliest_, (source.stop < infinity ? source.stop : source.start) + crossing);
    }
    limit_ = start_ + most_checks * interval_;
}

SteadyWatch::State SteadyWatch::check(const ShownSimulation& simulation) {
    if (!simulation.reached(next_)) return State::changing;
    const double now = simulation.time();
    next_ = now + interval_;
    std::vector<float> pattern = simulation.means()->survey(false).take();
    const double change = relative_change(pattern_, pattern);
    pattern_ = std::move(pattern);
    calm_checks_ = change < tolerance ? calm_checks_ + 1 : 0;
    const double settled =
        now < earliest_ ? 0.3 * now / earliest_ : 0.9 * std::min(std::log(change) / std::log(tolerance), 1.0);
    const double spent = std::min((now - start_) / (limit_ - start_), 1.0);
    progress_ = std::max(progress_, std::lerp(settled, 1.0, spent));
    if (calm_checks_ >= calm_checks_needed && now >= earliest_) return State::steady;
    return now >= limit_ ? State::restless : State::changing;
}

}  // namespace wavetank
