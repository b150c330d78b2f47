#include <algorithm>
#include <utility>

#include "solvers/gl/gpu_solver.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Windows resets a device that one submission keeps busy for two seconds.
constexpr double cell_steps_between_flushes = 1e8;

}  // namespace

void GpuSolver::advance(const Drive& drive) {
    if (drive.steps() == 0) return;
    touches_.load(drive, problem_->grid, samples_.cells());
    const std::optional<TileTable::Split> split = plan_fusing(drive);
    const Pipeline& kernels = prepare_steps();
    batch_samples_ = samples_.cells().empty() ? nullptr : &samples_.begin_batch(drive.steps());
    const auto cells = static_cast<double>(problem_->grid.all().area()) * problem_->grid.levels;
    for (int step = 0, flushed = 0; step < drive.steps();) {
        if (split && drive.steps() - step >= shape_.fused) {
            take_fused_steps(kernels, step, *split);
            step += shape_.fused;
        } else {
            take_step(kernels, step++, table_->open());
        }
        if ((step - flushed) * cells < cell_steps_between_flushes) continue;
        glFlush();
        flushed = step;
    }
    if (batch_samples_ != nullptr) samples_.end_batch();
}

void GpuSolver::take_step(const Pipeline& kernels, int step, TileRange open) {
    bind_planes();
    if (problem_->sea) bind_scratch();
    if (has_surface_pass()) {
        kernels.surface.run(table_->all());
        storage_barrier();
    }
    // These two read u and write separate cells of p, so they need no barrier between them.
    kernels.open.run(open);
    kernels.general.run(table_->general());
    storage_barrier();
    std::swap(planes_.current, planes_.past);

    const auto watched = static_cast<int>(samples_.cells().size());
    bind(BufferSlot::first_extra, touches_.buffer());
    bind(BufferSlot::second_extra, watched > 0 ? *batch_samples_ : pml_);
    settle(kernels, touches_.lists(step), {step * watched, watched});
    storage_barrier(watched > 0 && step + 1 == touches_.steps() ? GL_BUFFER_UPDATE_BARRIER_BIT : 0);
}

void GpuSolver::settle(const Pipeline& kernels, glm::ivec4 lists, glm::ivec2 row) const {
    const Grid& grid = problem_->grid;
    const int rim = 2 * (grid.x.total() + grid.y.total()) - 4;
    bind(BufferSlot::current, planes_.current);
    bind(BufferSlot::past, planes_.past);
    kernels.settle->use();
    kernels.settle->set("lists", lists);
    kernels.settle->set("row", row);
    dispatch_folded(std::max({grid.levels * rim, lists.y, row.y}), 64);
}

std::optional<TileTable::Split> GpuSolver::plan_fusing(const Drive& drive) {
    if (shape_.fused == 1 || drive.steps() < shape_.fused || squares_ || problem_->sea) return std::nullopt;
    const Grid& grid = problem_->grid;
    busy_.assign(problem_->tiles.size(), false);
    const auto mark = [&, pitch = grid.pitch()](std::uint32_t cell) {
        busy_[(cell / pitch / tile_side - 1) * grid.x.tiles() + cell % pitch / tile_side - 1] = true;
    };
    for (const Kick& kick : drive.kicks) mark(kick.cell);
    for (const Hold& hold : drive.holds) mark(hold.cell);
    for (const std::uint32_t cell : samples_.cells()) mark(cell);
    const TileTable::Split& split = table_->split(*problem_, busy_, shape_.fused);
    // The tiles round a busy region are stepped both ways, so fusing pays only where most of the tank is clear.
    if (split.fused.count == 0 || 2 * split.single.count > table_->open().count) return std::nullopt;
    if (spare_) return split;
    try {
        spare_ = Planes{};
        allocate_zeros(spare_->current, planes_.current.size());
        allocate_zeros(spare_->past, planes_.past.size());
        return split;
    } catch (const Error&) {
        spare_.reset();
        shape_.fused = 1;  // single steps need half the memory
        return std::nullopt;
    }
}

// Clear water goes to the spare planes in one pass. The rest takes its steps one by one in place, and then follows.
void GpuSolver::take_fused_steps(const Pipeline& kernels, int first, const TileTable::Split& split) {
    const auto write_spare = [&](const TileKernel& kernel, TileRange tiles) {
        bind_planes();
        bind(BufferSlot::first_extra, spare_->current);
        bind(BufferSlot::second_extra, spare_->past);
        kernel.run(tiles);
        storage_barrier();
    };
    fill_ghosts(planes_.current, shape_.fused);
    fill_ghosts(planes_.past, shape_.fused);
    storage_barrier();
    write_spare(kernels.fused, split.fused);
    if (split.leftover.count > 0 || !samples_.cells().empty()) {
        for (int step = first; step < first + shape_.fused; ++step) take_step(kernels, step, split.single);
        write_spare(kernels.copy, split.leftover);
    }
    std::swap(planes_, *spare_);
    fill_ghosts(planes_.current, 1);
    fill_ghosts(planes_.past, 1);
    storage_barrier();
}

}  // namespace wavetank
