#include "modes/mode_check.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "response/refinement.hpp"

namespace wavetank {
namespace {

/// A shape on some of the cells of the coarse grid, with a length of 1. Its own `tank` is `factor` times as fine.
std::vector<double> likeness_of(const Mode& mode, Rect tank, int factor) {
    constexpr double most_samples = 30'000;
    const double coarse_cells = static_cast<double>(tank.area()) / (factor * factor);
    const int stride = factor * static_cast<int>(std::ceil(std::sqrt(coarse_cells / most_samples)));
    std::vector<double> samples;
    for_each_cell({0, 0, tank.width() / stride, tank.height() / stride}, [&](int x, int y) {
        const int left = tank.x0 + x * stride;
        const int bottom = tank.y0 + y * stride;
        double sum = 0;
        for_each_cell(Rect{left, bottom, left + factor, bottom + factor}.clipped(mode.shape.rect),
                      [&](int i, int j) { sum += mode.shape.at(i, j); });
        samples.push_back(sum);
    });
    const double length = std::sqrt(std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0));
    for (double& sample : samples) sample /= std::max(length, 1e-300);
    return samples;
}

}  // namespace

// Modes are paired by their shapes. Where they crowd, the nearest frequency would be another mode's, and would make the
// change look small.
std::vector<double> changes_on_finer_grid(const Scene& scene, ModeRequest request, const Modes& modes,
                                          const ModeProgress& progress) {
    // Any blend of up to four degenerate modes is at least this like one of them.
    constexpr double least_overlap = 0.5;
    request.count = std::min(request.count + std::max(request.count / 2, 4), most_modes);
    const Modes fine = find_modes(refined(scene), request, progress);
    std::vector<std::vector<double>> shapes;
    shapes.reserve(fine.list.size());
    for (const Mode& mode : fine.list) shapes.push_back(likeness_of(mode, fine.problem->grid.tank(), 2));
    std::vector<double> changes;
    for (const Mode& mode : modes.list) {
        const std::vector<double> shape = likeness_of(mode, modes.problem->grid.tank(), 1);
        double best = least_overlap;
        double change = NAN;
        for (std::size_t n = 0; n < shapes.size(); ++n) {
            const double overlap = std::abs(std::inner_product(shape.begin(), shape.end(), shapes[n].begin(), 0.0));
            if (overlap < best) continue;
            best = overlap;
            change = fine.list[n].frequency / mode.frequency - 1;
        }
        changes.push_back(change);
    }
    return changes;
}

std::optional<double> greatest_found(std::span<const double> changes) {
    double greatest = NAN;
    for (const double change : changes) greatest = std::fmax(greatest, std::abs(change));
    return std::isnan(greatest) ? std::nullopt : std::optional(greatest);
}

}  // namespace wavetank
