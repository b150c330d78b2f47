#include "response/experiment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/schema/check.hpp"
#include "scene/units.hpp"
#include "scene/wave_kind.hpp"
#include "sim/accuracy.hpp"
#include "sim/grid/compile.hpp"
#include "sim/sources/coupling.hpp"
#include "sim/warnings.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// A wave of fewer cells is over a tenth too slow, and the absorbing edges reflect it.
constexpr double fewest_cells = 4;
/// In diagonals of the tank. The steps to a period grow with the wavelength.
constexpr double longest_wave = 100;

[[noreturn]] void refuse_moving(std::string_view kind, const std::string& name) {
    throw InputError(fmt::format("{} moves, so the scene has no one response at each frequency; hold it still",
                                 kind_and_name(kind, name)));
}

}  // namespace

void find_true_frequencies(Scene& scene) {
    const auto by_length = [](const Source& source) { return source.wavelength != 0; };
    if (scene.tank.is_water() && std::ranges::any_of(scene.sources, by_length)) tune_to_depth(scene, *compile(scene));
}

Scene still_scene(const Scene& scene, std::vector<std::string>& warnings) {
    Scene still{.tank = scene.tank, .objects = scene.objects, .screens = scene.screens, .folder = scene.folder};
    still.view.reference = scene.view.reference;
    for (Object& object : still.objects) {
        if (object.moves()) refuse_moving("object", object.name);
        object.mode_amplitude = 0;
    }
    std::ranges::copy_if(scene.sources, std::back_inserter(still.sources), &Source::has_signal);
    if (std::ranges::all_of(still.sources, [](const Source& source) { return source.amplitude == 0; }))
        throw InputError("the scene has no source to send the wave; add a [[source]] with an amplitude other than 0");
    find_true_frequencies(still);
    if (!scene.changes.empty()) warnings.emplace_back("the scene's changes are left out of this measurement");
    return still;
}

void tune(Source& source, double frequency) {
    if (source.moves()) refuse_moving("source", source.name);
    source.signal = Signal::sine;
    source.frequency = frequency;
    source.wavelength = 0;
    source.stop = infinity;
    source.repeat = 0;
    source.shots = 0;
    source.follow = Follow::none;
}

std::vector<std::string> check_frequency(Scene scene, const Problem& problem, double frequency) {
    for (Source& source : scene.sources) tune(source, frequency);
    const std::string text = quantity_text(frequency, "Hz");
    if (const auto coarse = find_coarse_wave(scene, problem, {}); coarse && coarse->cells < fewest_cells) {
        throw InputError(
            fmt::format("the grid cannot carry {}: its shortest wave is {:.2g} cells long, and it takes {}; {}", text,
                        std::min(coarse->cells, 3.9), fewest_cells,
                        coarse->resolution <= max_grid_side
                            ? fmt::format("lower the frequency, or use resolution {} or more", coarse->resolution)
                            : "lower the frequency"));
    }
    const WaveKind kind(scene);
    if (const double longest = longest_wave * length(scene.tank.size); kind.wavelength(frequency) > longest) {
        throw InputError(fmt::format("{} is too low for this tank: its wave is {} long; use {} or more", text,
                                     quantity_text(kind.wavelength(frequency), "m"),
                                     quantity_text(1.01 * kind.frequency(longest), "Hz")));
    }
    return scene_warnings(scene, problem, 0);  // only this frequency is asked for
}

void fit_layers(Scene& scene, double frequency) {
    constexpr double fully_damped_cells = 60;
    scene.tank.layer_damping =
        std::min(fully_damped_cells * scene.tank.cell() / WaveKind(scene).wavelength(frequency), 1.0);
}

std::optional<std::string> find_edge_echo(const Scene& scene, const Problem& problem, double frequency) {
    // The echo is then about 1 %: of the plain damping, or at 1,250 cells of a layer that lets so slow a wave through.
    const double most_cells = std::min(problem.damped_pml ? 500 / problem.layer_damping : infinity, 1250.0);
    const WaveKind kind(scene);
    const double cells = kind.wavelength(frequency) / problem.grid.cell;
    if (problem.pml_tiles == 0 || cells <= most_cells) return std::nullopt;
    return fmt::format(
        "the absorbing edges echo 1 % of a wave of {:.0f} cells and far more of a longer one, so results below {} are "
        "in "
        "doubt; a coarser grid is more accurate there",
        most_cells, quantity_text(kind.frequency(most_cells * problem.grid.cell), "Hz"));
}

void refuse_silence() {
    throw InputError("the sources send nothing, as they lie in walls or on land; move them into open water");
}

bool has_losses(const Problem& problem) {
    bool found = problem.pml_tiles > 0 || (problem.sea && problem.sea->drag > 0);
    for_each_cell(problem.grid.all(), [&](int i, int j) { found = found || problem.level(i, j, 0).loss > 0; });
    return found;
}

Patience Patience::of(const Scene& scene, const Problem& problem, double frequency) {
    constexpr double crossings = 300;
    // A small grid is cheap, and can wait for a sharp resonance. This many cells take some ten seconds.
    constexpr double cell_steps = 1e10;
    const double crossing = length(scene.tank.size) * problem.greatest_index / WaveKind(scene).group_speed(frequency);
    const double cells = std::max(static_cast<double>(problem.grid.all().area()), 2e4) * problem.grid.levels;
    return {crossing, std::max({crossings * crossing, 100 / frequency, cell_steps / cells * problem.dt})};
}

void advance_reporting(Simulation& simulation, std::int64_t steps, const Patience& patience, const Runner& runner) {
    constexpr std::int64_t slice = 32;
    for (; steps > 0; steps -= slice) {
        simulation.advance(std::min(steps, slice));
        runner.report(patience.share(simulation.time()));
    }
}

}  // namespace wavetank
