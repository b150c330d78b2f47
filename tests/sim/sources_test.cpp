// Imposed, multipole and sampled sources, travelling objects and boxes with modes, against closed forms.
#include <fmt/format.h>

#include <cmath>
#include <complex>
#include <fstream>
#include <functional>
#include <vector>

#include "scene/toml/load.hpp"
#include "support/solvers.hpp"
#include "support/temp_dir.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Cells of 1 m and steps of 0.5 s, in which waves go along x alone.
Scene channel(int cells, const std::string& content) {
    return parse_scene(fmt::format(R"(tank = {{size = [{0}, 8], resolution = {0}, courant = 0.5, edges = {1}}})"
                                   "\n{2}",
                                   cells, R"({left = "absorbing", right = "absorbing", bottom = "free", top = "free"})",
                                   content));
}

Scene open_water(const std::string& content) {
    return parse_scene("tank = {size = [96, 96], resolution = 96, courant = 0.5, edges = \"absorbing\"}\n" + content);
}

/// Each probe's value at every step.
std::vector<std::vector<double>> traces(const Scene& scene, const SolverFactory& solvers, int steps) {
    std::vector<std::vector<double>> result(scene.probes.size());
    Simulation simulation(scene, solvers);
    simulation.record_probes([&](double /*time*/, std::span<const float> values) {
        for (std::size_t n = 0; n < values.size(); ++n) result[n].push_back(values[n]);
    });
    simulation.advance(steps);
    simulation.close_probes();
    return result;
}

/// A, where the trace from step `first` on is Im(A·exp(2πi·frequency·t)).
std::complex<double> phasor_of(const std::vector<double>& trace, double frequency, int first) {
    const auto count = static_cast<double>(trace.size()) - first;
    std::complex<double> sum;
    for (int n = first; n < std::ssize(trace); ++n) {
        sum += trace[n] * std::polar(1 - std::cos(2 * pi * (n - first) / count), pi / 2 - pi * frequency * n);
    }
    return sum * 2.0 / count;
}

double strongest_near(const std::vector<double>& trace, double frequency, int first) {
    double best = frequency;
    for (int n = -200; n <= 200; ++n) {
        const double tried = frequency * (1 + n * 1e-3);
        if (std::abs(phasor_of(trace, tried, first)) > std::abs(phasor_of(trace, best, first))) best = tried;
    }
    return best;
}

double loudest(const std::vector<double>& trace, int first, int end) {
    return std::abs(*std::max_element(trace.begin() + first, trace.begin() + end,
                                      [](double a, double b) { return std::abs(a) < std::abs(b); }));
}

using Sources = SolverTest;
ON_EACH_SOLVER(Sources);

TEST_P(Sources, AGaussianPacketIsTheSlopeOfACosineUnderItsEnvelope) {
    const Scene scene = channel(60, R"(probe = [{position = [30.5, 4]}]
        [[source]]
        shape = "line"
        from = [20.5, 0]
        to = [20.5, 8]
        signal = "packet"
        envelope = "gaussian"
        frequency = 0.01
        cycles = 4)");
    const auto integral = [](double t) { return -std::exp(-std::pow((t - 200) / 50, 2)) * std::cos(2 * pi * t / 100); };
    const std::vector<double> trace = traces(scene, solvers(), 900)[0];
    double worst = 0;
    for (std::size_t step = 0; step < trace.size(); ++step) {
        const double t = static_cast<double>(step) / 2 - 10;
        worst = std::max(worst, std::abs(trace[step] - (integral(t + 0.01) - integral(t - 0.01)) / 0.02 * 50 / pi));
    }
    EXPECT_LT(worst, 0.005);
}

TEST_P(Sources, AnImposedLineSendsItsSignalUnchanged) {
    const std::vector<std::pair<std::string, std::function<double(double)>>> signals{
        {"frequency = 0.02, phase = 30", [](double t) { return std::sin(2 * pi * 0.02 * t + pi / 6); }},
        {R"(signal = "triangle", frequency = 0.01)",
         [](double t) { return std::asin(std::sin(2 * pi * 0.01 * t)) / (pi / 2); }},
        {R"(signal = "packet", envelope = "sine", frequency = 0.02, cycles = 3, start = 200)",
         [](double t) { return std::sin(2 * pi * 0.02 * (t - 200)) * std::sin(pi * (t - 200) / 150); }}};
    for (const auto& [keys, signal] : signals) {
        SCOPED_TRACE(keys);
        const Scene scene = channel(64, fmt::format(R"(
            source = [{{shape = "line", from = [20.5, 0], to = [20.5, 8], imposed = true, {}}}]
            probe = [{{position = [20.5, 4.5]}}, {{position = [30.5, 4.5]}}])",
                                                    keys));
        const auto seen = traces(scene, solvers(), 690);
        for (int step = 440; step < 690; ++step) {
            ASSERT_NEAR(seen[0][step], signal(step * 0.5), 1e-5);
            ASSERT_NEAR(seen[1][step], signal(step * 0.5 - 10), 0.025);
        }
    }
}

