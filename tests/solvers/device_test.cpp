// What the gl back end asks of its driver, which needs no GPU to count, and which solver `auto` takes.
#include <cstdlib>
#include <new>
#include <tuple>
#include <utility>

#include "gl/objects.hpp"
#include "measure/profile.hpp"
#include "measure/shown_simulation.hpp"
#include "render/presenter/display.hpp"
#include "scene/toml/load.hpp"
#include "sim/grid/compile.hpp"
#include "sim/stepper.hpp"
#include "solvers/gl/call_counter.hpp"
#include "solvers/race.hpp"
#include "support/barrier_audit.hpp"
#include "support/solvers.hpp"
#include "support/temp_dir.hpp"
#include "wavetank/error.hpp"

namespace {
thread_local int allocations = 0;
}  // namespace

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(std::max<std::size_t>(bytes, 1));
}
void* operator new(std::size_t bytes) {
    if (void* memory = operator new(bytes, std::nothrow)) return memory;
    throw std::bad_alloc();
}
// Inlined, GCC would take these for a mismatch with the standard operator new.
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}

namespace wavetank {
namespace {

/// The line sources reach the grid's rim, and one of the imposed cells is kicked as well.
Scene typical() {
    return parse_scene(R"toml(
        tank = {size = [7, 5], resolution = 70, edges = {left = "absorbing", right = "absorbing", bottom = "fixed", top = "absorbing"}}
        object = [{shape = "circle", center = [3, 2], radius = 0.5},
                  {shape = "circle", center = [5, 3], radius = 0.8, material = "medium", index = 1.5}]
        source = [{name = "a", shape = "line", from = [1, 0], to = [1, 5]},
                  {shape = "line", from = [0.5, 0], to = [2, 2], imposed = true, amplitude = 0.3}]
        probe = [{position = [1.5, 1]}, {position = [7, 0]}])toml");
}

Scene harbour(double tension) {
    Scene scene = parse_scene(R"toml(
        tank = {wave = "water", size = [1, 0.7], resolution = 60, depth = 0.1, viscosity = 0, edges = "absorbing"}
        object = [{shape = "circle", center = [0.9, 0.2], radius = 0.05}]
        source = [{position = [0.3, 0.1], frequency = 4}]
        probe = [{position = [0.3, 0.2]}])toml");
    scene.tank.surface_tension = tension;
    return scene;
}

void expect_calls(const Scene& scene, int dispatches, int barriers) {
    constexpr int steps = 50;
    Simulation simulation(scene, solvers_named("gl"));
    int rows = 0;
    simulation.record_probes([&](double /*time*/, std::span<const float> /*values*/) { ++rows; });
    simulation.average_from(0);
    simulation.advance(steps);
    simulation.flush_probes();

    const CallCounter counter;
    allocations = 0;
    simulation.advance(steps);
    simulation.flush_probes();
    EXPECT_EQ(allocations, 1) << "only for the samples that the whole batch hands over";
    for (int step = 0; step < steps; ++step) {
        simulation.advance(1);
        simulation.flush_probes();
    }
    EXPECT_EQ(counter.counts().dispatches, dispatches * 2 * steps);
    EXPECT_EQ(counter.counts().barriers, barriers * 2 * steps);
    EXPECT_EQ(counter.counts().allocations, 0);
    EXPECT_EQ(rows, 3 * steps);
}

TEST(StepCalls, AMembraneTakesThreeDispatchesAndTwoBarriersAndAllocatesNothing) {
    expect_calls(typical(), 3, 2);
}

TEST(StepCalls, SoDoesWaterAndItsSurfacePassTakesOneMoreOfEach) {
    expect_calls(harbour(0), 3, 2);
    expect_calls(harbour(0.072), 4, 3);
}

std::set<std::string> hazards_without(GLbitfield ignored) {
    const SolverFactory gl = solvers_named("gl");
    const BarrierAudit audit(ignored);
    for (Scene scene : {typical(), harbour(0.072)}) {
        scene.view.display = Display::phase;
        ShownSimulation simulation(scene, gl);
        simulation.record_probes([](double /*time*/, std::span<const float> /*values*/) {});
        simulation.average_from(0);
        simulation.advance(12);
        simulation.flush_probes();
        simulation.poke({.position = {0.1, 0.1}, .amplitude = 0.001});
        simulation.set("tank.damping", Value::of(0.1));
        simulation.advance(3);
        std::ignore = simulation.read_shown();
        simulation.switch_solver(gl);
        simulation.advance(3);
    }
    Simulation fused(Scene{.tank = {.resolution = 160}, .probes = {{"p", {1, 1}}}}, gl_solvers({.fused = 4}));
    fused.record_probes([](double /*time*/, std::span<const float> /*values*/) {});
    fused.advance(9);
    fused.close_probes();
    return audit.hazards;
}

TEST(Barriers, NoneIsMissingAndOneThatIsWouldBeNoticed) {
    // These write separate tiles of the same planes.
    const std::set<std::string> meant{"sim/open.comp, sim/general.comp", "sim/water_open.comp, sim/water_general.comp"};
    EXPECT_EQ(hazards_without(0), meant);
    EXPECT_TRUE(hazards_without(GL_SHADER_STORAGE_BARRIER_BIT).contains("sim/general.comp, sim/settle.comp"));
    EXPECT_TRUE(hazards_without(GL_BUFFER_UPDATE_BARRIER_BIT).contains("a read-back"));
}

/// For scripts/compat, which looks whether a validation layer complains of this.
TEST(StepCalls, DISABLED_WithoutBarriers) {
    Simulation simulation(typical(), solvers_named("gl"));
    const auto real = std::exchange(glad_glMemoryBarrier, [](GLbitfield) {});
    simulation.advance(20);
    simulation.finish();
    glad_glMemoryBarrier = real;
}

Scene showing(Display display) {
    Scene scene = typical();
    scene.view.display = display;
    return scene;
}

std::vector<float> picture_of(const RunningMeans& means, Display display, int width, int height) {
    constexpr float floor = -40;
    const bool phase = display == Display::phase;
    std::vector<float> texels(static_cast<std::size_t>(width) * height * (phase ? 2 : 1));
    gl::Texture texture("means");
    texture.resize(width, height, phase ? GL_RG32F : GL_R32F);
    if (means.draw(display, floor, {width, height, texture.id()})) {
        glGetTexImage(GL_TEXTURE_2D, 0, phase ? GL_RG : GL_RED, GL_FLOAT, texels.data());
    } else {
        sample_means(means, display, floor, width, texels);
    }
    return texels;
}

TEST(DeviceMeans, AreFilteredAndDrawnAsOnTheHostWithNothingReadBack) {
    ShownSimulation host(typical(), solvers_named("cpu"));
    ShownSimulation device(typical(), solvers_named("gl"));
    for (ShownSimulation* simulation : {&host, &device}) simulation->advance(60);
    const CallCounter counter;
    for (ShownSimulation* simulation : {&host, &device})
        simulation->set("view.display", Value::of(std::string("phase")));
    for (const int steps : {0, 30}) {
        for (ShownSimulation* simulation : {&host, &device}) simulation->advance(steps);
        for (const Display display : {Display::intensity, Display::decibels, Display::amplitude, Display::phase}) {
            for (const auto [width, height] : {std::array{70, 50}, {31, 22}}) {
                EXPECT_LT(mismatch(picture_of(*device.means(), display, width, height),
                                   picture_of(*host.means(), display, width, height)),
                          1e-4);
            }
        }
    }
    EXPECT_EQ(counter.counts().read_backs, 0);
    const double range = host.read_shown().mean_range;
    EXPECT_NEAR(device.read_shown().mean_range, range, 1e-5 * range);
}

TEST(DeviceMeans, GoWithTheWaveToAnotherSolver) {
    ShownSimulation steady(showing(Display::amplitude), solvers_named("cpu"));
    ShownSimulation moved(showing(Display::amplitude), solvers_named("cpu"));
    for (const char* name : {"gl", "gl", "cpu", "gl"}) {
        moved.switch_solver(solvers_named(name));
        for (ShownSimulation* simulation : {&steady, &moved}) simulation->advance(20);
    }
    ShownSimulation copy(moved, solvers_named("gl"));
    for (ShownSimulation* simulation : {&steady, &copy}) simulation->advance(20);
    const Rect tank = steady.means()->rect();
    EXPECT_LT(mismatch(copy.means()->intensity(tank).values, steady.means()->intensity(tank).values), 1e-5);
    EXPECT_LT(mismatch(copy.means()->survey(true).take(), steady.means()->survey(true).take()), 1e-5);
}

/// A stand-in for a driver that is behind with its work: no fence is passed while this lives.
class LaggingDriver {
public:
    LaggingDriver() {
        glad_glClientWaitSync = [](GLsync, GLbitfield, GLuint64) -> GLenum { return GL_TIMEOUT_EXPIRED; };
    }
    LaggingDriver(const LaggingDriver&) = delete;
    LaggingDriver& operator=(const LaggingDriver&) = delete;
    ~LaggingDriver() { glad_glClientWaitSync = real_; }

private:
    PFNGLCLIENTWAITSYNCPROC real_ = glad_glClientWaitSync;
};

/// By a read-back, which cannot return before the work is done.
void catch_up(Simulation& simulation) {
    std::ignore = simulation.field({0, 0, 1, 1});
}

TEST(LaggingDevice, IsNotWaitedForAndGivesTheReadingsOfTheMomentAskedFor) {
    ShownSimulation host(showing(Display::intensity), solvers_named("cpu"));
    ShownSimulation device(showing(Display::intensity), solvers_named("gl"));
    device.record_probes([](double /*time*/, std::span<const float> /*values*/) {});
    for (ShownSimulation* simulation : {&host, &device}) simulation->advance(60);
    const Grid& grid = host.problem().grid;
    const std::vector<Vec2> line = Stations::of({.from = {0, 0}, .to = {7, 5}}, grid.cell).points;

    auto lagging = std::make_unique<LaggingDriver>();
    const CallCounter counter;
    Later<std::vector<double>> wave = displacement_later(device, line);
    Later<std::vector<double>> mean = intensity_later(grid, line, *device.means());
    for (int frame = 0; frame < 3; ++frame, device.advance(5)) EXPECT_FALSE(device.poll_shown());
    EXPECT_FALSE(wave.ready() || mean.ready());
    EXPECT_EQ(counter.counts().read_backs + counter.counts().finishes, 0);

    lagging.reset();
    catch_up(device);
    const ShownReading late = device.poll_shown().value();
    const ShownReading then = host.read_shown();
    EXPECT_NEAR(late.energy, then.energy, 1e-5 * then.energy);
    EXPECT_NEAR(late.mean_range, then.mean_range, 1e-5 * then.mean_range);
    const auto floats = [](const std::vector<double>& values) {
        return std::vector<float>(values.begin(), values.end());
    };
    const auto field = [&](Rect rect) { return host.field(rect); };
    const auto intensity = [&](Rect rect) { return host.means()->intensity(rect); };
    EXPECT_LT(mismatch(floats(std::move(wave).take()), floats(displacement_at(host.problem(), line, field))), 1e-5);
    EXPECT_LT(mismatch(floats(std::move(mean).take()), floats(mean_at(grid, line, intensity))), 1e-5);
}

TEST(LaggingDevice, FaintWavesAreReadTooAndSoAreThoseThatStopBeingFaint) {
    Simulation simulation(Scene{.tank = {.resolution = 32}}, solvers_named("gl"));
    for (const double amplitude : {1e-25, 1.0}) {
        simulation.poke({.position = {5, 5}, .radius = 2, .amplitude = amplitude});
        simulation.advance(2);
        std::optional<Reading> late;
        for (int frame = 0; frame < 8; ++frame, catch_up(simulation)) {
            if (const auto reading = simulation.poll_reading()) late = reading;
        }
        EXPECT_NEAR(late.value().energy / simulation.read().energy, 1, 1e-5);
    }
}

TEST(LaggingDevice, IsLeftAFewLightFramesOfStepsAndThenWaitedFor) {
    Simulation simulation(Scene{.tank = {.resolution = 16}}, solvers_named("gl"));
    simulation.warm_up();
    // With no work to do, the steps are light on any machine.
    const auto real = std::exchange(glad_glDispatchCompute, [](GLuint, GLuint, GLuint) {});
    Stepper stepper;
    stepper.advance(simulation, infinity, infinity, 500);
    const LaggingDriver lagging;
    std::optional<CallCounter> counter(std::in_place);
    int left = 0;
    for (int frame = 0; frame < 20; ++frame) {
        const int before = counter->counts().finishes;
        stepper.advance(simulation, infinity, infinity, simulation.steps() + 1);
        left += counter->counts().finishes == before ? 1 : 0;
    }
    counter.reset();
    glad_glDispatchCompute = real;
    EXPECT_GE(left, 10);
    EXPECT_LE(left, 16);
}

/// A machine on which the gl solver has a delay of 40 µs a step, and then ten times the processor's rate.
class AutoBackend : public testing::Test {
protected:
    Race race(const std::string& machine = "card\t4.6") {
        const auto measure = [this](const SolverFactory& factory, const std::shared_ptr<const Problem>& problem) {
            ++heats;
            const auto cells = static_cast<double>(problem->grid.all().area());
            return 1 / (factory(problem)->name() == "gl" ? delay + cells / 1e10 : cells / 1e9);
        };
        return Race({gl, solvers_named("cpu"), machine, memo, measure});
    }
    static std::string winner(Race& race, int side) {
        return std::string(race.solver_for(compile({.tank = {.resolution = side}}))->name());
    }

