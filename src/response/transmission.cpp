#include "response/transmission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "response/pulse_response.hpp"
#include "response/steady_wave.hpp"
#include "scene/schema/check.hpp"
#include "scene/units.hpp"
#include "sim/accuracy.hpp"
#include "sim/faintness.hpp"
#include "sim/grid/compile.hpp"
#include "sim/grid/shore.hpp"
#include "sim/sources/coupling.hpp"
#include "sim/warnings.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// The pulse's spectrum is exp(−p²), with this p at the ends of the band, where it is a fifth as strong.
constexpr double band_edge = 1.27;
/// A narrower band gets the pulse of this one, over its middle frequency, since its own would be long.
constexpr double least_half_band = 0.1;
constexpr double tolerable_error = 0.03;

void check_request(const Scene& scene, const TransmissionRequest& request) {
    if (!(request.low > 0) || !(request.high > request.low) || !std::isfinite(request.high)) {
        throw InputError(fmt::format("a band goes from a frequency above 0 to a higher one, not from {:g} to {:g} Hz",
                                     request.low, request.high));
    }
    if (request.points < 2 || request.points > most_spectrum_points)
        throw InputError(
            fmt::format("a spectrum has from 2 to {} points, not {}", most_spectrum_points, request.points));
    if (!(request.time >= 0) || !std::isfinite(request.time))
        throw InputError(fmt::format("the time must be a number that is not negative, not {:g}", request.time));
    if (scene.screens.empty())
        throw InputError(
            "the scene has no screen to measure the power through; add a [[screen]] across the wave's path");
}

/// Makes the sources send the pulse, and lets waves that come back pass through them.
PulseRun load_pulse(Scene& scene, const TransmissionRequest& request) {
    const double middle = (request.low + request.high) / 2;
    const double half_band = std::max((request.high - request.low) / 2, least_half_band * middle);
    const double length = 2 * gaussian_reach * band_edge / (pi * half_band);
    fit_layers(scene, middle);
    std::erase_if(scene.sources, [](const Source& source) { return source.amplitude == 0; });
    const double first = std::ranges::min(scene.sources, {}, &Source::start).start;
    PulseRun run{.highest = middle + 3 * half_band, .time = request.time};
    for (Source& source : scene.sources) {
        tune(source, middle);
        source.signal = Signal::packet;
        source.envelope = Envelope::gaussian;
        source.cycles = length * middle;
        source.imposed = false;
        source.start -= first;
        run.length = std::max(run.length, source.start + length);
    }
    return run;
}

void check_time(const Scene& scene, const Problem& problem, const PulseRun& run) {
    if (run.time > 0 && run.time < run.length) {
        throw InputError(fmt::format("{} is too short, since the pulse for this band takes {} to send",
                                     quantity_text(run.time, "s"), quantity_text(1.005 * run.length, "s")));
    }
    constexpr double most_steps = 1e12;
    if (run.time / problem.dt > most_steps)
        throw InputError(fmt::format("{} would take over {:g} steps", quantity_text(run.time, "s"), most_steps));
    const Source& last = *std::ranges::max_element(scene.sources, {}, &Source::start);
    if (last.start > Patience::of(scene, problem, last.frequency).limit) {
        throw InputError(fmt::format("{} starts {} after the first, which is too long to wait",
                                     kind_and_name("source", last.name), quantity_text(last.start, "s")));
    }
}

void require_way_out(const Problem& problem, const PulseRun& run, std::string_view which) {
    if (run.time > 0 || has_losses(problem)) return;
    throw InputError(fmt::format("the pulse never dies away{}, since the tank is closed and nothing absorbs; {}", which,
                                 how_to_add_losses));
}

