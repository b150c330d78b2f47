#include <algorithm>
#include <utility>
#include <vector>

#include "sim/memory.hpp"
#include "sim/simulation.hpp"

// Which running means a Simulation keeps, and when it looks at the field for them.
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
double range_suiting(const RunningMeans& means, const Scene& scene) {
    const Display display = scene.view.display;
    std::vector<float> amplitudes = means.survey(shows_phasor(display));
    std::ranges::sort(amplitudes);
    const double bright = amplitudes[amplitudes.size() * 998 / 1000];
    if (display == Display::decibels) return 1.2 * bright;
    const auto lit = std::ranges::lower_bound(amplitudes, static_cast<float>(0.02 * bright));
    const double typical = lit[(amplitudes.end() - lit) / 2];
    if (display == Display::phase) return std::max(typical, bright / 20);
    const bool slits = std::ranges::count(scene.objects, Shape::slits, &Object::shape) > 0;
    const double least = slits ? 0 : 1.15 * amplitudes[amplitudes.size() * 975 / 1000];
    const double suited = (display == Display::intensity ? 2.2 : 3) * typical;
    return std::min(std::max({suited, least, bright / 5}), 1.15 * bright);
}

}  // namespace

void Simulation::require_room_for_means(Display display, const Grid& grid) const {
    const int held = means_ && grid == problem_->grid ? planes_for(scene_.view.display) : 0;
    if (planes_for(display) > held) require_memory(grid, planes_for(display) - held);
}

double Simulation::mean_range() const {
    return scene_.view.display == Display::displacement ? 0 : range_suiting(*means_, scene_);
}

void Simulation::look() {
    RunningMeans::Moment moment{
        .step = steps(), .time = clock_.fine_time(), .dt = problem_->dt, .rhythm = Rhythm::of(scene_)};
    if (const Source* source = reference_source(scene_)) {
        moment.frequency = source->frequency;
        if (source->signal == Signal::sine)
            moment.carrier = forcing_.signal(source - scene_.sources.data()).at(moment.time);
    }
    means_->look(*solver_, moment);
}

void Simulation::arrange_means() {
    const Grid& grid = problem_->grid;
    Rect rect = means_wanted_ == Means::screens ? cells_for_screens(scene_, grid) : Rect{};
    if (means_wanted_ == Means::tank || scene_.view.display != Display::displacement) rect = grid.tank();
    if (rect.empty()) return means_.reset();
    const bool fresh = !means_ || means_->rect() != rect;
    if (fresh) means_.emplace(rect);
    const Source* reference = shows_phasor(scene_.view.display) ? reference_source(scene_) : nullptr;
    if (means_->refer_to(reference != nullptr ? reference->name : "") || fresh) look();
}

void Simulation::keep_means(Means wanted) {
    if (std::exchange(means_wanted_, wanted) != wanted) arrange_means();
}

}  // namespace wavetank