TEST_P(Sources, AnImposedLineReflectsExceptBetweenBursts) {
    const auto run = [&](std::string_view keys) {
        return traces(channel(160, fmt::format(R"toml(
            initial = {{displacement = "2*exp(-((x - 100)/6)^2)"}}
            source = [{{shape = "line", from = [60.5, 0], to = [60.5, 8], imposed = true, {}}}]
            probe = [{{position = [40.5, 4.5]}}, {{position = [80.5, 4.5]}}])toml",
                                               keys)),
                      solvers(), 170);
    };
    const auto held = run("amplitude = 0");
    EXPECT_LT(loudest(held[0], 0, 170), 1e-6);
    EXPECT_NEAR(held[1][119], -1, 0.01);
    const auto free = run(R"(signal = "pulse", duration = 5, amplitude = 1e-4, repeat = 500)");
    EXPECT_NEAR(free[0][119], 1, 0.01);
    EXPECT_NEAR(free[1][119], 0, 0.01);
}

TEST_P(Sources, ALineHasItsPhaseRampAndItsProfile) {
    for (const bool imposed : {true, false}) {
        Scene scene = open_water(R"(
            source = [{shape = "line", from = [18.5, 48.5], to = [78.5, 48.5], frequency = 0.1, phase_ramp = 200, profile = "gaussian"}]
            probe = [{position = [48.5, 48.5]}, {position = [58.5, 48.5]}])");
        scene.sources[0].imposed = imposed;
        const auto seen = traces(scene, solvers(), 240);
        // One that pushes gives the same on itself only as far as its beam is wide.
        const double tolerance = imposed ? 1e-3 : 0.05;
        EXPECT_LT(std::abs(phasor_of(seen[0], 0.1, 120) - std::polar(1.0, radians(100))), 2 * tolerance);
        EXPECT_LT(std::abs(phasor_of(seen[1], 0.1, 120) - std::polar(std::exp(-1), radians(400.0 / 3))), tolerance);
    }
}

TEST_P(Sources, AMultipoleIsTheSumOfItsPoles) {
    const Scene scene = open_water(R"(
        source = [{position = [48.5, 48.5], poles = 4, radius = 5, angle = 90, frequency = 0.04}]
        probe = [{position = [48.5, 78.5]}, {position = [20.5, 58.5]}, {position = [68.5, 68.5]}])");
    const auto seen = traces(scene, solvers(), 400);
    for (std::size_t n = 0; n < seen.size(); ++n) {
        std::complex<double> expected;
        for (int pole = 0; pole < 4; ++pole) {
            const Vec2 place = Vec2{48.5, 48.5} + direction(pi / 2 * (pole + 1)) * 5;
            const double kr = 2 * pi * 0.04 * length(scene.probes[n].position - place);
            expected -= std::complex<double>(::y0(kr), ::j0(kr)) * std::pow(-1, pole);
        }
        EXPECT_LT(std::abs(phasor_of(seen[n], 0.04, 200) - expected), 0.008) << "probe " << n;
    }
}

TEST_P(Sources, ASpinningDipoleSplitsItsFrequency) {
    const auto seen = traces(open_water(R"(
        source = [{position = [48, 48], poles = 2, radius = 2, spin = 3.6, frequency = 0.05}]
        probe = [{position = [68, 48]}, {position = [48, 68]}])"),
                             solvers(), 600);
    EXPECT_LT(std::abs(phasor_of(seen[0], 0.05, 200)), 0.003);
    for (const double side : {1.0, -1.0}) {
        const double frequency = 0.05 + 0.01 * side;
        const double k = 2 * pi * frequency;
        const std::complex<double> east = phasor_of(seen[0], frequency, 200);
        EXPECT_NEAR(std::abs(east), 2 * ::j1(2 * k) * std::hypot(::j1(20 * k), ::y1(20 * k)), 0.006);
        EXPECT_NEAR(std::arg(phasor_of(seen[1], frequency, 200) / east), -side * pi / 2, 0.03);
    }
}

