#pragma once

#include <span>
#include <vector>

#include "solvers/cpu/kernels.hpp"

namespace wavetank {

/// A Problem's tiles as the kernels take them. They point into the Problem and the PML's state.
class Spans {
public:
    Spans() = default;
    Spans(const Problem& problem, PmlMemory& pml);
    Spans(const Spans&) = delete;
    Spans& operator=(const Spans&) = delete;
    Spans(Spans&&) = default;
    Spans& operator=(Spans&&) = default;
    ~Spans() = default;

    /// For each row of tiles. Tiles that are all wall have none.
    [[nodiscard]] std::span<const std::vector<Span>> rows() const { return rows_; }

private:
    std::vector<Recurrences> stretches_;
    std::vector<std::vector<Span>> rows_;
};

}  // namespace wavetank