    TempDir folder;
    std::filesystem::path memo = folder / "config/faster-solver.txt";
    SolverFactory gl = solvers_named("gl");
    double delay = 40e-6;
    int heats = 0;
};

TEST_F(AutoBackend, TakesTheFasterForEachGridAndKeepsToIt) {
    Race first = race();
    EXPECT_EQ(winner(first, 100), "cpu");
    EXPECT_EQ(winner(first, 300), "gl");
    EXPECT_EQ(winner(first, 310), "gl");
    EXPECT_EQ(heats, 4);

    delay = 1;
    Race later = race();
    EXPECT_EQ(winner(later, 300), "gl");
    EXPECT_EQ(heats, 4);
    Race new_driver = race("card\t4.7");
    EXPECT_EQ(winner(new_driver, 300), "cpu");
    Race old_driver = race();
    EXPECT_EQ(winner(old_driver, 300), "gl");
}

TEST_F(AutoBackend, ADamagedOrUnwritableMemoIsHarmless) {
    folder.write("config/faster-solver.txt", "\xff\xfe\n\tgl\ncard\t4.6\tmembrane\tfrom 65536 cells\tc");
    Race damaged = race();
    EXPECT_EQ(winner(damaged, 300), "gl");
    memo = memo / "in a file";
    Race unwritable = race();
    for (int n = 0; n < 2; ++n) EXPECT_EQ(winner(unwritable, 300), "gl");
    EXPECT_EQ(heats, 4);
}

TEST_F(AutoBackend, AGridThatTheDeviceRefusesGoesToTheProcessorAndSettlesNothing) {
    gl = [real = gl](const std::shared_ptr<const Problem>& problem) {
        if (problem->grid.x.cells > 300) throw InputError("too large");
        return real(problem);
    };
    Race limited = race();
    EXPECT_EQ(winner(limited, 310), "cpu");
    EXPECT_EQ(winner(limited, 300), "gl");
    EXPECT_EQ(winner(limited, 310), "cpu");
}

}  // namespace
}  // namespace wavetank
