#include "cli/steady_outputs.hpp"

#include <algorithm>
#include <array>

#include "cli/progress.hpp"
#include "io/npy.hpp"
#include "io/table.hpp"
#include "response/far_field.hpp"
#include "response/refinement.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

struct SteadyResult {
    SteadyWave wave;
    FarField far_field;
};

SteadyResult find_steady(const Scene& scene, double frequency, bool with_far_field, const Runner& runner) {
    SteadyResult result{steady_wave(scene, frequency, runner.part(0, 0.9))};
    if (with_far_field) result.far_field = far_field(scene, result.wave, runner.part(0.9, 1));
    return result;
}

void add_rows(std::vector<Column>& table, const std::vector<Column>& more) {
    table.resize(more.size());
    for (std::size_t n = 0; n < more.size(); ++n) {
        table[n].name = more[n].name;
        std::ranges::copy(more[n].values, std::back_inserter(table[n].values));
    }
}

/// Keeps the greatest at any frequency.
void note_changes(Json& changes, const RunOptions& options, const SteadyResult& coarse, const SteadyResult& fine) {
    const auto note = [&](const char* key, double change) {
        changes[key] = changes.contains(key) ? std::max(changes[key].get<double>(), change) : change;
    };
    if (options.phasors) note("phasors", field_change(coarse.wave, fine.wave));
    if (options.power) note("power", scaled_change(coarse.wave.power, fine.wave.power));
    if (options.far_field) note("far_field", scaled_change(coarse.far_field.amplitudes(), fine.far_field.amplitudes()));
}

}  // namespace

SteadyOutputs::SteadyOutputs(const RunOptions& options, const Scene& scene)
    : options_(options), phasors_(open_array("--phasors", options.phasors)) {
    if (options.power && scene.screens.empty())
        throw InputError("--power has nothing to measure: the scene has no [[screen]]");
    if (!options.far_field) return;
    far_field_.emplace(open_table(*options.far_field));
    if (scene.changes.empty()) require_far_field(scene);
}

void SteadyOutputs::write(const Scene& scene, const SolverFactory& solver, Json& summary, Warner& warn) {
    if (!options_.wants_steady_wave()) return;
    const std::vector<double> frequencies =
        options_.frequencies.empty() ? std::vector{usual_frequency(scene)} : options_.frequencies;
    summary["frequencies"] = frequencies;
    if (options_.power) summary["power"]["unit"] = power_unit(scene.tank.wave);
    if (phasors_) {
        const std::array<std::int64_t, 3> shape{std::ssize(frequencies), scene.tank.rows(), scene.tank.resolution};
        phasors_->write(npy_header(shape, NpyType::complex64));
    }
    std::vector<Column> table;
    std::vector<std::string> warnings;
    {
        Progress progress("settling");
        const Runner all{solver, [&](double share) { progress.show(share); }};
        const double each = 1 / static_cast<double>(frequencies.size());
        const double coarse_share = options_.refine ? each / 8 : each;
        for (double done = 0; const double frequency : frequencies) {
            const SteadyResult result =
                find_steady(scene, frequency, far_field_.has_value(), all.part(done, done + coarse_share));
            std::ranges::copy(result.wave.warnings, std::back_inserter(warnings));
            if (phasors_) phasors_->write(std::as_bytes(std::span(result.wave.phasors)));
            if (far_field_) summary["far_field"]["scattered"] = result.far_field.scattered;
            add_rows(table, result.far_field.table());
            for (std::size_t n = 0; options_.power && n < scene.screens.size(); ++n)
                summary["power"]["screens"][scene.screens[n].name].push_back(result.wave.power[n]);
            if (options_.refine) {
                const Runner rest = all.part(done + coarse_share, done + each);
                note_changes(summary["refined"]["change"], options_, result,
                             find_steady(refined(scene), frequency, far_field_.has_value(), rest));
            }
            done += each;
        }
    }
    warn(warnings);
    if (phasors_) phasors_->close();
    if (far_field_) write_table(*far_field_, table);
}

void SteadyOutputs::commit() {
    if (phasors_) phasors_->commit();
    if (far_field_) far_field_->commit();
}

}  // namespace wavetank
