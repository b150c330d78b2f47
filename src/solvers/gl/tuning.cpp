#include "solvers/gl/tuning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <fstream>
#include <utility>

#include "base/stopwatch.hpp"
#include "io/files.hpp"
#include "sim/grid/compile.hpp"
#include "solvers/gl/gpu_solver.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// A GPU is bound by memory and wants many small invocations. A software renderer pays for every load and store.
constexpr std::array<KernelShape, 7> hardware_shapes{
    {{1, 2, 32, 8}, {1, 1, 64, 4}, {1, 4, 64, 4}, {1, 8, 128, 2}, {1, 16, 128, 1}, {2, 4, 32, 4}, {1, 2, 32, 8, 4}}};
constexpr std::array<KernelShape, 4> software_shapes{
    {{4, 16, 32, 1, 1, true}, {2, 16, 32, 1, 1, true}, {4, 16, 32, 1, 4, true}, {4, 16, 32, 1, 8, true}}};

constexpr std::size_t least_cells_worth_tuning = 500'000;
/// The tiles round objects are stepped both ways, and each pass adds calls. On a smaller grid that eats up the gain.
constexpr std::size_t least_cells_to_fuse_round_objects = 2'000'000;

std::string memo_line(const gl::Device& device, KernelShape shape) {
    return fmt::format("{}\t{}\t{}", device.renderer, device.version, shape.describe());
}

}  // namespace

void write_memo(const std::filesystem::path& memo, const std::string& text) {
    std::error_code ignored;
    std::filesystem::create_directories(memo.parent_path(), ignored);
    try {
        OutputFile file(memo);
        file.write(text);
        file.commit();
    } catch (const Error&) {
        return;  // the only cost is measuring again next time
    }
}

std::string KernelShape::describe() const {
    return fmt::format("{}x{} cells, {}x{} invocations, {} {}{}", 4 * quads, rows, group_x, group_y, fused,
                       fused == 1 ? "step" : "steps fused", fetch ? ", texture reads" : "");
}

std::span<const KernelShape> candidate_shapes(const gl::Device& device) {
    return device.software ? std::span<const KernelShape>(software_shapes) : hardware_shapes;
}

KernelShape fastest_shape(const gl::Device& device, const std::shared_ptr<Kernels>& kernels) {
    // Large enough to fill a GPU, and still within the smallest storage block that OpenGL allows.
    const auto problem = compile({.tank = {.resolution = device.software ? 768 : 2000}});
    Drive drive;
    while (drive.steps() < (device.software ? 8 : 32)) drive.end_step();

    std::deque<GpuSolver> solvers;
    std::vector<KernelShape> shapes;
    for (const KernelShape shape : candidate_shapes(device)) {
        try {
            solvers.emplace_back(problem, device, kernels, shape).warm_up();
            shapes.push_back(shape);
        } catch (const Error&) {
            if (solvers.size() > shapes.size()) solvers.pop_back();  // too much for this device
        }
    }
    if (shapes.empty()) return candidate_shapes(device).front();
    std::vector<double> seconds(shapes.size(), infinity);
    // Taking turns, and keeping each one's best, sees through warm-up and other programs' work.
    for (int round = 0; round < 8; ++round) {
        for (std::size_t n = 0; n < shapes.size(); ++n) {
            const Stopwatch watch;
            solvers[n].advance(drive);
            solvers[n].finish();
            seconds[n] = std::min(seconds[n], watch.seconds());
        }
    }
    return shapes[std::ranges::min_element(seconds) - seconds.begin()];
}

KernelShape tuned_shape(const gl::Device& device, const std::shared_ptr<Kernels>& kernels,
                        const std::filesystem::path& memo) {
    std::string others;
    std::ifstream file(memo);
    for (std::string line; std::getline(file, line);) {
        for (const KernelShape shape : candidate_shapes(device)) {
            if (line == memo_line(device, shape)) return shape;
        }
        if (!line.starts_with(device.renderer + '\t')) others += line + '\n';
    }
    const KernelShape shape = fastest_shape(device, kernels);
    write_memo(memo, others + memo_line(device, shape) + '\n');
    return shape;
}

SolverFactory gpu_solver_factory(const gl::Device& device, const std::filesystem::path& memo) {
    return [=, kernels = std::make_shared<Kernels>(),
            tuned = std::make_shared<std::optional<KernelShape>>()](const std::shared_ptr<const Problem>& problem) {
        const auto fits = std::cmp_less_equal(TileTable::largest_block(*problem), device.max_storage_block);
        const bool large = fits && problem->grid.all().area() >= least_cells_worth_tuning;
        if (large && !*tuned) *tuned = tuned_shape(device, kernels, memo);
        KernelShape shape = large ? **tuned : candidate_shapes(device).front();
        const bool objects =
            std::ranges::any_of(problem->tiles, [](const Tile& tile) { return tile.medium != nullptr; });
        if (objects && problem->grid.all().area() < least_cells_to_fuse_round_objects) shape.fused = 1;
        return std::make_unique<GpuSolver>(problem, device, kernels, shape);
    };
}

}  // namespace wavetank
