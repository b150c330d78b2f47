#include "sim/recorders.hpp"

#include <algorithm>

#include "sim/grid/shore.hpp"

namespace wavetank {

void ProbeRecorder::attach(Solver& solver, const Problem& problem, std::span<const Probe> probes) {
    const Grid& grid = problem.grid;
    corners_.clear();
    cells_.clear();
    slots_.clear();
    for (const Probe& probe : probes) {
        for (const Corner& corner : wet_corners(problem, probe.position)) {
            corners_.push_back(corner);
            cells_.push_back(grid.index(corner.i, corner.j));
        }
    }
    std::ranges::sort(cells_);
    cells_.erase(std::ranges::unique(cells_).begin(), cells_.end());
    for (const Corner& corner : corners_) {
        slots_.push_back(std::ranges::lower_bound(cells_, grid.index(corner.i, corner.j)) - cells_.begin());
    }
    row_.resize(probes.size());
    solver.watch(cells_);
}

void ProbeRecorder::send(double time, std::span<const float> samples) {
    for (std::size_t probe = 0; probe < row_.size(); ++probe) {
        double sum = 0;
        for (std::size_t n = 4 * probe; n < 4 * probe + 4; ++n) sum += corners_[n].weight * samples[slots_[n]];
        row_[probe] = static_cast<float>(sum);
    }
    sink_(time, row_);
}

void ProbeRecorder::collect(Solver& solver, bool wait) {
    const std::vector<float> samples = solver.take_samples(wait);
    const std::size_t rows = cells_.empty() ? times_.size() : samples.size() / cells_.size();
    for (std::size_t row = 0; row < rows; ++row)
        send(times_[row], std::span(samples).subspan(row * cells_.size(), cells_.size()));
    times_.erase(times_.begin(), times_.begin() + static_cast<std::ptrdiff_t>(rows));
}

void ProbeRecorder::close(Solver& solver, double time) {
    collect(solver, true);
    std::vector<float> samples(cells_.size());
    for (std::size_t n = 0; n < corners_.size(); ++n) {
        const Corner& corner = corners_[n];
        samples[slots_[n]] = solver.read(Plane::current, {corner.i, corner.j, corner.i + 1, corner.j + 1}).values[0];
    }
    send(time, samples);
    solver.watch({});
}

IntensityRecorder::IntensityRecorder(Solver& solver, Rect tank) : tank_(tank) {
    solver.gather_squares();
}

void IntensityRecorder::note_steps(Solver& solver, int steps) {
    steps_ += steps;
    summed_ += steps;
    if (room() <= 0) collect(solver);
}

void IntensityRecorder::collect(Solver& solver) {
    sums_.resize(tank_.area());
    for (const Rect band : tank_.bands()) {
        const Patch squares = solver.read(Plane::squares, band);
        for_each_cell(band, [&](int i, int j) { sums_[offset(i, j)] += squares.at(i, j); });
    }
    solver.gather_squares();
    summed_ = 0;
}

Patch IntensityRecorder::mean(Solver& solver, Rect rect) const {
    Patch result = solver.read(Plane::squares, rect);
    const Patch u = solver.read(Plane::current, rect);
    for_each_cell(rect, [&](int i, int j) {
        const double now = u.at(i, j);
        const double sum = (sums_.empty() ? 0 : sums_[offset(i, j)]) + result.at(i, j) + now * now;
        result.at(i, j) = static_cast<float>(sum / static_cast<double>(steps_ + 1));
    });
    return result;
}

}  // namespace wavetank
