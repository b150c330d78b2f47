#include "modes/algebra.hpp"

#include <Spectra/SymEigsSolver.h>

#include <Eigen/Eigenvalues>
#include <Eigen/SparseCholesky>
#include <algorithm>
#include <utility>

#include "wavetank/error.hpp"

namespace wavetank {
namespace {

using Dense = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;
using Sparse = Eigen::SparseMatrix<double>;
using Cholesky = Eigen::SimplicialLDLT<Sparse>;

/// Up to here, finding all the eigenvalues is as quick as finding a few.
constexpr int largest_small_matrix = 200;

Eigen::Map<const Vector> as_vector(std::span<const double> values) {
    return {values.data(), std::ssize(values)};
}

std::vector<double> column_of(const Dense& matrix, Eigen::Index column) {
    return {&matrix(0, column), &matrix(0, column) + matrix.rows()};
}

/// Each kind of product is compiled apart, so there is only this one.
Dense product(const Dense& left, const Dense& right) {
    return left * right;
}

/// The inverse of the shifted matrix, with the eigenvectors that are known taken out.
struct DeflatedInverse {
    using Scalar = double;

    const Cholesky* factors;
    const std::vector<Eigenpair>* known;
    const std::function<void()>* poll;

    [[nodiscard]] Eigen::Index rows() const { return factors->rows(); }
    [[nodiscard]] Eigen::Index cols() const { return factors->rows(); }

    void deflate(Vector& vector) const {
        for (const Eigenpair& pair : *known) vector -= as_vector(pair.vector).dot(vector) * as_vector(pair.vector);
    }

    void perform_op(const double* in, double* out) const {
        (*poll)();
        Vector vector = Eigen::Map<const Vector>(in, rows());
        deflate(vector);
        Vector result = factors->solve(vector);
        deflate(result);
        std::copy_n(result.data(), rows(), out);
    }
};

}  // namespace

struct Eigensolver::Factors {
    Sparse lower;
    Cholesky cholesky;

    void factorize(double shift) {
        cholesky.setShift(-shift);
        cholesky.factorize(lower);
        if (cholesky.info() != Eigen::Success) throw Error("the search for modes met a singular matrix");
    }
};

Eigensolver::Eigensolver(int size, std::span<const MatrixEntry> lower, double shift, std::function<void()> poll)
    : factors_(std::make_unique<Factors>()), shift_(shift), poll_(std::move(poll)) {
    std::vector<Eigen::Triplet<double>> triplets;
    triplets.reserve(lower.size());
    for (const MatrixEntry& entry : lower) triplets.emplace_back(entry.row, entry.column, entry.value);
    factors_->lower.resize(size, size);
    factors_->lower.setFromTriplets(triplets.begin(), triplets.end());
    factors_->cholesky.analyzePattern(factors_->lower);
}

Eigensolver::~Eigensolver() = default;

void Eigensolver::find_all() {
    const Eigen::SelfAdjointEigenSolver<Dense> solver(Dense(factors_->lower));
    pairs_.clear();
    for (Eigen::Index n = 0; n < solver.eigenvalues().size(); ++n)
        pairs_.push_back({solver.eigenvalues()[n], column_of(solver.eigenvectors(), n)});
}

void Eigensolver::find_more(int count) {
    poll_();
    const Eigen::Index size = factors_->lower.rows();
    if (size <= largest_small_matrix || 4 * (std::ssize(pairs_) + count) > size) return find_all();
    factors_->factorize(shift_);
    DeflatedInverse inverse{&factors_->cholesky, &pairs_, &poll_};
    Spectra::SymEigsSolver<DeflatedInverse> solver(inverse, count, std::max(2 * count, count + 16));
    // A start that was used before holds nothing of what it has missed.
    const Vector start = Spectra::SimpleRandom<double>(pairs_.size() + 1).random_vec(size);
    solver.init(start.data());
    solver.compute(Spectra::SortRule::LargestMagn, 300, 1e-9);
    if (solver.info() != Spectra::CompInfo::Successful) throw Error("the search for modes did not converge");
    const Vector values = solver.eigenvalues();
    const Dense vectors = solver.eigenvectors();
    for (Eigen::Index n = 0; n < values.size(); ++n) pairs_.push_back({shift_ + 1 / values[n], column_of(vectors, n)});
}

int Eigensolver::count_below(double bound) {
    poll_();
    factors_->factorize(bound);
    return static_cast<int>((factors_->cholesky.vectorD().array() < 0).count());
}

std::vector<FittedPole> fit_poles(std::span<const ReadingPair> readings, double noise) {
    if (readings.empty()) return {};
    const Eigen::Index count = std::ssize(readings);
    Dense before(std::ssize(readings[0].before), count);
    Dense after(before.rows(), count);
    for (Eigen::Index n = 0; n < count; ++n) {
        before.col(n) = as_vector(readings[n].before);
        after.col(n) = as_vector(readings[n].after);
    }
    // The singular values of `before`, squared and rising. Doubles can afford that, as the readings were floats.
    const Eigen::SelfAdjointEigenSolver<Dense> gram(product(before.transpose(), before));
    const Eigen::Index rank = (gram.eigenvalues().array() > noise * noise).count();
    if (rank < 2) return {};
    Dense mix = gram.eigenvectors().rightCols(rank);
    for (Eigen::Index n = 0; n < rank; ++n) mix.col(n) /= std::sqrt(gram.eigenvalues()[count - rank + n]);
    const Dense basis = product(before, mix);
    const Dense moved = product(after, mix);
    const Dense step = product(basis.transpose(), moved);
    const Eigen::EigenSolver<Dense> solver(step);
    if (solver.info() != Eigen::Success) throw Error("the fit of resonances did not converge");

    // A complex eigenvector's two parts are neighbouring columns.
    const Dense& vectors = solver.pseudoEigenvectors();
    const Dense misses = product(moved - product(basis, step), vectors);
    const Dense weights = product(mix, vectors);
    std::vector<FittedPole> poles;
    for (Eigen::Index n = 0; n + 1 < rank; ++n) {
        if (solver.eigenvalues()[n].imag() <= 0) continue;
        const auto length = [n](const Dense& parts) {
            return std::hypot(parts.col(n).norm(), parts.col(n + 1).norm());
        };
        const double size = length(vectors);
        FittedPole& pole =
            poles.emplace_back(FittedPole{solver.eigenvalues()[n], length(misses) / size, size / length(weights)});
        for (Eigen::Index m = 0; m < count; ++m)
            pole.weights.emplace_back(weights(m, n) / size, weights(m, n + 1) / size);
    }
    return poles;
}

}  // namespace wavetank
