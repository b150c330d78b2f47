#include <fmt/format.h>

#include "solvers/gl/gpu_solver.hpp"

// The kernels of water. They expect the planes, the tiles and the PML's state to be bound.
namespace wavetank {

const gl::Program& GpuSolver::use_water(std::string_view name, const std::string& defines, TileRange tiles) {
    const gl::Program& program = use(name, defines);
    program.set("list", tiles.uniform());
    program.set("level_stride", static_cast<int>(problem_->grid.level_stride() / 4));
    program.set("tile_columns", problem_->grid.x.tiles());
    program.set("pml_tiles", problem_->pml_tiles);
    program.set("tension", problem_->sea->tension);
    program.set("drag", problem_->sea->drag);
    program.set("open_stiffness", static_cast<float>(problem_->courant * problem_->courant));
    return program;
}

void GpuSolver::bind_scratch() const {
    bind(BufferSlot::second_extra, scratch_ ? *scratch_ : pml_);
    if (scratch_ && shape_.fetch) views_[3].show(*scratch_);
}

void GpuSolver::pass_surface(bool empty) {
    const auto run = [&](const TileTable::Group& group) {
        use_water("water_surface", fmt::format("{} FETCH={:d}", group.defines, shape_.fetch),
                  empty ? TileRange{} : group.range);
        dispatch_folded(empty ? 1 : group.range.count * tile_side / 4, 8);
    };
    run({"KIND=0", table_->open()});
    for (const TileTable::Group& group : table_->general()) run(group);
    storage_barrier();
    fill_ghosts(scratch_.value(), 1, 1);
    storage_barrier();
    bind(BufferSlot::current, planes_.current);
}

void GpuSolver::step_water(bool empty) {
    const bool passed = problem_->sea->has_surface_pass();
    bind_scratch();
    if (passed) pass_surface(empty);
    const TileRange open = empty ? TileRange{} : table_->open();
    use_water("water_open", fmt::format("{} PASSED={:d}", open_defines(), passed), open);
    dispatch_folded(empty ? 1 : open.count * tile_side / (4 * shape_.quads), shape_.group_x,
                    tile_side / (shape_.rows * shape_.group_y));
    for (const TileTable::Group& group : table_->beds()) {
        use_water("water_general", fmt::format("{} PASSED={:d}", general_defines(group), passed),
                  empty ? TileRange{} : group.range);
        dispatch_folded(empty ? 1 : group.range.count * tile_side / 4, 8);
    }
}

void GpuSolver::find_pressures() {
    bind_planes();
    table_->bind_buffers();
    bind(BufferSlot::pml, pml_);
    bind_scratch();
    use_water("water_surface", "TOTALS=1", table_->all());
    dispatch_folded(table_->all().count * tile_side / 4, 8);
    storage_barrier();
    fill_ghosts(scratch_.value(), 1, 2);
    storage_barrier();
}

}  // namespace wavetank
