#include "solvers/race.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <fstream>

#include "base/stopwatch.hpp"
#include "solvers/gl/tuning.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Enough for the processor's sweeps and for fused steps to pay.
constexpr int shortest_heat = 16;
constexpr int longest_heat = 1024;
/// Long beside the delay in hearing from a device.
constexpr double heat_seconds = 0.01;
constexpr int heats = 3;
/// Past this, other programs' work has averaged out.
constexpr double enough_seconds = 0.3;

std::string class_of(const Problem& problem) {
    std::string_view kind = "membrane";
    if (problem.sea) kind = problem.sea->has_surface_pass() ? "water with a surface pass" : "water";
    return fmt::format("{}\tfrom {} cells", kind, std::bit_floor(problem.grid.all().area()));
}

}  // namespace

double measure_rate(const SolverFactory& factory, const std::shared_ptr<const Problem>& problem) {
    const std::unique_ptr<Solver> solver = factory(problem);
    for (const Rect band : problem->grid.all().bands()) {
        Patch wave(band);
        for (std::size_t n = 0; n < wave.values.size(); ++n) wave.values[n] = static_cast<float>(n % 7) - 3;
        solver->write(Plane::current, wave);
        solver->write(Plane::past, wave);
    }
    solver->warm_up();

    Drive drive;
    double best = 0;
    const Stopwatch total;
    for (int steps = shortest_heat, heat = 0; heat < heats && total.seconds() < enough_seconds;) {
        while (drive.steps() < steps) drive.end_step();
        const Stopwatch watch;
        solver->advance(drive);
        solver->finish();
        const double seconds = std::max(watch.seconds(), 1e-7);
        best = std::max(best, steps / seconds);
        if (seconds < heat_seconds && steps < longest_heat) {
            steps *= 2;
        } else {
            ++heat;
        }
    }
    return best;
}

void Race::read_memo() {
    std::ifstream file(setup_.memo);
    for (std::string line; std::getline(file, line);) {
        const bool gl = line.ends_with("\tgl");
        if (gl || line.ends_with("\tcpu")) gl_won_.emplace(line.substr(0, line.rfind('\t')), gl);
    }
}

bool Race::gl_wins(const std::shared_ptr<const Problem>& problem) {
    const std::string key = fmt::format("{}\t{}", setup_.machine, class_of(*problem));
    if (!gl_won_.contains(key)) read_memo();
    if (gl_won_.contains(key)) return gl_won_.at(key);

    // One that cannot take this grid may well take another of its class, so that is not remembered.
    double gl_rate = 0;
    try {
        gl_rate = setup_.measure(setup_.gl, problem);
        const bool faster = gl_rate > setup_.measure(setup_.cpu, problem);
        read_memo();  // another program may have written meanwhile, and then its word stands
        gl_won_.emplace(key, faster);
    } catch (const Error&) {
        return gl_rate > 0;
    }
    std::string text;
    for (const auto& [known, gl] : gl_won_) text += fmt::format("{}\t{}\n", known, gl ? "gl" : "cpu");
    write_memo(setup_.memo, text);
    return gl_won_.at(key);
}

std::unique_ptr<Solver> Race::solver_for(const std::shared_ptr<const Problem>& problem) {
    const auto on_gl = [&]() -> std::unique_ptr<Solver> {
        try {
            std::unique_ptr<Solver> solver = setup_.gl(problem);
            solver->warm_up();  // a driver that rejects a shader does so now
            return solver;
        } catch (const Error&) {
            return nullptr;
        }
    };
    if (gl_wins(problem)) {
        std::unique_ptr<Solver> solver = on_gl();
        return solver ? std::move(solver) : setup_.cpu(problem);
    }
    try {
        return setup_.cpu(problem);
    } catch (const Error&) {
        if (std::unique_ptr<Solver> solver = on_gl()) return solver;
        throw;
    }
}

}  // namespace wavetank
