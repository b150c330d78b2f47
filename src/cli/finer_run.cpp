#include "cli/finer_run.hpp"

#include <algorithm>

#include "cli/progress.hpp"
#include "measure/profile.hpp"
#include "response/refinement.hpp"
#include "sim/stepper.hpp"

namespace wavetank {
namespace {

/// Compares the rows of a finer run, as they come, with those of the first. The two need share no times.
class ProbeComparison {
public:
    ProbeComparison(std::span<const double> times, std::span<const float> rows) : times_(times), rows_(rows) {}

    void add(double time, std::span<const float> values) {
        last_.resize(values.size());
        for (; !times_.empty() && times_.front() <= time;
             times_ = times_.subspan(1), rows_ = rows_.subspan(values.size())) {
            const double share = time > last_time_ ? (times_.front() - last_time_) / (time - last_time_) : 1;
            for (std::size_t n = 0; n < values.size(); ++n) {
                const double fine = std::lerp<double>(last_[n], values[n], share);
                greatest_change_ = std::max(greatest_change_, std::abs(fine - rows_[n]));
                peak_ = std::max(peak_, std::abs(fine));
            }
        }
        last_time_ = time;
        std::ranges::copy(values, last_.begin());
    }

    [[nodiscard]] double change() const {
        return greatest_change_ > 0 ? greatest_change_ / std::max(peak_, greatest_change_) : 0;
    }

private:
    std::span<const double> times_;  ///< still to be compared
    std::span<const float> rows_;
    double last_time_ = 0;
    std::vector<float> last_;
    double greatest_change_ = 0;
    double peak_ = 0;
};

/// Between the last two steps.
std::vector<float> field_at(Simulation& simulation, double time) {
    const Rect tank = simulation.problem().grid.tank();
    const auto back = static_cast<float>((simulation.time() - time) / simulation.problem().dt);
    std::vector<float> values = simulation.field(tank).values;
    std::ranges::transform(values, simulation.past_field(tank).values, values.begin(),
                           [&](float now, float past) { return std::lerp(now, past, back); });
    return values;
}

std::vector<float> intensity_of(Simulation& simulation) {
    return simulation.intensity(simulation.problem().grid.tank()).value().values;
}

std::vector<double> screen_intensities(Simulation& simulation, double spacing) {
    std::vector<double> values;
    for (const Screen& screen : simulation.scene().screens) {
        std::ranges::copy(mean_at(simulation.problem().grid, Stations::of(screen, spacing).points,
                                  [&](Rect rect) { return simulation.intensity(rect).value(); }),
                          std::back_inserter(values));
    }
    return values;
}

}  // namespace

FinerRun::FinerRun(const RunOptions& options, const Scene& scene) : options_(options), scene_(refined(scene)) {
    for (const Change& change : scene.changes) {
        const SettingId setting = resolve(scene, change.key);
        if (setting.table == "tank" && (setting.param->key == "resolution" || setting.param->key == "size"))
            throw InputError("--refine needs a grid that stays as it is, but the scene has a change of " + change.key);
    }
}

ProbeSink FinerRun::probe_sink() {
    return [this](double time, std::span<const float> values) {
        times_.push_back(time);
        rows_.insert(rows_.end(), values.begin(), values.end());
    };
}

Json FinerRun::changes(Simulation& coarse, const SolverFactory& solver) const {
    const double end = coarse.time();
    ProbeComparison probes(times_, rows_);
    const auto fine = std::make_unique<Simulation>(scene_, solver);
    if (options_.intensity || options_.screens) fine->average_from(std::min(options_.average_from, end));
    if (options_.probes) fine->record_probes([&](double time, auto values) { probes.add(time, values); });
    Progress progress("on the finer grid");
    Stepper stepper(32);
    while (!fine->reached(end)) {
        progress.show(fine->time() / end);
        stepper.advance(*fine, end, 0.2);
    }
    fine->close_probes();

    const Problem& problem = coarse.problem();
    Json changes{{"field", field_change(problem, field_at(coarse, end), fine->problem(), field_at(*fine, end))}};
    if (options_.intensity)
        changes["intensity"] = field_change(problem, intensity_of(coarse), fine->problem(), intensity_of(*fine));
    if (options_.probes) changes["probes"] = probes.change();
    if (options_.screens) {
        changes["screens"] =
            scaled_change(screen_intensities(coarse, problem.grid.cell), screen_intensities(*fine, problem.grid.cell));
    }
    return changes;
}

}  // namespace wavetank
