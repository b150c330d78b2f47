#pragma once

#include <complex>
#include <functional>
#include <memory>
#include <span>
#include <vector>

// All that needs Eigen or Spectra. Include nothing of the scene here: algebra.cpp is slow to compile.
namespace wavetank {

struct MatrixEntry {
    int row;
    int column;
    double value;
};

struct Eigenpair {
    double value;
    std::vector<double> vector;  ///< of length 1
};

/// Finds the eigenvalues of a sparse symmetric matrix that lie nearest to `shift`, by shift-and-invert Lanczos.
class Eigensolver {
public:
    /// `lower` is the lower triangle, in which entries at one place add up. `poll` is called often, and may throw.
    Eigensolver(int size, std::span<const MatrixEntry> lower, double shift, std::function<void()> poll);
    Eigensolver(const Eigensolver&) = delete;
    Eigensolver& operator=(const Eigensolver&) = delete;
    ~Eigensolver();

    /// Adds at least that many to pairs(), or all that are left. Lanczos can pass over one of two equal eigenvalues,
    /// which count_below() reveals and another call then finds.
    void find_more(int count);
    [[nodiscard]] const std::vector<Eigenpair>& pairs() const { return pairs_; }
    /// How many eigenvalues the matrix has below `bound`, by Sylvester's law of inertia.
    [[nodiscard]] int count_below(double bound);

private:
    struct Factors;

    void find_all();

    std::unique_ptr<Factors> factors_;
    double shift_;
    std::function<void()> poll_;
    std::vector<Eigenpair> pairs_;
};

/// Readings of several channels at one moment, and at the next of a series of evenly spaced ones.
struct ReadingPair {
    std::span<const double> before;
    std::span<const double> after;
};

/// A pattern in the readings that is multiplied by `ratio` from each moment to the next.
struct FittedPole {
    std::complex<double> ratio;
    double residual;                            ///< by how much the pattern, of length 1, fails to do that
    double strength;                            ///< its length in all the readings together
    std::vector<std::complex<double>> weights;  ///< the pattern is the sum of each `before` times its weight
};

/// The matrix pencil method: one of each pair of complex poles. Whatever is weaker than `noise` is left out.
std::vector<FittedPole> fit_poles(std::span<const ReadingPair> readings, double noise);

}  // namespace wavetank
