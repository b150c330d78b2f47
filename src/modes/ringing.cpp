#include "modes/ringing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <utility>

#include "solvers/cpu/cpu_solver.hpp"

namespace wavetank {
namespace {

constexpr std::size_t sketch_sums = 384;
constexpr double struck_cells = 400;
/// The pulse's spectrum is a Gaussian with this many σ in the band, so it has fallen to 7 % at the band's ends.
constexpr double sigmas_in_band = 4.6;
/// Beyond this many σ a Gaussian is lost in rounding.
constexpr double gaussian_reach = 5;
constexpr double rounding_share = 4e-6;
constexpr int steps_between_polls = 64;
/// Fields that take more than 256 MiB are made again instead of being kept.
constexpr std::size_t most_kept_values = 64U << 20U;

template <class Values>
double euclidean_length(const Values& values) {
    double sum = 0;
    for (const double value : values) sum += value * value;
    return std::sqrt(sum);
}

std::vector<Kick> random_kicks(const ModeSearch& search, std::size_t seed) {
    std::mt19937 random(seed + 1);
    const auto uniform = [&] { return static_cast<double>(random()) / 0x1p32; };
    const double share = struck_cells / static_cast<double>(search.region.cells.size());
    std::vector<Kick> kicks;
    for (const auto& [i, j] : search.region.cells) {
        if (uniform() < share) kicks.push_back({search.problem.grid.index(i, j), static_cast<float>(uniform() - 0.5)});
    }
    return kicks;
}

}  // namespace

Ringing::Ringing(const ModeSearch& search, FrequencyBand band, std::function<void()> poll)
    : search_(&search),
      poll_(std::move(poll)),
      carrier_(band.middle() * search.problem.dt),
      duration_(sigmas_in_band / (2 * pi * band.width() * search.problem.dt)) {
    // Sampling folds the spectrum into zones of half the sampling rate. All of the pulse must lie in one.
    const double spread = gaussian_reach / (2 * pi * duration_);
    const double zone = std::floor(carrier_ / (2 * spread) - 0.5);
    const double interval = zone >= 1 ? (zone + 0.5) / (2 * carrier_) : 1 / (2 * (carrier_ + spread));
    interval_ = std::max(static_cast<int>(std::lround(interval)), 2);
    lag_ = std::clamp(static_cast<int>(0.25 / (band.high * search.problem.dt)), 1, interval_ / 2);
    if (search.region.open) {
        const double diagonal = std::hypot(search.region.bounds.width(), search.region.bounds.height());
        const double seconds = diagonal * search.problem.grid.cell / search.kind.group_speed(band.middle());
        wait_ = static_cast<int>(seconds / search.problem.dt);
    }
    std::mt19937 random(0);
    terms_.resize(search.region.cells.size());
    for (std::uint16_t& term : terms_) term = static_cast<std::uint16_t>(random() % (2 * sketch_sums));
}

Oscillation Ringing::unfolded(std::complex<double> ratio) const {
    const auto zone = static_cast<int>(2 * carrier_ * interval_);
    const double share = std::abs(std::arg(ratio)) / pi;
    return {(zone + (zone % 2 == 0 ? share : 1 - share)) / (2 * interval()), -std::log(std::abs(ratio)) / interval()};
}

double Ringing::noise() const {
    return rounding_share * loudest_;
}

void Ringing::pass(Solver& solver, int steps) const {
    for (Drive drive; steps > 0; steps -= drive.steps()) {
        poll_();
        drive.clear();
        while (drive.steps() < std::min(steps, steps_between_polls)) drive.end_step();
        solver.advance(drive);
    }
}

std::vector<float> Ringing::field_of(Solver& solver) const {
    const Patch patch = solver.read(Plane::current, search_->region.bounds);
    std::vector<float> field;
    field.reserve(terms_.size());
    for (const auto& [i, j] : search_->region.cells) field.push_back(patch.at(i, j));
    return field;
}

std::unique_ptr<Solver> Ringing::struck(std::size_t strike) {
    // The search owns the problem, and outlasts the solver.
    const std::shared_ptr<const Problem> problem(std::shared_ptr<void>(), &search_->problem);
    std::unique_ptr<Solver> solver = cpu_solver_factory(search_->request.threads)(problem);
    const std::vector<Kick> kicks = random_kicks(*search_, strike);
    const auto half = static_cast<int>(std::ceil(gaussian_reach * duration_));
    Drive drive;
    for (int step = -half; step <= half; ++step) {
        // It is odd in time, so it leaves no net push.
        const double pulse = std::sin(2 * pi * carrier_ * step) * std::exp(-std::pow(step / duration_, 2) / 2);
        for (const Kick& kick : kicks) drive.kicks.push_back({kick.cell, static_cast<float>(pulse * kick.value)});
        drive.end_step();
        if (drive.steps() < steps_between_polls && step < half) continue;
        poll_();
        solver->advance(drive);
        drive.clear();
        if (step > 0) loudest_ = std::max(loudest_, euclidean_length(field_of(*solver)));
    }
    pass(*solver, wait_);
    return solver;
}

void Ringing::record_moment(Strike& strike) {
    Sketch& sketch = strike.sketches.emplace_back(2 * sketch_sums);
    const auto add = [&](const std::vector<float>& field, std::size_t first) {
        for (std::size_t n = 0; n < field.size(); ++n)
            sketch[first + terms_[n] / 2] += static_cast<float>(1 - 2 * (terms_[n] % 2)) * field[n];
    };
    std::vector<float> field = field_of(*strike.solver);
    add(field, 0);
    pass(*strike.solver, lag_);
    add(field_of(*strike.solver), sketch_sums);
    pass(*strike.solver, interval_ - lag_);
    strike.silent = euclidean_length(sketch) < noise() / 2;
    kept_values_ += field.size();
    if (kept_values_ <= most_kept_values) strike.fields.push_back(std::move(field));
}

void Ringing::record(std::size_t strikes, std::size_t moments) {
    while (strikes_.size() < strikes) strikes_.push_back({struck(strikes_.size())});
    for (Strike& strike : strikes_) {
        while (strike.sketches.size() < moments && !strike.silent) record_moment(strike);
    }
}

void Ringing::visit_fields(const FieldVisitor& visit) {
    for (std::size_t number = 0; number < strikes_.size(); ++number) {
        const Strike& strike = strikes_[number];
        const std::unique_ptr<Solver> again = strike.fields.size() < strike.sketches.size() ? struck(number) : nullptr;
        for (std::size_t moment = 0; moment < strike.sketches.size(); ++moment) {
            poll_();
            if (again) {
                visit(number, moment, field_of(*again));
                pass(*again, interval_);
            } else {
                visit(number, moment, strike.fields[moment]);
            }
        }
    }
}

}  // namespace wavetank
