#include "sim/sources/tape.hpp"

#include <utility>

namespace wavetank {

void Tape::add(double time, std::span<const float> values, std::size_t most_rows) {
    if (rows() > 0 && time <= this->time(rows() - 1)) *this = Tape(columns_);
    last_.times.push_back(time);
    last_.values.insert(last_.values.end(), values.begin(), values.end());
    if (last_.times.size() < block_rows) return;
    full_.push_back(std::make_shared<const Block>(std::exchange(last_, {})));
    while (!full_.empty() && rows() - block_rows >= most_rows) full_.pop_front();
}

std::size_t Tape::rows_before(double moment) const {
    std::size_t low = 0;
    for (std::size_t high = rows(); low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (time(middle) < moment) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

}  // namespace wavetank
