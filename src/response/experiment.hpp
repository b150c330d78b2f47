#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "response/runner.hpp"
#include "sim/simulation.hpp"

// What the measurements share. Each drives a tank that does not change with a signal of its own.
namespace wavetank {

/// Gives the sources in water that have a wavelength the frequency that they will have in a running tank.
void find_true_frequencies(Scene& scene);

/// The tank, objects and screens, and the sources that have a signal, with nothing else that would stir the water.
/// Throws an InputError if there is no such source, or an object moves.
Scene still_scene(const Scene& scene, std::vector<std::string>& warnings);

/// Makes a source send a sine wave for good. Throws an InputError if it moves.
void tune(Source& source, double frequency);

/// Throws an InputError if that wave is too short for the grid, or too long for the tank. Otherwise returns the
/// warnings of the scene with its sources tuned to it.
std::vector<std::string> check_frequency(Scene scene, const Problem& problem, double frequency);

/// The damping that keeps absorbing layers from feeding a guided mode makes them echo in proportion to the cells in a
/// wavelength. This keeps it in step with the frequency instead, so that a finer grid has no more echo.
void fit_layers(Scene& scene, double frequency);

/// A warning if that wave is too long for the absorbing edges.
std::optional<std::string> find_edge_echo(const Scene& scene, const Problem& problem, double frequency);

[[noreturn]] void refuse_silence();

/// Whether anything takes energy out of the wave.
bool has_losses(const Problem& problem);
inline constexpr const char* how_to_add_losses = R"(set tank.edges = "absorbing", or give the tank some damping)";

/// How long to wait for a wave, in seconds.
struct Patience {
    double crossing = 0;  ///< from corner to corner, in the slowest medium
    double limit = 0;     ///< after which the wave counts as never settling

    static Patience of(const Scene& scene, const Problem& problem, double frequency);
    /// A guess at the share of the work that is done at that time.
    [[nodiscard]] double share(double time) const { return time / (time + 2 * crossing); }
};

/// Takes that many steps, and reports often enough for a cancel to be quick.
void advance_reporting(Simulation& simulation, std::int64_t steps, const Patience& patience, const Runner& runner);

}  // namespace wavetank
