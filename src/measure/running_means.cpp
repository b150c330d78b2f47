#include "measure/running_means.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>

#include "measure/host_means.hpp"
#include "wavetank/error.hpp"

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
constexpr std::array<MeanChannel, 3> all_channels{MeanChannel::squares, MeanChannel::in_phase, MeanChannel::quadrature};

std::unique_ptr<MeanStore> store_for(Simulation& simulation, Rect rect) {
    std::unique_ptr<MeanStore> store = simulation.make_mean_store(rect);
    return store ? std::move(store) : std::make_unique<HostMeans>(rect);
}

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

RunningMeans::RunningMeans(Simulation& simulation, Rect rect) : rect_(rect), store_(store_for(simulation, rect)) {}

RunningMeans::RunningMeans(Simulation& simulation, const RunningMeans& other)
    : RunningMeans(store_for(simulation, other.rect_), other) {}

RunningMeans::RunningMeans(std::unique_ptr<MeanStore> store, const RunningMeans& other)
    : rect_(other.rect_),
      store_(std::move(store)),
      reference_(other.reference_),
      weights_(other.weights_),
      angle_(other.angle_),
      time_(other.time_),
      next_step_(other.next_step_),
      version_(other.version_) {
    try {
        other.copy_into(*store_);
    } catch (const Error&) {
        store_ = std::make_unique<HostMeans>(rect_);  // as in open()
        other.copy_into(*store_);
    }
}

RunningMeans RunningMeans::on_host() const {
    return {std::make_unique<HostMeans>(rect_), *this};
}

std::size_t RunningMeans::bytes() const {
    const auto channels = static_cast<std::size_t>(
        std::ranges::count_if(weights_, [](const std::optional<Weights>& channel) { return channel.has_value(); }));
    return channels * std::tuple_size_v<MeanPlanes> * rect_.area() * sizeof(float);
}

void RunningMeans::copy_into(MeanStore& store) const {
    for (const MeanChannel channel : all_channels) {
        if (weights_.at(static_cast<std::size_t>(channel))) store.restore(channel, store_->save(channel));
    }
}

// An edit is approved by the host's memory, and cannot be taken back. So means that a device has no room for go there.
void RunningMeans::open(MeanChannel channel) {
    try {
        store_->open(channel);
    } catch (const Error&) {
        auto host = std::make_unique<HostMeans>(rect_);
        copy_into(*host);
        host->open(channel);
        store_ = std::move(host);
    }
    weights(channel).emplace();
}

bool RunningMeans::refer_to(const std::string& source) {
    if (source == reference_) return false;
    reference_ = source;
    for (const MeanChannel channel : {MeanChannel::in_phase, MeanChannel::quadrature}) {
        store_->close(channel);
        weights(channel).reset();
    }
    version_ = next_version();
    return !source.empty();
}

void RunningMeans::sample(Simulation& simulation, const Moment& moment) {
    const double highest = moment.rhythm.highest;
    const double wanted = highest > 0 ? 1 / (looks_per_period * highest * moment.dt) : blind_stride * moment.surplus;
    const double stride = std::floor(std::clamp(wanted, 1.0, longest_look_stride * moment.surplus));
    const double interval = moment.time - time_;
    angle_ = moment.carrier != 0.0 ? std::arg(moment.carrier)
                                   : std::remainder(angle_ + 2 * pi * moment.frequency * interval, 2 * pi);
    const Filter coming(moment, stride * moment.dt);
    samples_.clear();
    for (const MeanChannel channel : std::span(all_channels).first(reference_.empty() ? 1 : 3)) {
        if (weights(channel)) {
            if (interval > 0) samples_.push_back(sample_for(channel, Filter(moment, interval)));
            continue;
        }
        open(channel);
        if (moment.rhythm.pure && coming.ripple != 0.0) {
            simulation.feed(*store_, seed_for(channel, moment, coming));
            weights(channel) = {1, 1};
        } else {
            samples_.push_back(sample_for(channel, coming));
        }
    }
    simulation.feed(*store_, samples_);
    time_ = moment.time;
    next_step_ = moment.step + static_cast<std::int64_t>(stride);
    version_ = next_version();
}