PulseResponse respond(const Scene& scene, const PulseRun& run, const Runner& runner, std::string_view which,
                      std::vector<std::string>& warnings) {
    Simulation simulation(scene, runner.solver);
    PulseResponse response = follow_pulse(simulation, run, runner);
    require_strong_enough(simulation, Output::intensity);
    if (response.settled) return response;
    const std::string left = fmt::format("after {}, {:.3g} % of its energy is still in the tank",
                                         quantity_text(response.time, "s"), 100 * response.energy_left);
    if (run.time == 0 && response.energy_left > 1e-2) {
        throw InputError(fmt::format(
            "the pulse does not die away{}: {}, shut in or in a sharp resonance; let it out, give the tank some "
            "damping, or give a time at which to stop",
            which, left));
    }
    if (response.energy_left < 1e-4) {
        warnings.push_back(
            fmt::format("the pulse has all but gone{}, but some values had not settled to 0.001", which));
        return response;
    }
    warnings.push_back(fmt::format("the pulse has not quite died away{}: {}, so sharp peaks are blunted", which, left));
    return response;
}

/// Waves on the grid are a little slow, which moves the whole spectrum down. That matters where it is steep.
std::optional<std::string> find_steep_flank(const Scene& scene, const Problem& problem, const Transmission& result) {
    if (problem.sea) return std::nullopt;  // water's levels are fitted to the true speeds
    const double courant = problem.courant / problem.greatest_index;
    const std::vector<double>& f = result.frequencies;
    double worst = 0;
    double where = 0;
    for (std::size_t n = 1; n < f.size(); ++n) {
        const double kh = 2 * pi * f[n] * problem.dt / courant;
        const double shift = f[n] * (1 - courant * courant) * kh * kh / 24;
        // Over less than the shift, a slope would be mostly rounding.
        const auto m = n - static_cast<std::size_t>(std::clamp(shift / (f[n] - f[n - 1]), 1.0, static_cast<double>(n)));
        for (const std::vector<double>& values : result.screens) {
            const double step =
                std::abs(values[n] - values[m]) / std::max({1.0, std::abs(values[n]), std::abs(values[m])});
            const double error = step * std::min(shift / (f[n] - f[m]), 2.0);
            if (error > worst) std::tie(worst, where) = std::pair{error, f[n]};
        }
    }
    if (worst <= tolerable_error) return std::nullopt;
    return fmt::format(
        "the grid slows waves a little, so where the spectrum is steep it may be off by {:.2f}, as at {}; use "
        "resolution {:.0f} or more to bring that under {}",
        std::min(worst, 1.0), quantity_text(where, "Hz"),
        std::ceil(1.05 * scene.tank.resolution * std::sqrt(worst / tolerable_error)), tolerable_error);
}

/// Between closed sides, a wave near its cutoff meets the absorbing ends at a slant, and they echo it.
std::optional<std::string> find_guided_echo(const Scene& scene, const Problem& problem, const PulseResponse& reference,
                                            std::span<const double> frequencies) {
    const Grid& grid = problem.grid;
    if (problem.pml_tiles == 0 || (grid.x.total() > grid.x.cells && grid.y.total() > grid.y.cells)) return std::nullopt;
    // Measured: the error is about 0.03 where the cells to a wavelength are this many times the slant's cosine cubed.
    const double most_cells = 800 / problem.layer_damping;
    const WaveKind kind(scene);
    for (std::size_t f = frequencies.size(); f-- > 0;) {
        double cosine = 0;
        for (const std::vector<Gate::Power>& powers : reference.screens)
            cosine = std::fmax(cosine, passes(powers[f]) ? std::abs(powers[f].net) / powers[f].gross : 0);
        if (cosine == 0 || cosine > 0.8 ||
            kind.wavelength(frequencies[f]) / grid.cell < most_cells * std::pow(cosine, 3))
            continue;
        return fmt::format(
            "at {} the wave is near a cutoff of the channel, and the absorbing ends echo it, so results there and "
            "below "
            "may be off by over {}",
            quantity_text(frequencies[f], "Hz"), tolerable_error);
    }
    return std::nullopt;
}

/// What makes the run without objects a doubtful reference, or the pulse other than the scene's wave.
std::optional<std::string> find_doubtful_source(const Scene& scene, const Problem& problem, const Problem& emptied) {
    for (const Source& source : scene.sources) {
        const std::string what = kind_and_name("source", source.name);
        const double speed = Coupling::of(problem, source).phase_speed;
        const bool other_speed = speed > 0 && std::abs(speed / Coupling::of(emptied, source).phase_speed - 1) > 0.01;
        if (other_speed || std::abs(density_at(problem, source.middle()) - 1) > 0.01) {
            return what +
                   " lies in a medium, which the run without objects takes away, so it sends another power there "
                   "and values may pass 1; make that medium the tank's own";
        }
        if (source.shape == SourceShape::line && source.steer != 0) {
            return fmt::format("{} is steered to its angle only at {}, and more steeply below that", what,
                               quantity_text(source.frequency, "Hz"));
        }
    }
    return std::nullopt;
}

