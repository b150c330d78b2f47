#include "solvers/cpu/cpu_solver.hpp"

#include <algorithm>
#include <utility>

namespace wavetank {
namespace {

/// Less work than this, in cell steps, is done sooner than another thread can join in.
constexpr double least_work_per_thread = 250e3;
/// The rows that a sweep of water works on at once should fit a core's second-level cache.
constexpr std::size_t water_sweep_bytes = 800'000;

/// How many steps a sweep may take.
int sweep_depth(const Problem& problem, int passes, int threads) {
    // A band needs two rows for each stage, so many threads on a small grid take shallower sweeps.
    const int rows = problem.grid.y.total();
    const int most = std::min(std::clamp(rows / (2 * threads), deepest_sweep / 2, deepest_sweep), rows / 2) / passes;
    if (!problem.sea) return most;
    const std::size_t row_bytes = problem.grid.pitch() * sizeof(float) * 2 * (water_levels + passes - 1);
    return std::clamp(static_cast<int>(water_sweep_bytes / row_bytes) / passes, std::min(2, most), most);
}

}  // namespace

CpuSolver::CpuSolver(const std::shared_ptr<const Problem>& problem, int threads)
    : current_(problem->grid, 0, problem->grid.levels),
      past_(problem->grid, 1, problem->grid.levels),
      pml_(*problem),
      workers_(threads) {
    load(problem);
}

void CpuSolver::load(std::shared_ptr<const Problem> problem) {
    if (problem->sea && problem->sea->has_surface_pass() && !scratch_) scratch_.emplace(problem->grid, 3, 2);
    const bool new_ghosts = problem_ && problem->grid != problem_->grid;
    problem_ = std::move(problem);
    const Grid& grid = problem_->grid;
    spans_ = Spans(*problem_, pml_);
    if (!new_ghosts) return;
    for (int level = 0; level < grid.levels; ++level) {
        refresh_ghosts(Plane::current.at(level), grid.all());
        refresh_ghosts(Plane::past.at(level), grid.all());
    }
}

void CpuSolver::run_sweep(const Sweep& sweep) {
    const double work = static_cast<double>(sweep.grid.all().area()) * sweep.steps * sweep.grid.levels;
    const int threads = static_cast<int>(std::clamp<double>(work / least_work_per_thread, 1, workers_.threads()));
    bands_.run(workers_, threads, sweep.grid.y, sweep.stages(), [&](Wedge wedge) {
        problem_->sea ? sweep_water_wedge(sweep, *problem_, wedge) : sweep_wedge(sweep, wedge);
    });
}

void CpuSolver::advance(const Drive& drive) {
    const Grid& grid = problem_->grid;
    const std::size_t taken = samples_.size();
    samples_.resize(taken + drive.steps() * watched_.size());
    const int passes = problem_->sea && problem_->sea->has_surface_pass() ? 2 : 1;
    const int depth = sweep_depth(*problem_, passes, workers_.threads());
    Sweep sweep{.grid = grid,
                .spans = spans_.rows(),
                .squares = squares_ ? squares_->data() : nullptr,
                .drive = &drive,
                .watched = watched_,
                .samples = samples_.data() + taken,
                .passes = passes,
                .scratch = scratch_ ? scratch_->data() : current_.data()};
    for (int sweeps = (drive.steps() + depth - 1) / depth; sweeps > 0; --sweeps) {
        sweep.steps = (drive.steps() - sweep.first_step) / sweeps;
        sweep.current = current_.data();
        sweep.past = past_.data();
        run_sweep(sweep);
        if (sweep.steps % 2 == 1) std::swap(current_, past_);
        sweep.first_step += sweep.steps;
    }
}

float* CpuSolver::data(Plane plane) const {
    if (plane == Plane::squares) return squares_.value().data();
    return (plane.role == Plane::Role::current ? current_ : past_).data() + plane.level * problem_->grid.level_stride();
}

void CpuSolver::refresh_ghosts(Plane plane, Rect rect) {
    for (int y = rect.y0; y < rect.y1; ++y) fill_ghosts(problem_->grid, data(plane), y);
}

Patch CpuSolver::read(Plane plane, Rect rect) {
    Patch patch(rect);
    for (int y = rect.y0; y < rect.y1; ++y) {
        std::copy_n(data(plane) + problem_->grid.index(rect.x0, y), rect.width(), &patch.at(rect.x0, y));
    }
    return patch;
}

void CpuSolver::write(Plane plane, const Patch& patch) {
    const Rect rect = patch.rect;
    for (int y = rect.y0; y < rect.y1; ++y) {
        std::copy_n(&patch.at(rect.x0, y), rect.width(), data(plane) + problem_->grid.index(rect.x0, y));
    }
    refresh_ghosts(plane, rect);
}

void CpuSolver::add(Plane plane, const Patch& patch) {
    Patch sum = read(plane, patch.rect);
    std::ranges::transform(sum.values, patch.values, sum.values.begin(), std::plus{});
    write(plane, sum);
}

void CpuSolver::scale(float factor) {
    const auto multiply = [factor](std::span<float> values) {
        for (float& value : values) value *= factor;
    };
    workers_.run(2, [&](int plane) {
        multiply({(plane == 0 ? current_ : past_).data(), problem_->grid.levels * problem_->grid.level_stride()});
    });
    pml_.scale(factor);
}

WaterPlanes CpuSolver::water_planes() {
    if (problem_->sea->tension == 0) return {current_.data(), past_.data(), current_.data(), past_.data()};
    float* now = scratch_.value().data();
    float* before = now + problem_->grid.level_stride();
    workers_.run(static_cast<int>(spans_.rows().size()), [&](int row) {
        for (int y = row * tile_side; y < problem_->grid.tile(0, row).y1; ++y) {
            find_surface_pressure(*problem_, spans_.rows()[row], current_.data(), now, y);
            find_surface_pressure(*problem_, spans_.rows()[row], past_.data(), before, y);
        }
    });
    return {current_.data(), past_.data(), now, before};
}

Totals CpuSolver::amplified_totals(float level, float gain) {
    std::vector<Totals> rows(spans_.rows().size());
    const WaterPlanes water = problem_->sea ? water_planes() : WaterPlanes{};
    workers_.run(static_cast<int>(rows.size()), [&](int row) {
        rows[row] = problem_->sea ? total_water_row(*problem_, water, row, level, gain)
                                  : total_tile_row(*problem_, current_.data(), past_.data(), row, level, gain);
    });
    Totals totals;
    for (const Totals& row : rows) totals.add(row);
    return totals;
}

void CpuSolver::gather_squares() {
    squares_.emplace(problem_->grid, 2, 1);
}

void CpuSolver::watch(std::span<const std::uint32_t> cells) {
    watched_.assign(cells.begin(), cells.end());
    samples_.clear();
}

std::vector<float> CpuSolver::take_samples(bool /*wait*/) {
    return std::exchange(samples_, {});
}

void CpuSolver::draw(float blend, FieldPicture& picture) {
    constexpr int rows_per_task = 64;
    const Grid& grid = problem_->grid;
    const int columns = grid.x.cells;
    const int width = picture.width;
    const int height = picture.height;
    picture.texels.resize(static_cast<std::size_t>(width) * height);
    picture.texels.shrink_to_fit();  // a large tank may have come before
    const auto blended = [&](int y, float* out) {
        const float* u = current_.data() + grid.index(grid.x.before, grid.y.before + y);
        const float* p = past_.data() + grid.index(grid.x.before, grid.y.before + y);
        for (int x = 0; x < columns; ++x) out[x] = p[x] + blend * (u[x] - p[x]);
    };
    std::vector<std::pair<int, float>> across(width);
    for (int x = 0; x < width; ++x) across[x] = cell_under(x, width, columns);
    const int tasks = (height + rows_per_task - 1) / rows_per_task;
    std::vector<float> scratch(std::size_t{2} * tasks * columns);
    workers_.run(tasks, [&](int task) {
        float* lower = &scratch[std::size_t{2} * task * columns];
        float* upper = lower + columns;
        for (int y = task * rows_per_task; y < std::min(height, (task + 1) * rows_per_task); ++y) {
            float* out = picture.texels.data() + static_cast<std::size_t>(y) * width;
            if (width == columns && height == grid.y.cells) {
                blended(y, out);
                continue;
            }
            const auto [row, up] = cell_under(y, height, grid.y.cells);
            blended(row, lower);
            blended(row + 1, upper);
            for (int x = 0; x < columns; ++x) lower[x] += up * (upper[x] - lower[x]);
            for (int x = 0; x < width; ++x) {
                const auto [column, right] = across[x];
                out[x] = lower[column] + right * (lower[column + 1] - lower[column]);
            }
        }
    });
}

SolverFactory cpu_solver_factory(int threads) {
    return [threads](const std::shared_ptr<const Problem>& problem) {
        return std::make_unique<CpuSolver>(problem, threads);
    };
}

}  // namespace wavetank
