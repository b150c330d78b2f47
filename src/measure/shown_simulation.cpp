#include "measure/shown_simulation.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "scene/reference.hpp"
#include "sim/memory.hpp"

namespace wavetank {
namespace {

bool shows_phasor(Display display) {
    return display == Display::amplitude || display == Display::phase;
}

/// The floats for each cell that the running means of a display take.
int planes_for(Display display) {
    if (display == Display::displacement) return 0;
    return shows_phasor(display) ? 9 : 3;
}

/// The whole of a small tank, so that a screen can be dragged through its means. Of a large one, what screens cover.
Rect cells_for_screens(const Scene& scene, const Grid& grid) {
    constexpr std::size_t small_tank = 1U << 20U;
    Rect rect;
    for (const Screen& screen : scene.screens) {
        for (const Vec2 end : {grid.place(screen.from), grid.place(screen.to)}) {
            const int i = static_cast<int>(end.x);
            const int j = static_cast<int>(end.y);
            rect = rect.joined(Rect{i, j, i + 1, j + 1}.grown(2).clipped(grid.tank()));
        }
    }
    return !rect.empty() && grid.tank().area() <= small_tank ? grid.tank() : rect;
}

/// Linear scales let sources and foci saturate. So may all that is in front of slits, or their fringes would be lost.
double range_suiting(std::vector<float> amplitudes, Display display, bool slits) {
    std::ranges::sort(amplitudes);
    const double bright = amplitudes[amplitudes.size() * 998 / 1000];
    if (display == Display::decibels) return 1.2 * bright;
    const auto lit = std::ranges::lower_bound(amplitudes, static_cast<float>(0.02 * bright));
    const double typical = lit[(amplitudes.end() - lit) / 2];
    if (display == Display::phase) return std::max(typical, bright / 20);
    const double least = slits ? 0 : 1.15 * amplitudes[amplitudes.size() * 975 / 1000];
    const double suited = (display == Display::intensity ? 2.2 : 3) * typical;
    return std::min(std::max({suited, least, bright / 5}), 1.15 * bright);
}

Later<double> mean_range(const std::optional<RunningMeans>& means, const Scene& scene) {
    const Display display = scene.view.display;
    if (display == Display::displacement) return Later(0.0);
    const bool slits = std::ranges::count(scene.objects, Shape::slits, &Object::shape) > 0;
    return means.value().survey(shows_phasor(display)).then([=](std::vector<float> amplitudes) {
        return range_suiting(std::move(amplitudes), display, slits);
    });
}

}  // namespace

ShownSimulation::ShownSimulation(Scene scene, SolverFactory factory)
    : Simulation(std::move(scene), std::move(factory)) {
    approve(this->scene(), problem().grid);
    attach(*this);
    follow(false);
}

ShownSimulation::ShownSimulation(ShownSimulation& other, SolverFactory factory)
    : Simulation(other.state(), std::move(factory)), wanted_(other.wanted_) {
    if (other.means_) means_.emplace(*this, *other.means_);
    attach(*this);
}

ShownSimulation::Snapshot ShownSimulation::snapshot() {
    State now = state();
    PackedPml pml(std::exchange(now.pml, {}));
    return {std::move(now), std::move(pml), means_ ? std::optional(means_->on_host()) : std::nullopt};
}

void ShownSimulation::restore_shown(const Snapshot& snapshot) {
    State whole = snapshot.state;
    whole.pml = snapshot.pml.unpacked();
    restoring_ = true;
    try {
        restore(whole);
    } catch (...) {
        restoring_ = false;
        throw;
    }
    restoring_ = false;
    coming_range_.reset();
    means_.reset();
    if (snapshot.means) means_.emplace(*this, *snapshot.means);
    follow(true);
}

void ShownSimulation::approve(const Scene& next, const Grid& grid) const {
    const int held = means_ && grid == problem().grid ? planes_for(scene().view.display) : 0;
    if (planes_for(next.view.display) > held) require_memory(grid, planes_for(next.view.display) - held);
}

ShownReading ShownSimulation::read_shown() {
    coming_range_.reset();
    return {read(), scene().view.display, mean_range(means_, scene()).take()};
}

std::optional<ShownReading> ShownSimulation::poll_shown() {
    const Display display = scene().view.display;
    if (std::exchange(coming_display_, display) != display || !coming_range_)
        coming_range_ = mean_range(means_, scene());
    const std::optional<Reading> reading = poll_reading();
    if (!reading) return std::nullopt;
    // A device works in order, so the range has come before the reading.
    return ShownReading{*reading, display, std::exchange(coming_range_, std::nullopt).value().take()};
}

void ShownSimulation::observe() {
    RunningMeans::Moment moment{.step = steps(),
                                .time = clock().fine_time(),
                                .dt = problem().dt,
                                .surplus = step_surplus(scene().tank, problem().dt),
                                .rhythm = Rhythm::of(scene())};
    if (const Source* source = reference_source(scene())) {
        moment.frequency = source->frequency;
        if (source->signal == Signal::sine) moment.carrier = signal(source - scene().sources.data()).at(moment.time);
    }
    means_->sample(*this, moment);
}

void ShownSimulation::follow(bool continuous) {
    if (restoring_) return;  // it would start means that are about to be replaced
    const Grid& grid = problem().grid;
    Rect rect = wanted_ == Means::screens ? cells_for_screens(scene(), grid) : Rect{};
    if (wanted_ == Means::tank || scene().view.display != Display::displacement) rect = grid.tank();
    if (rect.empty()) return means_.reset();
    const bool fresh = !continuous || !means_ || means_->rect() != rect;
    if (fresh) means_.emplace(*this, rect);
    const Source* reference = shows_phasor(scene().view.display) ? reference_source(scene()) : nullptr;
    if (means_->refer_to(reference != nullptr ? reference->name : "") || fresh) observe();
}

void ShownSimulation::follow_solver() {
    if (means_) means_ = RunningMeans(*this, *means_);
}

void ShownSimulation::keep_means(Means wanted) {
    if (std::exchange(wanted_, wanted) != wanted) follow(true);
}

}  // namespace wavetank
