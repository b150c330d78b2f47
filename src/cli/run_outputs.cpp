#include "cli/run_outputs.hpp"

#include <fmt/format.h>

#include "base/tell.hpp"
#include "measure/export.hpp"
#include "scene/units.hpp"
#include "sim/faintness.hpp"
#include "sim/grid/shore.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

void write_field_now(OutputFile& file, Simulation& simulation) {
    write_field(file, simulation.problem().grid.tank(),
                [&](Rect band) { return without_walls(simulation.problem(), simulation.field(band)); });
}

}  // namespace

RunOutputs::RunOutputs(const RunOptions& options, const Scene& scene)
    : options_(options),
      field_(open_array("--field", options.every ? std::nullopt : options.field)),
      intensity_(open_array("--intensity", options.intensity)) {
    const bool numbered =
        options.field && lower_extension(*options.field) == ".npy" && is_frame_pattern(*options.field);
    if (options.every) {
        if (!numbered)
            throw InputError("--every writes numbered fields, so it needs a name as in --field 'f/%04d.npy'");
        fields_.emplace(*options.field);
    } else if (numbered) {
        print_warning(options.field->string() + " is written as one file of that name; for a series, add --every T");
    }
    if (options.screens) {
        if (scene.screens.empty()) throw InputError("--screens has nothing to write: the scene has no [[screen]]");
        screens_.emplace(open_table(*options.screens));
    }
    if (!options.probes) return;
    if (scene.probes.empty()) throw InputError("--probes has nothing to write: the scene has no [[probe]]");
    for (const Change& change : scene.changes) {
        const SettingId setting = resolve(scene, change.key);
        if (setting.table == "probe" && (setting.param->key == "count" || setting.param->key == "shape"))
            throw InputError("--probes needs columns that stay as they are, but the scene has a change of " +
                             change.key);
    }
    probes_.emplace(*options.probes, probe_columns(scene));
}

void RunOutputs::attach(Simulation& simulation, const ProbeSink& also) {
    if (const double dt = simulation.problem().dt; options_.every && *options_.every < 0.999 * dt) {
        throw InputError(fmt::format("--every is {}, but one step takes {}", quantity_text(*options_.every, "s"),
                                     quantity_text(dt, "s", 6)));
    }
    if (intensity_ || screens_) simulation.average_from(options_.average_from);
    if (!probes_) return;
    simulation.record_probes([this, also, &writer = *probes_, &clock = simulation.clock()](double time, auto values) {
        coarse_times_ = coarse_times_ || clock.coarse();
        writer.add(time, values);
        if (also) also(time, values);
    });
}

double RunOutputs::write_due_fields(Simulation& simulation) {
    if (!fields_ || !options_.every) return infinity;
    const auto next = [&] { return static_cast<double>(field_times_.size()) * *options_.every; };
    // A change can make the step longer than the interval, and then a file is simply late.
    if (simulation.reached(next())) {
        fields_->add([&](OutputFile& file) { write_field_now(file, simulation); });
        field_times_.push_back(simulation.time());
    }
    return std::max(next(), simulation.time() + 1e-3 * simulation.problem().dt);
}

void RunOutputs::write(Simulation& simulation, Json& summary) {
    require_strong_enough(simulation, intensity_ || screens_ ? Output::intensity : Output::field);
    const auto intensity = [&](Rect rect) { return simulation.intensity(rect).value(); };
    if (field_) write_field_now(*field_, simulation);
    if (intensity_) write_field(*intensity_, simulation.problem().grid.tank(), intensity);
    if (screens_) write_table(*screens_, screen_table(simulation, intensity));
    if (fields_) {
        summary["field_times"] = field_times_;
        if (std::error_code ignored; exists(fields_->next_path(), ignored))
            print_warning(fields_->next_path().string() +
                          " is left from an earlier run, and is no part of this series");
    }
    simulation.close_probes();
    if (!probes_) return;
    probes_->close();
    if (const auto warning = probes_->warning()) print_warning(*warning);
    if (coarse_times_) {
        print_warning(
            "the probes' time column cannot resolve the steps, which became too short for the time "
            "already run; count rows instead, or start the scene at its final scale");
    }
}

void RunOutputs::commit() {
    if (field_) field_->commit();
    if (fields_) fields_->commit();
    if (intensity_) intensity_->commit();
    if (screens_) screens_->commit();
    if (probes_) probes_->commit();
}

}  // namespace wavetank
