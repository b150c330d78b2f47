#pragma once

#include <optional>
#include <vector>

#include "gui/panels/measuring/chart.hpp"
#include "measure/probe_log.hpp"

// The plots of a line or a ring of probes, which is given by its number in the scene.
namespace wavetank {

/// Its traces up to `now`, side by side. `zoom` is the times wanted, relative to the chart's origin.
Chart gather_chart(const Scene& scene, const ProbeLog& log, std::size_t array, double now, std::optional<Range> zoom);

/// The greatest size that the wave has had at each point between two times. One below `faint` is not read out.
Findings array_findings(const Scene& scene, const ProbeLog& log, std::size_t array, Range times, double faint);

/// All the readings that have been kept.
std::vector<Column> array_table(const Scene& scene, const ProbeLog& log, std::size_t array);

}  // namespace wavetank
