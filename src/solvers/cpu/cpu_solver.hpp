#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/solver.hpp"
#include "solvers/cpu/bands.hpp"
#include "solvers/cpu/kernels.hpp"
#include "solvers/cpu/spans.hpp"
#include "solvers/cpu/storage.hpp"
#include "solvers/cpu/workers.hpp"

namespace wavetank {

/// Takes several steps in each pass through memory. The result is the same, bit for bit, for any number of threads.
class CpuSolver final : public Solver {
public:
    CpuSolver(const std::shared_ptr<const Problem>& problem, int threads);

    [[nodiscard]] std::string_view name() const override { return "cpu"; }
    void load(std::shared_ptr<const Problem> problem) override;
    void advance(const Drive& drive) override;
    void finish() override {}
    [[nodiscard]] Patch read(Plane plane, Rect rect) override;
    void write(Plane plane, const Patch& patch) override;
    void add(Plane plane, const Patch& patch) override;
    void scale(float factor) override;
    [[nodiscard]] PmlState pml_state() override { return pml_.state(); }
    void set_pml_state(const PmlState& pml) override { pml_.set(pml); }
    void gather_squares() override;
    void watch(std::span<const std::uint32_t> cells) override;
    [[nodiscard]] std::vector<float> take_samples(bool wait) override;
    void draw(float blend, FieldPicture& picture) override;

private:
    [[nodiscard]] Totals amplified_totals(float level, float gain) override;
    [[nodiscard]] WaterPlanes water_planes();
    [[nodiscard]] float* data(Plane plane) const;
    void refresh_ghosts(Plane plane, Rect rect);
    void run_sweep(const Sweep& sweep);

    std::shared_ptr<const Problem> problem_;
    Storage current_;
    Storage past_;
    std::optional<Storage> squares_;
    std::optional<Storage> scratch_;  ///< for the surface pass of water
    PmlMemory pml_;
    Spans spans_;
    std::vector<std::uint32_t> watched_;
    std::vector<float> samples_;
    Bands bands_;
    Workers workers_;
};

SolverFactory cpu_solver_factory(int threads);

}  // namespace wavetank
