#include "sim/recorders.hpp"

#include <algorithm>
#include <utility>

#include "sim/grid/shore.hpp"

namespace wavetank {

void ProbeRecorder::attach(Solver& solver, const Problem& problem, std::span<const Probe> probes) {
    const Grid& grid = problem.grid;
    corners_.clear();
    cells_.clear();
    slots_.clear();
    const bool was_active = std::exchange(active_, sink_ != nullptr || std::ranges::any_of(probes, &Probe::is_array));
    for (const Probe& probe : active_ ? probes : std::span<const Probe>()) {
        for (const Vec2 point : probe_points(probe)) {
            for (const Corner& corner : wet_corners(problem, point)) {
                corners_.push_back(corner);
                cells_.push_back(grid.index(corner.i, corner.j));
            }
        }
    }
    std::ranges::sort(cells_);
    cells_.erase(std::ranges::unique(cells_).begin(), cells_.end());
    for (const Corner& corner : corners_) {
        slots_.push_back(std::ranges::lower_bound(cells_, grid.index(corner.i, corner.j)) - cells_.begin());
    }
    row_.resize(corners_.size() / 4);
    if (active_ || was_active) solver.watch(cells_);
}

void ProbeRecorder::weigh(std::span<const float> samples) {
    for (std::size_t probe = 0; probe < row_.size(); ++probe) {
        double sum = 0;
        for (std::size_t n = 4 * probe; n < 4 * probe + 4; ++n) sum += corners_[n].weight * samples[slots_[n]];
        row_[probe] = static_cast<float>(sum);
    }
}

void ProbeRecorder::collect(Solver& solver, bool wait, Reversal& tapes) {
    if (!active_) return;
    const std::vector<float> samples = solver.take_samples(wait);
    const std::size_t rows = cells_.empty() ? times_.size() : samples.size() / cells_.size();
    for (std::size_t row = 0; row < rows; ++row) {
        weigh(std::span(samples).subspan(row * cells_.size(), cells_.size()));
        tapes.hear(times_[row].fine_time, row_);
        if (sink_) sink_(times_[row].time, row_);
    }
    times_.erase(times_.begin(), times_.begin() + static_cast<std::ptrdiff_t>(rows));
}

void ProbeRecorder::close(Solver& solver, double time) {
    if (!sink_) return;
    std::vector<float> samples(cells_.size());
    for (std::size_t n = 0; n < corners_.size(); ++n) {
        const Corner& corner = corners_[n];
        samples[slots_[n]] = solver.read(Plane::current, {corner.i, corner.j, corner.i + 1, corner.j + 1}).values[0];
    }
    weigh(samples);
    std::exchange(sink_, nullptr)(time, row_);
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
