#include <gtest/gtest.h>

#include <cmath>
#include <complex>

#include "measure/probe_log.hpp"
#include "measure/shown_simulation.hpp"
#include "measure/spectrum.hpp"
#include "measure/steady.hpp"
#include "scene/reference.hpp"
#include "support/solvers.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr double sent = 0.7;

/// Plane waves 1 m long, of 40 cells, from x = 0.5 along a channel of 4 m.
Scene channel(Display display, Edge far_end = Edge::absorbing) {
    return {.tank = {.size = {4, 0.2}, .resolution = 160, .edges = {.left = Edge::absorbing, .right = far_end}},
            .view = {.display = display},
            .sources = {{.name = "a",
                         .shape = SourceShape::line,
                         .from = {0.5, 0},
                         .to = {0.5, 0.2},
                         .amplitude = sent,
                         .phase = 40}}};
}

/// The greatest error from x = 1 to 3.5.
template <class Error>
double worst_error(const ShownSimulation& simulation, Error error) {
    const Grid& grid = simulation.problem().grid;
    double worst = 0;
    for (int i = grid.x.before + 40; i < grid.x.before + 140; ++i) {
        const double value = error(grid.center(i, 3).x, simulation.means()->intensity(i, 3),
                                   std::complex<double>(simulation.means()->phasor(i, 3)));
        if (!(std::abs(value) <= worst)) worst = std::abs(value);
    }
    return worst;
}

double plane_wave_error(const ShownSimulation& simulation, double amplitude, double wavelength) {
    return worst_error(simulation, [&](double x, double, std::complex<double> phasor) {
        return std::abs(phasor / std::polar(amplitude, -2 * pi * (x - 0.5) / wavelength) - 1.0);
    });
}

TEST(RunningMeanOfWater, SettlesOnAPlaneWaveAndPassesOverAHull) {
    Scene scene = channel(Display::phase);
    scene.tank.wave = WaveType::water;
    scene.tank.depth.constant = 0.4;
    scene.sources[0].wavelength = 1;
    scene.sources.insert(scene.sources.begin(), {.name = "boat", .shape = SourceShape::hull, .draft = 0});
    ShownSimulation simulation(scene, solvers_named("cpu"));
    ASSERT_EQ(reference_source(simulation.scene())->name, "a");
    SteadyWatch watch(simulation);
    SteadyWatch::State state = SteadyWatch::State::changing;
    for (; state == SteadyWatch::State::changing; state = watch.check(simulation)) simulation.advance(50);
    EXPECT_EQ(state, SteadyWatch::State::steady);
    EXPECT_LT(plane_wave_error(simulation, sent, 1), 0.06);
    EXPECT_GT(step_surplus(scene.tank, simulation.problem().dt), 4);
}

class RunningMean : public SolverTest {};
ON_EACH_SOLVER(RunningMean);

TEST_P(RunningMean, ReadsAPlaneWaveAndFollowsEdits) {
    ShownSimulation simulation(channel(Display::phase), solvers());
    for (const double time : {12.0, 12.2}) {
        simulation.advance(Simulation::unlimited, time);
        EXPECT_LT(plane_wave_error(simulation, sent, 1), 0.02);
        EXPECT_LT(worst_error(simulation, [](double, double mean, auto) { return mean / (sent * sent / 2) - 1; }),
                  0.01);
    }
    // The change takes 3 s to pass, and then five periods. The phase stays that against the source.
    simulation.set("source.a.frequency", Value::of(0.8));
    simulation.advance(Simulation::unlimited, 12.2 + 3 + 5 / 0.8);
    EXPECT_LT(plane_wave_error(simulation, sent, 1.25), 0.03);
}

TEST_P(RunningMean, ShowsAStandingWaveAsSoonAsItIsAskedFor) {
    ShownSimulation simulation(channel(Display::displacement, Edge::fixed), solvers());
    simulation.advance(Simulation::unlimited, 14);
    EXPECT_EQ(simulation.means(), nullptr);
    simulation.set("view.display", Value::of(std::string("intensity")));
    for (int n = 0; n < 4; ++n, simulation.advance(17)) {
        EXPECT_LT(worst_error(simulation,
                              [](double x, double mean, auto) {
                                  return mean / (2 * sent * sent) - std::pow(std::sin(2 * pi * (4 - x)), 2);
                              }),
                  0.02);
    }
}

