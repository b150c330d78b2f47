#include "api/recording.hpp"

#include <algorithm>

#include "scene/schema/setting.hpp"

namespace wavetank {

ProbeChoice ProbeChoice::of(std::span<const Probe> probes, std::string_view name) {
    const std::vector<Probe> points = as_point_probes(probes);
    std::vector<std::string_view> names(points.size());
    std::ranges::transform(points, names.begin(), &Probe::name);
    std::vector<std::pair<std::size_t, const Probe*>> arrays;
    for (std::size_t first = 0; const Probe& probe : probes) {
        if (probe.is_array()) {
            names.emplace_back(probe.name);
            arrays.emplace_back(first, &probe);
        }
        first += probe.point_count();
    }
    const std::size_t place = SettingKey{.table = "probe", .item = std::string(name)}.pick(names, {});
    if (place < points.size()) return {place, {points[place].position}};
    const auto [first, array] = arrays[place - points.size()];
    return {first, probe_points(*array), true};
}

bool ProbeRecording::fits(std::span<const Probe> probes) const {
    return std::ranges::equal(probes, counts_, {}, &Probe::point_count);
}

void ProbeRecording::add(std::span<const Probe> probes, double time, std::span<const float> values) {
    if (!fits(probes)) {
        *this = {};
        for (const Probe& probe : probes) counts_.push_back(probe.point_count());
    }
    rows_.insert(rows_.end(), values.begin(), values.end());
    times_.push_back(time);
}

results::Series ProbeRecording::series(std::span<const Probe> probes, const ProbeChoice& choice) const {
    results::Series series{.width = static_cast<int>(choice.points.size()), .is_array = choice.is_array};
    if (times_.empty() || !fits(probes)) return series;
    series.times = times_;
    series.values.reserve((times_.size() + 1) * choice.points.size());
    const std::size_t columns = rows_.size() / times_.size();
    for (std::size_t row = 0; row < times_.size(); ++row) {
        const auto values = std::span(rows_).subspan(row * columns + choice.first, choice.points.size());
        series.values.insert(series.values.end(), values.begin(), values.end());
    }
    return series;
}

}  // namespace wavetank
