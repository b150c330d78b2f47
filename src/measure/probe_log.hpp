#pragma once

#include <span>
#include <vector>

#include "scene/instruments.hpp"

namespace wavetank {

/// The recent past of every probe, in bounded memory.
class ProbeLog {
public:
    static constexpr std::size_t most_rows = 1U << 16U;
    static constexpr std::size_t most_values = 1U << 23U;

    /// Some rows, by number.
    struct Rows {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    /// Has a trace for each point of these from now on. A probe keeps its past if it keeps its name or its place, and
    /// has as many points.
    void follow(std::span<const Probe> probes);
    /// A value for each point. Only one call in `stride` makes a row. A time that it has passed is being
    /// replayed, and only refreshes its row.
    void add(double time, std::span<const float> values, int stride = 1);

    /// Hides the rows from that time on, which are still to be replayed.
    void hide_from(double time) { hidden_from_ = time; }
    void forget_from(double time);

    [[nodiscard]] Rows all() const { return {0, rows_before(hidden_from_)}; }
    /// With one more at each end, so that a curve reaches the edges of its plot.
    [[nodiscard]] Rows between(double from, double to) const;
    [[nodiscard]] std::span<const double> times(Rows rows) const {
        return std::span(times_).subspan(rows.first, rows.count);
    }
    /// NaN from before the probe was there.
    [[nodiscard]] std::span<const float> values(std::size_t probe, Rows rows, std::size_t point = 0) const {
        return std::span(traces_.at(first_traces_.at(probe) + point)).subspan(rows.first, rows.count);
    }

private:
    [[nodiscard]] std::size_t rows_before(double time) const;
    void trim(std::size_t points);

    double hidden_from_ = infinity;
    int skipped_ = 0;
    std::vector<double> times_;
    std::vector<Probe> probes_;
    std::vector<std::size_t> first_traces_;  ///< of each probe
    std::vector<std::vector<float>> traces_;
};

}  // namespace wavetank
