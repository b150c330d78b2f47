#include "measure/probe_log.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wavetank {

void ProbeLog::follow(std::span<const Probe> probes) {
    const auto same = [](const Probe& probe, const Trace& trace) {
        return probe.name == trace.name && probe.position == trace.position;
    };
    if (std::ranges::equal(probes, traces_, same)) return;
    if (probes.empty()) times_.clear();
    trim(probes.size());
    std::vector<Trace> before = std::exchange(traces_, {});
    for (const Probe& probe : probes) {
        auto old = std::ranges::find(before, probe.name, &Trace::name);
        if (old == before.end()) old = std::ranges::find(before, probe.position, &Trace::position);
        traces_.push_back({probe.name, probe.position, old != before.end() ? old->values : std::vector<float>()});
        traces_.back().values.resize(times_.size(), NAN);
    }
}

void ProbeLog::trim(std::size_t probes) {
    const std::size_t room = std::min(most_rows, most_values / std::max<std::size_t>(probes, 1));
    if (times_.size() < room) return;
    // A good part goes at once, so that the rest is seldom moved.
    const auto gone = static_cast<std::ptrdiff_t>(times_.size() - room * 7 / 8);
    times_.erase(times_.begin(), times_.begin() + gone);
    for (Trace& trace : traces_) trace.values.erase(trace.values.begin(), trace.values.begin() + gone);
}

void ProbeLog::add(double time, std::span<const float> values, int stride) {
    if (!times_.empty() && time <= times_.back()) {
        const std::size_t row = rows_before(time);
        for (std::size_t n = 0; n < traces_.size() && times_[row] == time; ++n) traces_[n].values[row] = values[n];
        return;
    }
    if (traces_.empty() || (!times_.empty() && ++skipped_ < stride)) return;
    skipped_ = 0;
    trim(traces_.size());
    times_.push_back(time);
    for (std::size_t n = 0; n < traces_.size(); ++n) traces_[n].values.push_back(values[n]);
}

std::size_t ProbeLog::rows_before(double time) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(times_, time) - times_.begin());
}

void ProbeLog::forget_from(double time) {
    times_.resize(rows_before(time));
    for (Trace& trace : traces_) trace.values.resize(times_.size());
}

ProbeLog::Rows ProbeLog::between(double from, double to) const {
    const std::span<const double> shown = times(all());
    const std::ptrdiff_t first = std::max<std::ptrdiff_t>(std::ranges::lower_bound(shown, from) - shown.begin() - 1, 0);
    const std::ptrdiff_t end = std::min(std::ranges::upper_bound(shown, to) - shown.begin() + 1, std::ssize(shown));
    return {static_cast<std::size_t>(first), static_cast<std::size_t>(std::max(end, first) - first)};
}

}  // namespace wavetank
