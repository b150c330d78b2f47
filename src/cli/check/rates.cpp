#include <random>

#include "base/stopwatch.hpp"
#include "cli/check/checks.hpp"
#include "gl/loader.hpp"
#include "sim/grid/compile.hpp"
#include "solvers/gl/tile_table.hpp"

namespace wavetank {
namespace {

/// The most rounds a second in a few tries, since other programs can only slow one down. `work` takes that many
/// rounds, and waits for them.
double best_pace(int least_rounds, const std::function<void(int)>& work) {
    constexpr double long_enough = 0.02;
    constexpr int most_rounds = 4096;
    work(least_rounds);  // compiles, and touches the memory
    double best = 0;
    for (int rounds = least_rounds, tries = 0; tries < 3;) {
        const Stopwatch watch;
        work(rounds);
        const double seconds = std::max(watch.seconds(), 1e-9);
        best = std::max(best, rounds / seconds);
        if (seconds < long_enough && rounds < most_rounds) {
            rounds *= 2;
        } else {
            ++tries;
        }
    }
    return best;
}

/// Zeros might be compressed, or never be given memory.
std::vector<float> noise_of(std::size_t count) {
    std::minstd_rand random(count);
    std::uniform_real_distribution<float> uniform(-1, 1);
    std::vector<float> values(count);
    for (float& value : values) value = uniform(random);
    return values;
}

constexpr int noise_rows = 64;

double cells_per_second(const std::shared_ptr<const Problem>& problem, const SolverFactory& factory, int least_steps) {
    const std::unique_ptr<Solver> solver = factory(problem);
    const Rect tank = problem->grid.tank();
    Patch band({tank.x0, tank.y0, tank.x1, tank.y0 + noise_rows});
    band.values = noise_of(band.rect.area());
    for (; band.rect.y1 <= tank.y1; band.rect.y0 += noise_rows, band.rect.y1 += noise_rows)
        solver->write(Plane::current, band);
    return static_cast<double>(tank.area()) * best_pace(least_steps, [&](int steps) {
               Drive drive;
               while (drive.steps() < steps) drive.end_step();
               solver->advance(drive);
               solver->finish();
           });
}

/// Between two buffers as large as a solver's planes.
double copy_bandwidth(int side) {
    const std::vector<float> band = noise_of(static_cast<std::size_t>(side) * noise_rows);
    const auto band_bytes = static_cast<GLsizeiptr>(std::span(band).size_bytes());
    const GLsizeiptr bytes = band_bytes * (side / noise_rows);
    gl::Buffer source("copy source");
    gl::Buffer target("copy target");
    target.allocate(bytes, GL_DYNAMIC_COPY);
    source.allocate(bytes, GL_DYNAMIC_COPY);
    for (GLintptr at = 0; at < bytes; at += band_bytes)
        glBufferSubData(GL_COPY_WRITE_BUFFER, at, band_bytes, band.data());

    glBindBuffer(GL_COPY_READ_BUFFER, source.id());
    glBindBuffer(GL_COPY_WRITE_BUFFER, target.id());
    const double by_driver = best_pace(1, [&](int copies) {
        for (int n = 0; n < copies; ++n) glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, bytes);
        glFinish();
    });
    const gl::Program program({"bench/copy.comp"});
    program.use();
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, source.id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, target.id());
    const double by_shader = best_pace(1, [&](int copies) {
        for (int n = 0; n < copies; ++n) {
            glDispatchCompute(side / 1024, side, 1);
            glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        }
        glFinish();
    });
    return 2 * static_cast<double>(bytes) * std::max(by_driver, by_shader);
}

std::shared_ptr<const Problem> open_problem(int side) {
    return compile({.tank = {.resolution = side}});
}

Rates device_rates(const Machine& machine, int side) {
    const auto problem = open_problem(side);
    Rates rates{.side = side};
    for (const KernelShape shape : machine.shapes()) {
        const double rate = cells_per_second(problem, machine.gl(shape), shape.fused);
        double& best = shape.fused > 1 ? rates.fused : rates.single;
        if (rate <= best) continue;
        best = rate;
        (shape.fused > 1 ? rates.fused_kernel : rates.single_kernel) = shape.describe();
    }
    rates.bandwidth = copy_bandwidth(side);
    return rates;
}

/// On the largest grid that fits and takes little time, since a smaller one may lie in the device's cache.
Rates largest_device_rates(const Machine& machine) {
    constexpr double least_steps_per_second = 100;
    const auto fits = [&](int side) {
        return std::cmp_less_equal(TileTable::largest_block(*open_problem(side)), machine.device->max_storage_block);
    };
    if (machine.device->software) return device_rates(machine, 1024);  // it is bound by arithmetic at any size
    Rates rates = device_rates(machine, fits(2048) ? 2048 : 1024);
    for (const int side : {8192, 4096}) {
        if (rates.single < least_steps_per_second * side * side || !fits(side)) continue;
        try {
            return device_rates(machine, side);
        } catch (const gl::ContextLost&) {
            throw;
        } catch (const Error&) {
            continue;  // OpenGL cannot say beforehand how much memory is free
        }
    }
    return rates;
}

}  // namespace

Rates measure_rates(const Machine& machine) {
    Rates rates = machine.computes() ? largest_device_rates(machine) : Rates{.side = 1024};
    rates.cpu = cells_per_second(open_problem(rates.side), Machine::cpu(), 16);
    return rates;
}

}  // namespace wavetank
