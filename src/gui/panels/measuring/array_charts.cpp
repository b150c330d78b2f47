#include "gui/panels/measuring/array_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "color/palette.hpp"
#include "gui/panels/measuring/probe_charts.hpp"

namespace wavetank {
namespace {

constexpr std::size_t gather_columns = 800;
constexpr std::size_t most_gather_rows = 512;
/// Few points get several rows each, or the picture would be blurred between them.
constexpr std::size_t least_gather_rows = 128;

/// How the points of an array are placed along an axis, from 0.
struct ArrayAxis {
    explicit ArrayAxis(const Probe& array) {
        if (array.shape != ProbeShape::ring) {
            step = std::max(probe_spacing(array), 1e-30);
            return;
        }
        step = 360.0 / array.count;
        column = "angle";
        title = "Angle round the ring";
        unit = "°";
    }

    double step;
    std::string column = "distance";
    std::string title = "Distance along the line";
    std::string unit = "m";
};

/// What a column of the picture takes from a trace: the mean of some readings, or if it has fewer than two, a blend
/// of the one at `first` and the next. `count` is 0 where there are no readings yet.
struct GatherColumn {
    std::size_t first = 0;
    std::size_t count = 0;
    float blend = 0;

    [[nodiscard]] float of(std::span<const float> trace) const {
        if (count == 0) return NAN;
        if (count == 1) return trace[first] + blend * (trace[first + 1] - trace[first]);
        float sum = 0;
        for (const float value : trace.subspan(first, count)) sum += value;
        return sum / static_cast<float>(count);
    }
};

/// The readings need not be evenly spaced, since an edit may change the time step.
std::vector<GatherColumn> columns_over(std::span<const double> times, Range shown) {
    const auto time_at = [&](double column) { return std::lerp(shown.low, shown.high, column / gather_columns); };
    const auto rows_before = [&](double time) {
        return static_cast<std::size_t>(std::ranges::lower_bound(times, time) - times.begin());
    };
    std::vector<GatherColumn> columns(gather_columns);
    for (std::size_t n = 0; n < columns.size(); ++n) {
        const auto left = static_cast<double>(n);
        const std::size_t first = rows_before(time_at(left));
        const std::size_t end = rows_before(time_at(left + 1));
        const double middle = time_at(left + 0.5);
        const std::size_t next = rows_before(middle);
        if (end - first > 3) {
            columns[n] = {first, end - first};
        } else if (next > 0 && next < times.size()) {
            columns[n] = {next - 1, 1,
                          static_cast<float>((middle - times[next - 1]) / (times[next] - times[next - 1]))};
        }
    }
    return columns;
}

/// The size that only one value in a hundred exceeds, so that the first arrival does not hide the echoes. It is at
/// least a tenth of the greatest, for a picture that is still nearly empty.
double gather_clip(std::span<const float> values) {
    std::vector<float> sizes;
    for (std::size_t n = 0; n < values.size(); n += 7) {
        if (std::isfinite(values[n])) sizes.push_back(std::abs(values[n]));
    }
    if (sizes.empty()) return 0;
    const auto nth = sizes.begin() + std::ssize(sizes) * 99 / 100;
    std::ranges::nth_element(sizes, nth);
    return std::max(*nth, *std::max_element(nth, sizes.end()) / 10);
}

/// The last time at which one of a few points along the array heard a hundredth of the greatest that they have heard.
double last_arrival(const ProbeLog& log, std::size_t array, std::size_t points) {
    const ProbeLog::Rows rows = log.all();
    std::vector<float> sizes(rows.count);
    for (std::size_t point = 0; point < points; point += points / 8 + 1) {
        std::ranges::transform(sizes, log.values(array, rows, point), sizes.begin(),
                               [](float size, float value) { return std::max(size, std::abs(value)); });
    }
    if (sizes.empty()) return 0;
    const float least = std::ranges::max(sizes) / 100;
    std::size_t last = sizes.size() - 1;
    while (sizes[last] < least) --last;
    return log.times(rows)[last];
}

}  // namespace

Chart gather_chart(const Scene& scene, const ProbeLog& log, std::size_t array, double now, std::optional<Range> zoom) {
    Chart chart = time_chart(scene, log, now);
    chart.key = "gather";
    chart.palette = palette_of(scene);
    const std::size_t points = scene.probes[array].point_count();
    if (natural_span(scene) == infinity) {
        // A single shot stays in place, instead of being squeezed by the silence after it.
        const double heard = 1.1 * (last_arrival(log, array, points) - chart.home.low);
        const double span = std::max(heard, WaveKind(scene).crossing_time());
        chart.home.high = std::min(chart.home.high, chart.home.low + span);
        chart.origin = 0;
    }
    const ArrayAxis axis(scene.probes[array]);
    Gather gather{.title = axis.title,
                  .unit = axis.unit,
                  .places = {-axis.step / 2, (static_cast<double>(points) - 0.5) * axis.step},
                  .times = zoom ? Range{chart.origin + zoom->low, chart.origin + zoom->high} : chart.home,
                  .rows = std::min(points * ((least_gather_rows - 1) / points + 1), most_gather_rows),
                  .columns = gather_columns};
    const ProbeLog::Rows rows = log.between(gather.times.low, gather.times.high);
    const std::vector<GatherColumn> columns = columns_over(log.times(rows), gather.times);
    gather.values.reserve(gather.rows * gather.columns);
    for (std::size_t row = 0; row < gather.rows; ++row) {
        const std::span<const float> trace = log.values(array, rows, (2 * row + 1) * points / (2 * gather.rows));
        for (const GatherColumn& column : columns) gather.values.push_back(column.of(trace));
    }
    chart.least_top = gather_clip(gather.values);
    chart.gather = std::make_shared<const Gather>(std::move(gather));
    return chart;
}

Findings array_findings(const Scene& scene, const ProbeLog& log, std::size_t array, Range times, double faint) {
    const Probe& probe = scene.probes[array];
    const ArrayAxis axis(probe);
    Findings findings{.chart = {.key = "peak",
                                .title = "Peak",
                                .y_title = "Peak",
                                .unit = std::string(quantity_of(scene.tank.wave).unit),
                                .x_column = axis.column,
                                .x_title = axis.title,
                                .x_unit = axis.unit,
                                .curves = {{"peak", {}}},
                                .least_top = faint},
                      .captions = {{.name = fmt::format("{} points", probe.point_count())}}};
    Chart& chart = findings.chart;
    std::vector<double>& peaks = chart.curves.front().values;
    const ProbeLog::Rows rows = log.between(times.low, times.high);
    for (std::size_t point = 0; point < probe.point_count(); ++point) {
        float peak = 0;
        for (const float value : log.values(array, rows, point)) peak = std::max(peak, std::abs(value));
        chart.x.push_back(static_cast<double>(point) * axis.step);
        peaks.push_back(peak);
    }
    chart.home = chart.limits = {0, probe.shape == ProbeShape::ring ? 360 : std::max(chart.x.back(), axis.step)};
    const auto top = std::ranges::max_element(peaks);
    if (*top <= faint) {
        chart.note = "No wave here yet";
        return findings;
    }
    const double place = chart.x[static_cast<std::size_t>(top - peaks.begin())];
    chart.dots = {{place, *top}};
    findings.captions.front().reading = fmt::format("highest peak of {} at {}", format_reading(*top, *top, chart.unit),
                                                    format_reading(place, chart.home.high, axis.unit));
    return findings;
}

std::vector<Column> array_table(const Scene& scene, const ProbeLog& log, std::size_t array) {
    const std::span<const double> times = log.times(log.all());
    std::vector<Column> table{{.name = "time", .values = {times.begin(), times.end()}}};
    for (const Probe& point : as_point_probes(std::span(scene.probes).subspan(array, 1))) {
        const std::span<const float> values = log.values(array, log.all(), table.size() - 1);
        table.push_back({.name = point.name, .values = {values.begin(), values.end()}});
    }
    return table;
}

}  // namespace wavetank
