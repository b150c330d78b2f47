#pragma once

#include <deque>
#include <memory>
#include <span>
#include <vector>

namespace wavetank {

/// What the points of a probe array have read, step by step. Copies share all but the last few rows.
class Tape {
public:
    explicit Tape(std::size_t columns) : columns_(columns) {}

    /// Keeps the last `most_rows` or a few more. A time that is not after the last starts the tape afresh.
    void add(double time, std::span<const float> values, std::size_t most_rows);

    [[nodiscard]] std::size_t columns() const { return columns_; }
    [[nodiscard]] std::size_t rows() const { return full_.size() * block_rows + last_.times.size(); }
    [[nodiscard]] double time(std::size_t row) const { return block(row).times[row % block_rows]; }
    [[nodiscard]] float value(std::size_t row, std::size_t column) const {
        return block(row).values[row % block_rows * columns_ + column];
    }
    [[nodiscard]] std::size_t rows_before(double moment) const;

private:
    static constexpr std::size_t block_rows = 128;

    struct Block {
        std::vector<double> times;
        std::vector<float> values;
    };

    [[nodiscard]] const Block& block(std::size_t row) const {
        return row / block_rows < full_.size() ? *full_[row / block_rows] : last_;
    }

    std::size_t columns_;
    std::deque<std::shared_ptr<const Block>> full_;
    Block last_;
};

}  // namespace wavetank
