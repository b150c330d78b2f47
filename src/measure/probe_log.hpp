#pragma once

#include <span>
#include <string>
#include <vector>

#include "scene/instruments.hpp"

namespace wavetank {

/// The recent past of every probe, in bounded memory.
class ProbeLog {
public:
    static constexpr std::size_t most_rows = 1U << 16U;
    static constexpr std::size_t most_values = 1U << 22U;

    /// Some rows, by number.
    struct Rows {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    /// Has a trace for each of these from now on. A probe keeps its past if it keeps its name or its place.
    void follow(std::span<const Probe> probes);
    /// A value for each probe. Only one call in `stride` makes a row. A time that it has passed is being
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
    [[nodiscard]] std::span<const float> values(std::size_t probe, Rows rows) const {
        return std::span(traces_.at(probe).values).subspan(rows.first, rows.count);
    }

private:
    struct Trace {
        std::string name;
        Vec2 position;
        std::vector<float> values;
    };

    [[nodiscard]] std::size_t rows_before(double time) const;
    void trim(std::size_t probes);

    double hidden_from_ = infinity;
    int skipped_ = 0;
    std::vector<double> times_;
    std::vector<Trace> traces_;
};

}  // namespace wavetank