/// The warnings that can be given before a run. Throws what makes one pointless.
std::vector<std::string> check_pulse(const Scene& scene, const Problem& problem, const Problem& emptied,
                                     const TransmissionRequest& request) {
    // A tilt is set at the band's middle, so it is judged there alone.
    Scene level = scene;
    for (Source& source : level.sources) source.steer = source.phase_ramp = 0;
    std::vector<std::string> warnings = check_frequency(level, problem, request.high);
    check_frequency(level, problem, request.low);
    for (const auto& warning : {find_edge_echo(scene, problem, request.low), find_phase_seam(scene, problem),
                                find_doubtful_source(scene, problem, emptied)}) {
        if (warning) warnings.push_back(*warning);
    }
    return warnings;
}

}  // namespace

Transmission transmission(const Scene& scene, const TransmissionRequest& request, const Runner& runner) {
    Transmission result;
    Scene full = still_scene(scene, result.warnings);
    check_request(full, request);
    PulseRun run = load_pulse(full, request);
    for (int n = 0; n < request.points; ++n)
        result.frequencies.push_back(std::lerp(request.low, request.high, n / (request.points - 1.0)));
    run.frequencies = result.frequencies;
    Scene empty = full;
    empty.objects.clear();

    constexpr std::string_view emptied = " once the objects are taken away";
    const std::shared_ptr<const Problem> problem = compile(full);
    const std::shared_ptr<const Problem> bare_problem = compile(empty);
    std::ranges::move(check_pulse(full, *problem, *bare_problem, request), std::back_inserter(result.warnings));
    check_time(full, *problem, run);
    require_way_out(*problem, run, "");
    require_way_out(*bare_problem, run, emptied);

    const bool bare = full.objects.empty();
    const PulseResponse reference =
        respond(empty, run, runner.part(0, bare ? 1 : 0.3), bare ? "" : emptied, result.warnings);
    run.reference = &reference;
    const PulseResponse response = bare ? reference : respond(full, run, runner.part(0.3, 1), "", result.warnings);
    result.time = response.time;
    for (std::size_t s = 0; s < full.screens.size(); ++s) {
        std::vector<double>& values = result.screens.emplace_back();
        for (std::size_t f = 0; const Gate::Power& unit : reference.screens[s])
            values.push_back(response.screens[s][f++].net / (passes(unit) ? unit.net : NAN));
        const auto missing = std::ranges::count_if(values, [](double value) { return std::isnan(value); });
        if (missing == 0) continue;
        result.warnings.push_back(fmt::format(
            "without the objects, no net power passes through {}{}, so it has no transmission there; it may lie "
            "along the wave's path, or the wave be below a channel's cutoff",
            kind_and_name("screen", full.screens[s].name), missing < request.points ? " at some frequencies" : ""));
    }
    std::optional<std::string> doubt = find_guided_echo(full, *problem, reference, result.frequencies);
    if (!doubt) doubt = find_steep_flank(full, *problem, result);
    if (doubt) result.warnings.push_back(std::move(*doubt));
    return result;
}

TransmissionRequest usual_band(const Scene& scene) {
    const double middle = usual_frequency(scene);
    TransmissionRequest request{middle / 2, middle * 3 / 2};
    std::vector<std::string> ignored;
    Scene tuned = still_scene(scene, ignored);
    for (Source& source : tuned.sources) tune(source, request.high);
    // Waves of under 10 cells would bring a warning, but the band must still reach past the sources' own frequency.
    if (const auto coarse = find_coarse_wave(tuned, *compile(tuned), {}))
        request.high = std::max(request.high * coarse->cells / 10, 1.1 * middle);
    return request;
}

}  // namespace wavetank