TEST_P(RunningMean, TellsTwoFrequenciesApart) {
    Scene scene = channel(Display::amplitude);
    scene.sources.push_back(scene.sources[0]);
    scene.sources[1].name = scene.view.reference = "b";
    scene.sources[1].frequency = 0.5;
    scene.sources[1].amplitude = 0.4;
    ShownSimulation simulation(scene, solvers());
    simulation.advance(Simulation::unlimited, 32);
    EXPECT_LT(plane_wave_error(simulation, 0.4, 2), 0.03);
    const double both = (sent * sent + 0.4 * 0.4) / 2;
    EXPECT_LT(worst_error(simulation, [&](double, double mean, auto) { return mean / both - 1; }), 0.03);
}

TEST_P(RunningMean, DependsOnNoSlicingAndLeavesTheWaveAlone) {
    ShownSimulation whole(channel(Display::intensity), solvers());
    ShownSimulation sliced(channel(Display::intensity), solvers());
    ShownSimulation plain(channel(Display::displacement), solvers());
    whole.advance(210);
    plain.advance(210);
    for (int n = 0; n < 30; ++n) sliced.advance(7);
    const Rect tank = whole.means()->rect();
    EXPECT_EQ(whole.means()->intensity(tank).values, sliced.means()->intensity(tank).values);
    EXPECT_EQ(tank_values(whole), tank_values(plain));
}

TEST_P(RunningMean, AProbeHearsABoxsModeThroughAChangeOfStep) {
    Scene scene{
        .tank = {.size = {1, 1}, .resolution = 32, .edges = {Edge::fixed, Edge::fixed, Edge::fixed, Edge::fixed}}};
    scene.initial.displacement.formula = "sin(pi*x) * sin(pi*y)";
    scene.probes = {{"p", {0.3, 0.4}}};
    ShownSimulation simulation(scene, solvers());
    ProbeLog log;
    log.follow(scene.probes);
    simulation.record_probes([&](double time, auto values) { log.add(time, values); });
    simulation.advance(Simulation::unlimited, 8);
    simulation.set("tank.courant", Value::of(0.4));
    simulation.advance(Simulation::unlimited, 16);
    simulation.flush_probes();
    const Spectrum spectrum = spectrum_of(log.times(log.all()), log.values(0, log.all()));
    EXPECT_NEAR(highest_of(spectrum.peaks).value().place, std::sqrt(2.0) / 2, 1e-3);
}

SteadyWatch::State skip(ShownSimulation& simulation) {
    simulation.keep_means(Means::tank);
    SteadyWatch watch(simulation);
    SteadyWatch::State state = SteadyWatch::State::changing;
    while (state == SteadyWatch::State::changing) {
        simulation.advance(Simulation::unlimited, watch.next_check());
        state = watch.check(simulation);
    }
    return state;
}

TEST(SteadyState, IsFoundAfterALateStartAndNeverInALosslessBox) {
    Scene scene = channel(Display::amplitude);
    scene.sources[0].start = 20;
    ShownSimulation open(scene, solvers_named("cpu"));
    EXPECT_EQ(skip(open), SteadyWatch::State::steady);
    EXPECT_LT(plane_wave_error(open, sent, 1), 0.02);
    EXPECT_LT(open.time(), 45);

    scene.tank.resolution = 40;
    scene.tank.size.y = 0.8;
    scene.tank.edges = {Edge::fixed, Edge::fixed};
    scene.sources[0].frequency = 1.06;
    ShownSimulation closed(scene, solvers_named("cpu"));
    EXPECT_EQ(skip(closed), SteadyWatch::State::restless);

    scene.sources.clear();
    ShownSimulation silent(scene, solvers_named("cpu"));
    EXPECT_THROW(skip(silent), InputError);
}

}  // namespace
}  // namespace wavetank
