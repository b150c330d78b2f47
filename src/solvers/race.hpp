#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "sim/solver.hpp"

namespace wavetank {

/// Steps a second of a fresh solver, with a wave all over the grid. It takes a few hundredths of a second, or on a huge
/// grid a few batches of steps.
double measure_rate(const SolverFactory& factory, const std::shared_ptr<const Problem>& problem);

/// Gives each problem the faster of two solvers. They are timed on the first problem of each class, which is a kind of
/// wave and a number of cells to within a factor of two, and the winner is remembered for good.
class Race {
public:
    using Measure = std::function<double(const SolverFactory&, const std::shared_ptr<const Problem>&)>;

    struct Setup {
        SolverFactory gl;
        SolverFactory cpu;
        std::string machine;         ///< all else that the rates depend on, as one line
        std::filesystem::path memo;  ///< need not be readable or writable
        Measure measure = measure_rate;
    };

    explicit Race(Setup setup) : setup_(std::move(setup)) {}

    /// A grid that the winner cannot take goes to the other.
    std::unique_ptr<Solver> solver_for(const std::shared_ptr<const Problem>& problem);

private:
    [[nodiscard]] bool gl_wins(const std::shared_ptr<const Problem>& problem);
    void read_memo();

    Setup setup_;
    std::map<std::string, bool> gl_won_;  ///< by machine and class
};

}  // namespace wavetank
