#include "solvers/gl/gpu_solver.hpp"

#include <fmt/format.h>

#include "gl/loader.hpp"
#include "solvers/gl/gpu_means.hpp"
#include "wavetank/error.hpp"

// The solver's state, and moving it to and from the host. The stepping is in gpu_steps.cpp. Every function that
// dispatches ends with a storage barrier, so the next need not start with one.
namespace wavetank {
namespace {

[[noreturn]] void refuse_grid(const Grid& grid, std::string_view reason) {
    throw InputError(
        fmt::format("a grid of {} × {} cells does not fit this OpenGL device: {}; use --backend cpu or a "
                    "lower tank.resolution",
                    grid.x.cells, grid.y.cells, reason));
}

int ghost_sign(Ghost ghost) {
    if (ghost == Ghost::wrap) return 0;
    return ghost == Ghost::mirror ? 1 : -1;
}

}  // namespace

GpuSolver::GpuSolver(const std::shared_ptr<const Problem>& problem, const gl::Device& device,
                     std::shared_ptr<Kernels> kernels, KernelShape shape)
    : largest_block_(device.max_storage_block), kernels_(std::move(kernels)), shape_(shape) {
    load(problem);
    const std::size_t bytes = problem->grid.levels * problem->grid.level_stride() * sizeof(float);
    try {
        allocate_zeros(planes_.current, bytes);
        allocate_zeros(planes_.past, bytes);
        allocate_zeros(pml_, problem->pml_slots() * sizeof(PmlState::value_type));
    } catch (const gl::ContextLost&) {
        throw;
    } catch (const Error&) {
        refuse_grid(problem->grid, fmt::format("it needs {} MiB of the device's memory", 2 * bytes >> 20U));
    }
}

void GpuSolver::load(std::shared_ptr<const Problem> problem) {
    const std::size_t needed = TileTable::largest_block(*problem);
    if (needed > largest_block_) {
        refuse_grid(problem->grid, fmt::format("it needs buffers of {} MiB, and the limit is {} MiB",
                                               (needed >> 20U) + 1, largest_block_ >> 20U));
    }
    if (problem->sea && problem->sea->has_surface_pass() && !scratch_) {
        ViewedBuffer scratch("surface pass");
        allocate_zeros(scratch, 2 * problem->grid.level_stride() * sizeof(float));
        scratch_ = std::move(scratch);
    }
    table_ = TileTable(*problem);
    shape_.fetch = shape_.fetch && ViewedBuffer::can_show(needed);
    pipeline_.reset();
    spare_.reset();  // tiles that are now all wall are never written, and must hold 0
    const bool new_ghosts = problem_ && problem->grid != problem_->grid;
    problem_ = std::move(problem);
    if (!new_ghosts) return;
    fill_ghosts(planes_.current, 1);
    fill_ghosts(planes_.past, 1);
    storage_barrier();
}

const gl::Buffer& GpuSolver::buffer(Plane plane) const {
    if (plane == Plane::squares) return squares_.value();
    return plane.role == Plane::Role::current ? planes_.current : planes_.past;
}

const gl::Program& GpuSolver::use(std::string_view name, std::string_view defines) {
    const gl::Program& program = kernels_->use(name, defines);
    program.set("pitch", problem_->grid.pitch());
    return program;
}

void GpuSolver::bind_planes() const {
    bind(BufferSlot::current, planes_.current);
    bind(BufferSlot::past, planes_.past);
    if (!shape_.fetch) return;
    planes_.current.show(0);  // the units are those of planes.glsl and water.glsl
    planes_.past.show(1);
}

void GpuSolver::bind_scratch() const {
    if (!scratch_) return bind(BufferSlot::second_extra, pml_);  // a block that is declared must be bound
    bind(BufferSlot::second_extra, *scratch_);
    if (shape_.fetch) scratch_->show(3);
}

const gl::Program& GpuSolver::use_on_field(std::string_view name, std::string_view defines) {
    bind_planes();
    return use(name, defines);
}

void GpuSolver::set_edges(const gl::Program& program) const {
    const Grid& grid = problem_->grid;
    program.set("cells", glm::ivec2(grid.x.total(), grid.y.total()));
    program.set("signs", glm::ivec4(ghost_sign(grid.x.low), ghost_sign(grid.x.high), ghost_sign(grid.y.low),
                                    ghost_sign(grid.y.high)));
}

void GpuSolver::fill_ghosts(const gl::Buffer& plane, int depth, int levels) {
    const Grid& grid = problem_->grid;
    bind(BufferSlot::current, plane);
    const gl::Program& program = use("ghosts");
    set_edges(program);
    program.set("level_stride", static_cast<int>(grid.level_stride()));
    glDispatchCompute(groups_for(2 * (grid.x.total() + grid.y.total() + 4 * depth), 256), depth, levels);
}

void GpuSolver::transfer(Plane plane, Rect rect, Transfer operation) {
    bind(BufferSlot::current, buffer(plane));
    bind(BufferSlot::first_extra, staging_);
    constexpr std::array<std::string_view, 3> defines{"OPERATION=0", "OPERATION=1", "OPERATION=2"};
    const gl::Program& program = use("patch", defines.at(static_cast<std::size_t>(operation)));
    program.set("first", static_cast<int>(plane.level * problem_->grid.level_stride()));
    program.set("rect", glm::ivec4(rect.x0, rect.y0, rect.width(), rect.height()));
    glDispatchCompute(groups_for(rect.width(), 32), groups_for(rect.height(), 8), 1);
    storage_barrier(GL_BUFFER_UPDATE_BARRIER_BIT);
}

Patch GpuSolver::read(Plane plane, Rect rect) {
    Patch patch(rect);
    for (const Rect band : rect.bands()) {
        staging_.allocate(band.area() * sizeof(float), GL_STREAM_READ);
        transfer(plane, band, Transfer::read);
        copy_to_host(staging_, std::as_writable_bytes(std::span(&patch.at(band.x0, band.y0), band.area())));
    }
    return patch;
}

Later<std::vector<float>> GpuSolver::gather(std::span<const Place> cells) {
    std::vector<std::uint32_t> places;
    places.reserve(cells.size());
    for (const auto [i, j] : cells) places.push_back(problem_->grid.index(i, j));
    return deliver(*kernels_, planes_.current, places);
}

void GpuSolver::put(Plane plane, const Patch& patch, Transfer operation) {
    for (const Rect band : patch.rect.bands()) {
        staging_.upload(std::span(&patch.at(band.x0, band.y0), band.area()), GL_STREAM_DRAW);
        transfer(plane, band, operation);
    }
    if (patch.rect.clipped(problem_->grid.all().grown(-1)) == patch.rect) return;
    fill_ghosts(buffer(plane), 1);
    storage_barrier();
}

void GpuSolver::scale(float factor) {
    const gl::Program& program = use("scale");
    program.set("factor", factor);
    for (const gl::Buffer* values : std::array<const gl::Buffer*, 3>{&planes_.current, &planes_.past, &pml_}) {
        const auto count = static_cast<int>(values->size() / sizeof(glm::vec4));
        bind(BufferSlot::current, *values);
        program.set("count", count);
        dispatch_folded(count, 256);
    }
    storage_barrier();
}

PmlState GpuSolver::pml_state() {
    PmlState pml(problem_->pml_slots());
    read_back(pml_, std::as_writable_bytes(std::span(pml)));
    return pml;
}

void GpuSolver::set_pml_state(const PmlState& pml) {
    if (pml.empty()) return;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    pml_.upload(std::span(pml), GL_DYNAMIC_COPY);
}

Totals GpuSolver::amplified_totals(float level, float gain) {
    return amplified_totals_later(level, gain).take();
}

Later<Totals> GpuSolver::amplified_totals_later(float level, float gain) {
    constexpr std::size_t per_tile = 6;
    const TileRange tiles = table_->all();
    if (tiles.count == 0) return Later(Totals{});
    gl::Buffer results("totals");
    results.allocate(per_tile * tiles.count * sizeof(float), GL_STREAM_READ);
    const bool passed = problem_->sea && problem_->sea->tension != 0;
    if (passed) find_pressures();
    bind_planes();
    table_->bind_buffers();
    bind_scratch();
    bind(BufferSlot::first_extra, results);
    const Rect tank = problem_->grid.tank();
    const gl::Program& program =
        use("totals", fmt::format("WATER={:d} PASSED={:d}", problem_->sea.has_value(), passed));
    program.set("level_stride", static_cast<int>(problem_->grid.level_stride() / 4));
    program.set("list", tiles.uniform());
    program.set("tank", glm::ivec4(tank.x0, tank.y0, tank.x1, tank.y1));
    program.set("level", level);
    program.set("gain", gain);
    dispatch_folded(tiles.count, 64);
    const double energy_scale = problem_->sea ? problem_->sea->energy_scale : 1;
    return deliver(std::move(results)).then([energy_scale](const std::vector<float>& values) {
        Totals totals;
        for (std::size_t n = 0; n < values.size(); n += per_tile)
            totals.add({values[n], values[n + 1], values[n + 2], values[n + 3], values[n + 4], values[n + 5]});
        totals.energy *= energy_scale;
        return totals;
    });
}

std::unique_ptr<MeanStore> GpuSolver::make_mean_store(Rect rect) {
    return std::make_unique<GpuMeans>(rect, kernels_);
}

void GpuSolver::gather_squares() {
    if (!squares_) {
        squares_.emplace("squares");
        pipeline_.reset();
    }
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    allocate_zeros(*squares_, problem_->grid.storage() * sizeof(float));
}

void GpuSolver::draw(float blend, FieldPicture& picture) {
    picture.texels.clear();
    const Rect tank = problem_->grid.tank();
    const bool exact = picture.width == tank.width() && picture.height == tank.height();
    const gl::Program& program = use_on_field("picture", exact ? "EXACT=1" : "EXACT=0");
    program.set("tank", glm::ivec4(tank.x0, tank.y0, tank.width(), tank.height()));
    program.set("blend", blend);
    dispatch_picture(picture.texture, picture.width, picture.height, GL_R32F);
}

}  // namespace wavetank
