#include <fmt/format.h>

#include "solvers/gl/gpu_solver.hpp"

// Choosing the stepping kernels for a problem, and setting them up.
namespace wavetank {

void GpuSolver::TileKernel::run(TileRange tiles) const {
    if (tiles.count == 0) return;
    program->use();
    program->set("list", tiles.uniform());
    dispatch_folded(tiles.count * across, group_x, groups_y);
}

/// One that includes strip.glsl. Only a software renderer rolls up whole tiles, since a GPU would have too few of them
/// to be kept busy.
GpuSolver::TileKernel GpuSolver::strip_kernel(std::string_view name, bool rolls, std::string_view defines) {
    const int rows = rolls && shape_.fetch ? tile_side : 1;
    const int group_x = rows == 1 ? 8 : 32;
    const std::string all = fmt::format("ROWS={} GROUP_X={} GROUP_Y={} GREATEST_KIND={} {}", rows, group_x,
                                        tile_side / rows, table_->features().greatest_kind, defines);
    return {&kernels_->use(name, all), tile_side / 4, group_x};
}

GpuSolver::Pipeline GpuSolver::choose_pipeline() {
    const bool water = problem_->sea.has_value();
    const TileTable::Features features = table_->features();
    const std::string layers =
        fmt::format("PML_X={:d} PML_Y={:d} FETCH={:d}", features.pml_x, features.pml_y, shape_.fetch);
    const std::string extras = fmt::format("SQUARES={:d} PASSED={:d}", squares_.has_value(), has_surface_pass());
    const std::string open = fmt::format("QUADS={} ROWS={} GROUP_X={} GROUP_Y={} FETCH={:d} {}", shape_.quads,
                                         shape_.rows, shape_.group_x, shape_.group_y, shape_.fetch, extras);
    Pipeline kernels{.open = {&kernels_->use(water ? "water_open" : "open", open), tile_side / (4 * shape_.quads),
                              shape_.group_x, tile_side / (shape_.rows * shape_.group_y)},
                     .settle = &kernels_->use("settle")};
    if (table_->general().count > 0)
        kernels.general = strip_kernel(water ? "water_general" : "general", !water, layers + ' ' + extras);
    if (has_surface_pass()) kernels.surface = strip_kernel("water_surface", true, layers);
    if (shape_.fused == 1 || squares_ || water) return kernels;
    for (TileKernel* kernel : {&kernels.fused, &kernels.copy}) {
        constexpr int group = 32;
        const std::string defines = fmt::format("FUSED={} GROUP_X={} COPY={:d} FETCH={:d}", shape_.fused, group,
                                                kernel == &kernels.copy, shape_.fetch);
        *kernel = {&kernels_->use("fused", defines), 1, group};
    }
    return kernels;
}

void GpuSolver::set_constants(const gl::Program& program) const {
    program.use();
    program.set("pitch", problem_->grid.pitch());
    program.set("tile_columns", problem_->grid.x.tiles());
    if (!problem_->sea) return;
    set_edges(program);
    program.set("level_stride", static_cast<int>(problem_->grid.level_stride() / 4));
    program.set("pml_tiles", problem_->pml_tiles);
    program.set("tension", problem_->sea->tension);
    program.set("drag", problem_->sea->drag);
    program.set("open_stiffness", static_cast<float>(problem_->courant * problem_->courant));
}

// Solvers share their programs, so another may have set them since the last batch.
const GpuSolver::Pipeline& GpuSolver::prepare_steps() {
    if (!pipeline_) pipeline_ = choose_pipeline();
    const Pipeline& kernels = *pipeline_;
    for (const TileKernel& kernel : {kernels.open, kernels.general, kernels.surface, kernels.fused, kernels.copy}) {
        if (kernel.program != nullptr) set_constants(*kernel.program);
    }
    kernels.settle->use();
    kernels.settle->set("pitch", problem_->grid.pitch());
    kernels.settle->set("levels", problem_->grid.levels);
    kernels.settle->set("level_stride", static_cast<int>(problem_->grid.level_stride()));
    set_edges(*kernels.settle);

    table_->bind_buffers();
    if (shape_.fetch) table_->pool().show(2);
    bind(BufferSlot::pml, pml_);
    if (squares_) bind(BufferSlot::squares, *squares_);
    return kernels;
}

// Drivers compile a shader when it is first dispatched, so dispatch each on an empty list.
void GpuSolver::warm_up() {
    const Pipeline& kernels = prepare_steps();
    bind_planes();
    bind_scratch();
    bind(BufferSlot::first_extra, pml_);
    for (const TileKernel& kernel : {kernels.open, kernels.general, kernels.surface, kernels.fused, kernels.copy}) {
        if (kernel.program == nullptr) continue;
        kernel.program->use();
        kernel.program->set("list", glm::ivec2(0));
        glDispatchCompute(1, 1, 1);
    }
    storage_barrier();
    settle(kernels, glm::ivec4(0), glm::ivec2(0));
    storage_barrier();
    finish();
}

void GpuSolver::find_pressures() {
    const TileKernel kernel = strip_kernel("water_surface", true, "TOTALS=1 PML_X=0 PML_Y=0");
    bind_planes();
    table_->bind_buffers();
    bind(BufferSlot::pml, pml_);
    bind_scratch();
    set_constants(*kernel.program);
    kernel.run(table_->all());
    storage_barrier();
    fill_ghosts(scratch_.value(), 1, 2);
    storage_barrier();
}

}  // namespace wavetank
