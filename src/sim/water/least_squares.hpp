#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <numeric>

namespace wavetank {

/// Solves a small symmetric positive definite system, which needs no pivoting.
template <std::size_t N>
std::array<double, N> solve_definite(std::array<std::array<double, N>, N> matrix, std::array<double, N> right) {
    for (std::size_t pivot = 0; pivot < N; ++pivot) {
        for (std::size_t row = 0; row < N; ++row) {
            if (row == pivot) continue;
            const double factor = matrix[row][pivot] / matrix[pivot][pivot];
            for (std::size_t column = pivot; column < N; ++column)
                matrix[row][column] -= factor * matrix[pivot][column];
            right[row] -= factor * right[pivot];
        }
    }
    for (std::size_t row = 0; row < N; ++row) right[row] /= matrix[row][row];
    return right;
}

/// Levenberg–Marquardt: the point near `at` where the squares of the array `misses(at)` have their least sum.
template <std::size_t N, class Misses>
std::array<double, N> least_squares(std::array<double, N> at, Misses misses) {
    constexpr double nudge = 1e-6;
    const auto product = [](const auto& a, const auto& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    auto best = misses(at);
    double caution = 1e-2;
    for (int round = 0; round < 200 && caution < 1e6; ++round) {
        std::array<decltype(best), N> slopes{};
        for (std::size_t n = 0; n < N; ++n) {
            std::array<double, N> near = at;
            near[n] += nudge;
            std::ranges::transform(misses(near), best, slopes[n].begin(),
                                   [](double a, double b) { return (a - b) / nudge; });
        }
        std::array<std::array<double, N>, N> normal{};
        std::array<double, N> gradient{};
        for (std::size_t row = 0; row < N; ++row) {
            for (std::size_t column = 0; column < N; ++column)
                normal[row][column] = product(slopes[row], slopes[column]);
            normal[row][row] += caution;
            gradient[row] = product(slopes[row], best);
        }
        std::array<double, N> next{};
        std::ranges::transform(at, solve_definite(normal, gradient), next.begin(), std::minus{});
        const auto tried = misses(next);
        const double gain = 1 - product(tried, tried) / product(best, best);
        caution *= gain > 0 ? 0.2 : 5;
        if (!(gain > 0)) continue;
        at = next;
        best = tried;
        if (gain < 1e-7) break;
    }
    return at;
}

}  // namespace wavetank
