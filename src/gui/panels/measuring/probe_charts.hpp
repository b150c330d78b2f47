#pragma once

#include <optional>
#include <span>

#include "gui/panels/measuring/chart.hpp"
#include "measure/probe_log.hpp"

namespace wavetank {

/// A probe that is plotted: its number in the scene, and its colour.
struct PlottedProbe {
    std::size_t number;
    std::size_t color;
};

/// Whether the waves come as separate pulses, since no source sends without a break.
bool is_pulsed(const Scene& scene);

/// The seconds of a trace that are enough to tell the scene's frequencies apart, and few enough to follow edits.
/// For pulses it is one repeat. Infinite where the tank only rings on by itself.
double natural_span(const Scene& scene);

/// The axes of a trace that ends `now`, without any curve.
Chart time_chart(const Scene& scene, const ProbeLog& log, double now);

/// The traces up to `now`. `zoom` is the times wanted, relative to that.
Chart trace_chart(const Scene& scene, const ProbeLog& log, std::span<const PlottedProbe> probes, double now,
                  std::optional<Range> zoom);

/// The spectra of the traces between two times. Waves below the amplitude `faint` are not read out.
Findings spectrum_findings(const Scene& scene, const ProbeLog& log, std::span<const PlottedProbe> probes, Range times,
                           double faint);

}  // namespace wavetank
