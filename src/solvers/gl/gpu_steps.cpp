#include <fmt/format.h>

#include <utility>

#include "solvers/gl/gpu_solver.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Windows resets a device that one submission keeps busy for two seconds.
constexpr double cell_steps_between_flushes = 1e8;
constexpr int fused_group = 32;

}  // namespace

void GpuSolver::advance(const Drive& drive) {
    if (drive.steps() == 0) return;
    if (!drive.kicks.empty()) kicks_.upload(std::span(drive.kicks), GL_STREAM_DRAW);
    if (!drive.holds.empty()) holds_.upload(std::span(drive.holds), GL_STREAM_DRAW);
    const std::optional<TileTable::Split> split = plan_fusing(drive);
    table_->bind_buffers();
    bind(BufferSlot::pml, pml_);
    if (squares_) bind(BufferSlot::squares, *squares_);
    samples_.begin_batch(drive.steps());
    const auto cells = static_cast<double>(problem_->grid.all().area()) * problem_->grid.levels;
    for (int step = 0, flushed = 0; step < drive.steps();) {
        if (split && drive.steps() - step >= shape_.fused) {
            take_fused_steps(drive, step, *split);
            step += shape_.fused;
        } else {
            take_step(drive, step++, table_->open());
        }
        if ((step - flushed) * cells < cell_steps_between_flushes) continue;
        glFlush();
        flushed = step;
    }
    samples_.end_batch();
}

// Drivers compile a shader when it is first dispatched, so dispatch each on an empty list.
void GpuSolver::warm_up() {
    table_->bind_buffers();
    bind(BufferSlot::pml, pml_);
    for (const BufferSlot slot : {BufferSlot::squares, BufferSlot::first_extra, BufferSlot::second_extra})
        bind(slot, pml_);
    bind_planes();
    const auto run_empty = [&](std::string_view name, const std::string& defines) {
        use(name, defines).set("list", glm::ivec2(0));
        glDispatchCompute(1, 1, 1);
    };
    if (problem_->sea) {
        step_water(true);
    } else {
        run_empty("open", open_defines());
        for (const TileTable::Group& group : table_->general()) run_empty("general", general_defines(group));
    }
    run_empty("kick", "");
    run_empty("hold", "");
    if (shape_.fused > 1 && !squares_ && !problem_->sea) {
        for (const bool copy : {false, true}) run_empty("fused", fused_defines(copy));
    }
    fill_ghosts(planes_.current, 1);
    storage_barrier();
    finish();
}

std::string GpuSolver::open_defines() const {
    return fmt::format("QUADS={} ROWS={} GROUP_X={} GROUP_Y={} SQUARES={} FETCH={:d}", shape_.quads, shape_.rows,
                       shape_.group_x, shape_.group_y, squares_ ? 1 : 0, shape_.fetch);
}

std::string GpuSolver::general_defines(const TileTable::Group& group) const {
    return fmt::format("{} SQUARES={} FETCH={:d}", group.defines, squares_ ? 1 : 0, shape_.fetch);
}

std::string GpuSolver::fused_defines(bool copy) const {
    return fmt::format("FUSED={} GROUP_X={} COPY={:d} FETCH={:d}", shape_.fused, fused_group, copy, shape_.fetch);
}

// These dispatches read u and write separate cells of p, so they need no barrier between them.
void GpuSolver::step_membrane(TileRange open) {
    use("open", open_defines()).set("list", open.uniform());
    dispatch_folded(open.count * tile_side / (4 * shape_.quads), shape_.group_x,
                    tile_side / (shape_.rows * shape_.group_y));
    for (const TileTable::Group& group : table_->general()) {
        const gl::Program& program = use("general", general_defines(group));
        program.set("list", group.range.uniform());
        program.set("tile_columns", problem_->grid.x.tiles());
        dispatch_folded(group.range.count * tile_side / 4, 8);
    }
}

void GpuSolver::take_step(const Drive& drive, int step, TileRange open) {
    bind_planes();
    samples_.sample(*kernels_, step);
    problem_->sea ? step_water(false) : step_membrane(open);
    storage_barrier();
    std::swap(planes_.current, planes_.past);

    if (const auto count = static_cast<int>(drive.of_step(step).size()); count > 0) {
        bind(BufferSlot::current, planes_.current);
        bind(BufferSlot::first_extra, kicks_);
        use("kick").set("list", glm::ivec2(drive.starts[step], count));
        dispatch_folded(count, 256);
        storage_barrier();
    }
    if (const auto count = static_cast<int>(drive.holds_of_step(step).size()); count > 0) {
        bind(BufferSlot::current, planes_.current);
        bind(BufferSlot::past, planes_.past);
        bind(BufferSlot::first_extra, holds_);
        use("hold").set("list", glm::ivec2(drive.hold_starts[step], count));
        dispatch_folded(count, 256);
        storage_barrier();
    }
    fill_ghosts(planes_.current, 1);
    storage_barrier();
}

std::optional<TileTable::Split> GpuSolver::plan_fusing(const Drive& drive) {
    if (shape_.fused == 1 || drive.steps() < shape_.fused || squares_ || problem_->sea) return std::nullopt;
    const Grid& grid = problem_->grid;
    std::vector<bool> busy(problem_->tiles.size());
    const auto mark = [&, pitch = grid.pitch()](std::uint32_t cell) {
        busy[(cell / pitch / tile_side - 1) * grid.x.tiles() + cell % pitch / tile_side - 1] = true;
    };
    for (const Kick& kick : drive.kicks) mark(kick.cell);
    for (const Hold& hold : drive.holds) mark(hold.cell);
    for (const std::uint32_t cell : samples_.cells()) mark(cell);
    const TileTable::Split& split = table_->split(*problem_, busy, shape_.fused);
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
void GpuSolver::take_fused_steps(const Drive& drive, int first, const TileTable::Split& split) {
    const auto write_spare = [&](TileRange tiles, bool copy) {
        bind_planes();
        bind(BufferSlot::first_extra, spare_->current);
        bind(BufferSlot::second_extra, spare_->past);
        use("fused", fused_defines(copy)).set("list", tiles.uniform());
        dispatch_folded(tiles.count, fused_group);
        storage_barrier();
    };
    fill_ghosts(planes_.current, shape_.fused);
    fill_ghosts(planes_.past, shape_.fused);
    storage_barrier();
    write_spare(split.fused, false);
    if (split.leftover.count > 0 || !samples_.cells().empty()) {
        for (int step = first; step < first + shape_.fused; ++step) take_step(drive, step, split.single);
        write_spare(split.leftover, true);
    }
    std::swap(planes_, *spare_);
    fill_ghosts(planes_.current, 1);
    fill_ghosts(planes_.past, 1);
    storage_barrier();
}

}  // namespace wavetank