TEST_P(Sources, AFileIsPlayedWithoutAliasing) {
    const TempDir folder;
    {
        // Taken once a step, the second tone would pass for one of 0.03 Hz.
        std::ofstream file(folder.path() / "tones.csv");
        file << "time,quiet,tones\n";
        for (int n = 0; n < 4000; ++n) {
            const double t = n / 20.0;
            file << fmt::format("{},0,{}\n", t, std::sin(2 * pi * 0.05 * t) + std::sin(2 * pi * 2.03 * t));
        }
    }
    Scene scene = channel(32, R"(
        source = [{shape = "line", from = [8.5, 0], to = [8.5, 8], imposed = true, signal = "file", file = "tones.csv", column = "tones", repeat = 200}]
        probe = [{position = [8.5, 4.5]}])");
    scene.folder = folder.path();
    for (const double playback : {1.0, 2.0}) {
        scene.sources[0].playback = playback;
        scene.sources[0].repeat = 200 / playback;
        const auto seen = traces(scene, solvers(), 500);
        for (int step = 60; step < 500; ++step) ASSERT_NEAR(seen[0][step], std::sin(pi * 0.05 * playback * step), 1e-4);
    }
    scene.sources[0].file = "missing.wav";
    EXPECT_THROW(Simulation(scene, solvers()), InputError);
}

TEST_P(Sources, AMovingWallShiftsItsEchoByDoppler) {
    for (const std::string_view material : {"fixed", "free"}) {
        for (const double speed : {-0.2, 0.2}) {
            SCOPED_TRACE(fmt::format("{} at {}", material, speed));
            const Scene scene = channel(256, fmt::format(R"(
                source = [{{shape = "line", from = [8, 0], to = [8, 8], frequency = 0.025}}]
                object = [{{shape = "line", points = [[{0}, -2], [{0}, 10]], thickness = 3, material = "{1}", travel = [{2}, 0], period = 2000}}]
                probe = [{{position = [20, 4]}}])",
                                                         speed < 0 ? 200 : 60, material, speed * 1000));
            const auto seen = traces(scene, solvers(), 1500);
            const double echo = 0.025 * (1 - speed) / (1 + speed);
            EXPECT_NEAR(strongest_near(seen[0], echo, 760), echo, 0.01 * echo);
            if (material == "fixed") {
                EXPECT_NEAR(std::abs(phasor_of(seen[0], echo, 760)), 1, 0.05);
            }
        }
    }
}

TEST_P(Sources, ABoxRingsInItsMode) {
    for (const std::string_view material : {"fixed", "free"}) {
        const Scene scene = parse_scene(fmt::format(R"(
            tank = {{size = [48, 48], resolution = 48, courant = 0.5}}
            object = [{{shape = "rectangle", center = [24, 24], size = [42, 32], angle = 90, outline = true, thickness = 2, material = "{}", mode_amplitude = 0.5, mode = [2, 1]}}]
            probe = [{{position = [30.5, 10.5]}}, {{position = [2, 2]}}])",
                                                    material));
        const auto seen = traces(scene, solvers(), 200);
        const double shift = material == "fixed" ? pi / 2 : 0;
        const double height = 0.5 * std::cos(2 * pi * 6.5 / 40 - shift) * std::cos(pi * 8.5 / 30 - shift);
        for (int step = 0; step < 200; ++step) {
            ASSERT_NEAR(seen[0][step], height * std::cos(pi * std::hypot(2.0 / 40, 1.0 / 30) * step / 2), 0.004);
        }
        EXPECT_EQ(loudest(seen[1], 0, 200), 0);
    }
}

TEST(Travel, TheSceneStaysAtHomeAndEditsMoveNothing) {
    const Scene scene = open_water(R"(
        object = [{name = "a", shape = "circle", center = [20, 48], radius = 5, travel = [40, 0], period = 400, pause = 50}]
        source = [{position = [48, 20], frequency = 0.05}])");
    Simulation plain(scene, solvers_named("cpu"));
    Simulation edited(scene, solvers_named("cpu"));
    for (const auto [time, x] : {std::array{75.0, 40.0}, {180.0, 60.0}, {275.0, 40.0}, {390.0, 20.0}}) {
        plain.advance(Simulation::unlimited, time);
        while (!edited.reached(time)) {
            edited.advance(7, time);
            edited.set("view.zoom", Value::of(1 + edited.time() / 100));
        }
        EXPECT_EQ(plain.scene().objects, scene.objects);
        EXPECT_NEAR(plain.posed().objects[0].center.x, x, 0.1);
        EXPECT_TRUE(plain.problem().cell(pml_cells + static_cast<int>(x) + 3, pml_cells + 48).is_wall());
        EXPECT_FALSE(plain.problem().cell(pml_cells + static_cast<int>(x) + 6, pml_cells + 48).is_wall());
        EXPECT_EQ(edited.posed().view, edited.scene().view);
        EXPECT_EQ(mismatch(state_of(edited), state_of(plain)), 0);
    }
}

}  // namespace
}  // namespace wavetank
