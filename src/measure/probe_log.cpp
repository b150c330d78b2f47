#include "measure/probe_log.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wavetank {

void ProbeLog::follow(std::span<const Probe> probes) {
    if (std::ranges::equal(probes, probes_)) return;
    if (probes.empty()) times_.clear();
    std::size_t points = 0;
    for (const Probe& probe : probes) points += probe.point_count();
    trim(points);
    const bool all_named = std::ranges::equal(probes, probes_, {}, &Probe::name, &Probe::name);
    std::vector<std::size_t> first_traces;
    std::vector<std::vector<float>> traces;
    for (const Probe& probe : probes) {
        auto old = std::ranges::find(probes_, probe.name, &Probe::name);
        if (old == probes_.end()) old = std::ranges::find(probes_, probe_points(probe), probe_points);
        const bool kept = old != probes_.end() && old->point_count() == probe.point_count();
        first_traces.push_back(traces.size());
        traces.resize(traces.size() + probe.point_count());
        if (!kept) continue;
        const auto from = traces_.begin() + static_cast<std::ptrdiff_t>(first_traces_[old - probes_.begin()]);
        const auto count = static_cast<std::ptrdiff_t>(probe.point_count());
        // An array that is dragged comes here in every frame, so its past is moved unless another may share it.
        if (all_named) {
            std::move(from, from + count, traces.end() - count);
        } else {
            std::copy(from, from + count, traces.end() - count);
        }
    }
    for (std::vector<float>& trace : traces) trace.resize(times_.size(), NAN);
    probes_.assign(probes.begin(), probes.end());
    first_traces_ = std::move(first_traces);
    traces_ = std::move(traces);
}

void ProbeLog::trim(std::size_t points) {
    const std::size_t room = std::min(most_rows, most_values / std::max<std::size_t>(points, 1));
    if (times_.size() < room) return;
    // A good part goes at once, so that the rest is seldom moved.
    const auto gone = static_cast<std::ptrdiff_t>(times_.size() - room * 7 / 8);
    times_.erase(times_.begin(), times_.begin() + gone);
    for (std::vector<float>& trace : traces_) trace.erase(trace.begin(), trace.begin() + gone);
}

void ProbeLog::add(double time, std::span<const float> values, int stride) {
    if (!times_.empty() && time <= times_.back()) {
        const std::size_t row = rows_before(time);
        for (std::size_t n = 0; n < traces_.size() && times_[row] == time; ++n) traces_[n][row] = values[n];
        return;
    }
    if (traces_.empty() || (!times_.empty() && ++skipped_ < stride)) return;
    skipped_ = 0;
    trim(traces_.size());
    times_.push_back(time);
    for (std::size_t n = 0; n < traces_.size(); ++n) traces_[n].push_back(values[n]);
}

std::size_t ProbeLog::rows_before(double time) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(times_, time) - times_.begin());
}

void ProbeLog::forget_from(double time) {
    times_.resize(rows_before(time));
    for (std::vector<float>& trace : traces_) trace.resize(times_.size());
}

ProbeLog::Rows ProbeLog::between(double from, double to) const {
    const std::span<const double> shown = times(all());
    const std::ptrdiff_t first = std::max<std::ptrdiff_t>(std::ranges::lower_bound(shown, from) - shown.begin() - 1, 0);
    const std::ptrdiff_t end = std::min(std::ranges::upper_bound(shown, to) - shown.begin() + 1, std::ssize(shown));
    return {static_cast<std::size_t>(first), static_cast<std::size_t>(std::max(end, first) - first)};
}

}  // namespace wavetank
