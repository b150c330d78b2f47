#include "sim/sources/sampled_signal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/vec2.hpp"
#include "io/npy.hpp"
#include "io/sound.hpp"
#include "scene/schema/schema.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr int entries_per_grain = 1024;

/// One side of a sinc under a Blackman-Harris window.
std::vector<double> low_pass_table() {
    std::vector<double> table(SampledSignal::reach * entries_per_grain + 2);
    table[0] = 1;
    for (int n = 1; n < SampledSignal::reach * entries_per_grain; ++n) {
        const double x = pi * n / entries_per_grain;
        const double turn = x / SampledSignal::reach;
        const double window =
            0.35875 + 0.48829 * std::cos(turn) + 0.14128 * std::cos(2 * turn) + 0.01168 * std::cos(3 * turn);
        table[n] = window * std::sin(x) / x;
    }
    return table;
}

/// Joins uneven samples by straight lines, and samples those finely and evenly.
Samples evened(const Samples& uneven) {
    constexpr std::size_t most_values = 1U << 24U;
    const std::vector<double>& times = uneven.times;
    const std::size_t gaps = std::max(times.size(), std::min(8 * (times.size() - 1), most_values));
    Samples even{.rate = static_cast<double>(gaps) / times.back(), .warning = uneven.warning};
    std::size_t next = 1;
    for (std::size_t n = 0; n <= gaps; ++n) {
        const double time = static_cast<double>(n) / even.rate;
        while (next + 1 < times.size() && times[next] < time) ++next;
        const auto share = static_cast<float>((time - times[next - 1]) / (times[next] - times[next - 1]));
        even.values.push_back(std::lerp(uneven.values[next - 1], uneven.values[next], share));
    }
    return even;
}

Samples samples_of_array(const Array2D& array, const Source& source) {
    const auto refuse = [&](std::string_view cause) {
        throw InputError(fmt::format("{}: {}", source.file.string(), cause));
    };
    if (array.rows > 1 && array.columns > 1) refuse("a signal is one row of values");
    if (source.sample_rate == 0) refuse("an array has no times, so give the source a sample_rate");
    if (std::ranges::any_of(array.values, [](float value) { return std::isnan(value); }))
        refuse("a signal must not hold NaN (not a number)");
    return {.values = array.values};
}

Samples playable_samples(const Folder& folder, const Source& source) {
    const auto array = folder.array(source.file);
    const std::filesystem::path file = array ? source.file : folder / source.file;
    Samples samples = array ? samples_of_array(*array, source)
                            : read_signal(file, {source.column, source.time_column, source.time_unit, source.skip_lines,
                                                 source.sample_rate == 0});
    if (samples.times.size() > 1) samples = evened(samples);
    const auto loud =
        std::ranges::find_if(samples.values, [](float value) { return std::abs(value) > any_amplitude.high; });
    if (loud != samples.values.end()) {
        throw InputError(fmt::format("{} holds {:g}, but a signal must be from {:g} to {:g}", file.string(), *loud,
                                     any_amplitude.low, any_amplitude.high));
    }
    return samples;
}

/// Tells apart the ways in which sources read one file.
std::string reading_of(const Source& source) {
    return fmt::format("signal {} {} {} {}\n{}", source.sample_rate == 0, source.time_unit, source.skip_lines,
                       source.column, source.time_column);
}

std::shared_ptr<const Samples> held_samples(const Source& source, const Folder& folder) {
    return folder.hold(source.file, reading_of(source), [&] { return playable_samples(folder, source); });
}

}  // namespace

SampledSignal::SampledSignal(const Source& source, const Folder& folder) {
    const auto samples = held_samples(source, folder);
    rate_ = source.sample_rate == 0 ? samples->rate : source.sample_rate;
    values_ = {samples, &samples->values};
}

SoundBand SampledSignal::band(const Source& source, const Folder& folder) {
    const SampledSignal signal(source, folder);
    const auto band =
        folder.hold(source.file, "band of " + reading_of(source), [&] { return band_of(*signal.values_); });
    return {band->low * signal.rate_, band->high * signal.rate_};
}

std::string SampledSignal::warning(const Source& source, const Folder& folder) {
    return held_samples(source, folder)->warning;
}

double SampledSignal::at(double time, double grain) const {
    static const std::vector<double> table = low_pass_table();
    const std::vector<float>& values = *values_;
    const double middle = time * rate_;
    const double width = grain * rate_;
    const auto index = [&](double place) {
        return static_cast<std::size_t>(std::clamp(std::ceil(place), 0.0, static_cast<double>(values.size())));
    };
    const std::size_t end = index(middle + reach * width);
    double sum = 0;
    for (std::size_t n = index(middle - reach * width); n < end; ++n) {
        const double place =
            std::min<double>(std::abs(static_cast<double>(n) - middle) / width, reach) * entries_per_grain;
        const auto entry = static_cast<std::size_t>(place);
        sum += values[n] * (table[entry] + (place - static_cast<double>(entry)) * (table[entry + 1] - table[entry]));
    }
    return sum / width;
}

}  // namespace wavetank