/// Two steps of a pure tone tell its amplitude and phase, so the filter can start as if it had always been running.
MeanSeed RunningMeans::seed_for(MeanChannel channel, const Moment& moment, const Filter& filter) const {
    const double turn = 2 * pi * moment.frequency * moment.dt;
    MeanSeed seed{channel, static_cast<float>(1 - std::cos(turn)), static_cast<float>(1 / std::sin(turn))};
    const std::complex<double> carrier = std::polar(1.0, angle_);
    const std::complex<double> part = channel == MeanChannel::quadrature ? std::complex<double>(0, -1) : 1.0;
    const std::complex<double> swing = channel == MeanChannel::quadrature ? part : -1.0;
    // The share of the input's ripple that is in each section, and in the mean.
    const std::array<std::complex<double>, 3> ripples{filter.ripple, filter.ripple * filter.ripple, 0};
    for (std::size_t plane = 0; plane < ripples.size(); ++plane) {
        // For the wave w, that makes |w|²/2 − Re(ripple·w²)/2 of the squares, and Re(factor·w) of the others.
        const std::complex<double> ripple = ripples.at(plane);
        const std::complex<double> factor = part * std::conj(carrier) + ripple * swing * carrier;
        const std::array<double, 3> terms =
            channel == MeanChannel::squares
                ? std::array{(1 - ripple.real()) / 2, ripple.imag(), (1 + ripple.real()) / 2}
                : std::array{factor.real(), -factor.imag(), 0.0};
        std::ranges::transform(terms, seed.weights.at(plane).begin(),
                               [](double term) { return static_cast<float>(term); });
    }
    return seed;
}

MeanSample RunningMeans::sample_for(MeanChannel channel, const Filter& filter) {
    Weights& weight = weights(channel).value();
    weight.first += filter.share * (1 - weight.first);
    weight.second += filter.share * (weight.first - weight.second);
    MeanSample sample{.channel = channel,
                      .share = static_cast<float>(filter.share),
                      .of_input = static_cast<float>(std::norm(filter.ripple)),
                      .of_first = static_cast<float>(-2 * filter.ripple.real())};
    sample.scale = static_cast<float>(1 / (sample.of_input + sample.of_first * weight.first + weight.second));
    if (channel == MeanChannel::squares) {
        sample.square = 1;
    } else {
        sample.linear =
            static_cast<float>(2 * (channel == MeanChannel::in_phase ? std::sin(angle_) : std::cos(angle_)));
    }
    return sample;
}

RunningMeans::Values RunningMeans::values() const {
    const Patch* squares = &store_->mean(MeanChannel::squares);
    if (!has_phasor()) return {squares};
    return {squares, &store_->mean(MeanChannel::in_phase), &store_->mean(MeanChannel::quadrature)};
}

Patch RunningMeans::intensity(Rect rect) const {
    const Values means{&store_->mean(MeanChannel::squares)};
    Patch patch(rect);
    for_each_cell(rect.clipped(rect_), [&](int i, int j) { patch.at(i, j) = means.intensity(i, j); });
    return patch;
}

Later<std::vector<float>> RunningMeans::intensities(std::span<const Place> cells) const {
    std::vector<Place> held;
    std::vector<bool> inside;
    for (const Place& cell : cells) {
        inside.push_back(rect_.contains(cell[0], cell[1]));
        held.push_back(inside.back() ? cell : Place{rect_.x0, rect_.y0});
    }
    return store_->gather(MeanChannel::squares, held).then([inside](std::vector<float> values) {
        for (std::size_t n = 0; n < values.size(); ++n) values[n] = inside[n] ? std::max(values[n], 0.0F) : 0;
        return values;
    });
}

Later<std::vector<float>> RunningMeans::survey(bool amplitude) const {
    constexpr std::size_t most = 8192;
    std::vector<Place> cells(std::min(rect_.area(), most));
    // Steps of the golden ratio cannot fall in with a standing wave, as a lattice could.
    for (std::size_t n = 0; n < cells.size(); ++n) {
        const double across = std::fmod(static_cast<double>(n) * std::numbers::phi, 1.0);
        cells[n] = {rect_.x0 + static_cast<int>(across * rect_.width()),
                    rect_.y0 + static_cast<int>(n * rect_.height() / cells.size())};
    }
    if (!amplitude) {
        return intensities(cells).then([](std::vector<float> values) {
            for (float& value : values) value = std::sqrt(2 * value);
            return values;
        });
    }
    if (!has_phasor()) return Later(std::vector<float>(cells.size()));
    // A device works in order, so the first is ready when the second is.
    const auto in_phase = std::make_shared<Later<std::vector<float>>>(store_->gather(MeanChannel::in_phase, cells));
    return store_->gather(MeanChannel::quadrature, cells).then([in_phase](std::vector<float> values) {
        std::ranges::transform(std::move(*in_phase).take(), values, values.begin(),
                               [](float x, float y) { return std::hypot(x, y); });
        return values;
    });
}

bool RunningMeans::draw(Display display, float floor, const FieldPicture& picture) const {
    const bool blank = (display == Display::amplitude || display == Display::phase) && !has_phasor();
    return !blank && store_->draw(display, floor, picture);
}

}  // namespace wavetank
