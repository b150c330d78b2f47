#include "measure/running_means.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>

namespace wavetank {
namespace {

constexpr double looks_per_period = 6;
constexpr double longest_look_stride = 32;
/// Enough for any wave that the grid carries well.
constexpr double blind_stride = 4;
/// The time constant of each section, in periods. All but 5 % of a change has then shown after 3.3 periods.
constexpr double pure_memory = 0.7;
/// Beats and bursts have no notch of their own. This leaves 1 % of them.
constexpr double mixed_memory = 1.5;
/// In looks. A smaller share of each would be lost in rounding.
constexpr double longest_memory = 2e4;
/// Far below any wave. Means that decayed into denormal numbers would be very slow.
constexpr float negligible = 1e-35F;

std::uint64_t next_version() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

}  // namespace

/// Two sections of y += share·(x − y). A tone's products ripple at twice its frequency, where one section has the gain
/// `ripple`. Mixing the input and both sections as (G − ripple)(G − ripple*) cancels that, so a steady tone reads
/// exactly.
struct RunningMeans::Filter {
    double share = 0;
    std::complex<double> ripple;

    Filter(const Moment& moment, double interval) {
        const double wanted = (moment.rhythm.pure ? pure_memory : mixed_memory) * moment.rhythm.period;
        const double memory = std::min(wanted, longest_memory * interval);
        share = -std::expm1(-interval / memory);
        const double turn = 4 * pi * moment.frequency * interval;
        const bool resolved = turn < 0.9 * pi && moment.frequency * memory > 0.5;
        if (resolved) ripple = share / (1.0 - (1 - share) * std::polar(1.0, -turn));
    }
};

bool RunningMeans::refer_to(const std::string& source) {
    if (source == reference_) return false;
    reference_ = source;
    in_phase_ = quadrature_ = {};
    version_ = next_version();
    return !source.empty();
}

std::vector<RunningMeans::Channel*> RunningMeans::channels() {
    if (reference_.empty()) return {&squares_};
    return {&squares_, &in_phase_, &quadrature_};
}

void RunningMeans::sample(Simulation& simulation, const Moment& moment) {
    const double highest = moment.rhythm.highest;
    const double wanted = highest > 0 ? 1 / (looks_per_period * highest * moment.dt) : blind_stride * moment.surplus;
    const double stride = std::floor(std::clamp(wanted, 1.0, longest_look_stride * moment.surplus));
    const double interval = moment.time - time_;
    angle_ = moment.carrier != 0.0 ? std::arg(moment.carrier)
                                   : std::remainder(angle_ + 2 * pi * moment.frequency * interval, 2 * pi);
    const Filter coming(moment, stride * moment.dt);
    std::vector<Channel*> running;
    std::vector<Channel*> fresh;
    for (Channel* channel : channels()) {
        if (!channel->mean.empty()) {
            running.push_back(channel);
            continue;
        }
        channel->first = channel->second = channel->mean = std::vector<float>(rect_.area());
        if (moment.rhythm.pure && coming.ripple != 0.0) {
            seed(simulation, moment, coming, *channel);
        } else {
            fresh.push_back(channel);
        }
    }
    add(simulation, coming, fresh);
    if (interval > 0) add(simulation, Filter(moment, interval), running);
    time_ = moment.time;
    next_step_ = moment.step + static_cast<std::int64_t>(stride);
    version_ = next_version();
}

/// Two steps of a pure tone tell its amplitude and phase, so the filter can start as if it had always been running.
void RunningMeans::seed(Simulation& simulation, const Moment& moment, const Filter& filter, Channel& channel) const {
    const std::complex<double> step = std::polar(1.0, 2 * pi * moment.frequency * moment.dt);
    const std::complex<double> carrier = std::polar(1.0, angle_);
    const std::complex<double> part = &channel == &quadrature_ ? std::complex<double>(0, -1) : 1.0;
    const std::complex<double> swing = &channel == &quadrature_ ? part : -1.0;
    for (const Rect band : rect_.bands()) {
        const Patch u = simulation.field(band);
        const Patch p = simulation.past_field(band);
        for (std::size_t n = 0, at = offset(band.x0, band.y0); n < u.values.size(); ++n, ++at) {
            const std::complex<double> wave((u.values[n] * step.real() - p.values[n]) / step.imag(), u.values[n]);
            const bool squares = &channel == &squares_;
            const double mean = squares ? std::norm(wave) / 2 : (part * wave * std::conj(carrier)).real();
            const std::complex<double> ripple = filter.ripple * wave * (squares ? -wave / 2.0 : swing * carrier);
            channel.first[at] = static_cast<float>(mean + ripple.real());
            channel.second[at] = static_cast<float>(mean + (filter.ripple * ripple).real());
            channel.mean[at] = static_cast<float>(mean);
        }
    }
    channel.first_weight = channel.second_weight = 1;
}

void RunningMeans::add(Simulation& simulation, const Filter& filter, std::span<Channel* const> channels) const {
    if (channels.empty()) return;
    for (Channel* channel : channels) {
        channel->first_weight += filter.share * (1 - channel->first_weight);
        channel->second_weight += filter.share * (channel->first_weight - channel->second_weight);
    }
    const auto share = static_cast<float>(filter.share);
    const auto of_input = static_cast<float>(std::norm(filter.ripple));
    const auto of_first = static_cast<float>(-2 * filter.ripple.real());
    for (const Rect band : rect_.bands()) {
        const Patch patch = simulation.field(band);
        const float* u = patch.values.data();
        const std::size_t start = offset(band.x0, band.y0);
        for (Channel* channel : channels) {
            const auto scale =
                static_cast<float>(1 / (of_input + of_first * channel->first_weight + channel->second_weight));
            const float square = channel == &squares_ ? 1 : 0;
            const auto linear =
                (1 - square) * static_cast<float>(2 * (channel == &in_phase_ ? std::sin(angle_) : std::cos(angle_)));
            float* first = &channel->first[start];
            float* second = &channel->second[start];
            float* mean = &channel->mean[start];
            for (std::size_t n = 0, count = band.area(); n < count; ++n) {
                const float input = u[n] * (square * u[n] + linear) + negligible;
                first[n] += share * (input - first[n]);
                second[n] += share * (first[n] - second[n]);
                mean[n] = scale * (of_input * input + of_first * first[n] + second[n]);
            }
        }
    }
}

Patch RunningMeans::intensity(Rect rect) const {
    Patch patch(rect);
    for_each_cell(rect.clipped(rect_), [&](int i, int j) { patch.at(i, j) = intensity(i, j); });
    return patch;
}

std::vector<float> RunningMeans::survey(bool amplitude) const {
    constexpr std::size_t most = 8192;
    const std::size_t count = std::min(rect_.area(), most);
    std::vector<float> values(count);
    // Steps of the golden ratio cannot fall in with a standing wave, as a lattice could.
    for (std::size_t n = 0; n < count; ++n) {
        const double across = std::fmod(static_cast<double>(n) * std::numbers::phi, 1.0);
        const int i = rect_.x0 + static_cast<int>(across * rect_.width());
        const int j = rect_.y0 + static_cast<int>(n * rect_.height() / count);
        values[n] = amplitude ? std::abs(phasor(i, j)) : std::sqrt(2 * intensity(i, j));
    }
    return values;
}

}  // namespace wavetank
