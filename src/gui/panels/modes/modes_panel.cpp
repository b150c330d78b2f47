#include "gui/panels/modes/modes_panel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "gui/panels/modes/mode_picture.hpp"
#include "modes/demonstration.hpp"
#include "modes/mode_check.hpp"
#include "scene/schema/defaults.hpp"

namespace wavetank {
namespace {

/// None if the lowest note is easy to hear as it is.
int octaves_to_hear(double lowest) {
    constexpr double home = 220;
    const auto octaves = static_cast<int>(std::lround(std::log2(home / lowest)));
    return octaves >= -3 && octaves <= 1 ? 0 : octaves;
}

/// The pace at which a mode is easy to watch. As far as it can, it keeps higher modes quicker than the lowest.
double watchable_pace(double pace, const Mode& lowest, const Mode& mode) {
    constexpr double slowest_swings = 0.4;
    constexpr double quickest_swings = 2;
    const double hurried = std::max(pace, slowest_swings / lowest.frequency);
    return std::min(hurried, quickest_swings / mode.frequency);
}

}  // namespace

void ModesPanel::started(bool another_scene) {
    showing_ = std::exchange(starting_, Showing::nothing);
    if (another_scene) close();
    if (showing_ == Showing::nothing) chosen_.reset();
}

void ModesPanel::search(ModeRequest request) {
    cancel();
    request.threads = background_threads();
    job_.start([scene = host_->session().scene(), request](const ModeProgress& progress) {
        return Listing{scene, request, find_modes(scene, request, progress)};
    });
}

void ModesPanel::check() {
    if (!listing_ || searching()) return;
    check_.start([scene = listing_->scene, request = listing_->request, modes = listing_->modes](
                     const ModeProgress& progress) { return changes_on_finer_grid(scene, request, modes, progress); });
}

void ModesPanel::search_inside() {
    Scene edited = host_->session().scene();
    if (edited.objects.size() != 1) return;
    edited.objects.front().invert = true;
    host_->session().edit(std::move(edited));
    search({.count = batch});
}

void ModesPanel::cancel() {
    job_.cancel();
    check_.cancel();
}

void ModesPanel::close() {
    cancel();
    request_ = {.count = batch};
    listing_.reset();
    stale_ = false;
    chosen_.reset();
    player_.reset();
    sand_.reset();
}

void ModesPanel::collect() {
    if (auto changes = check_.collect(); changes && listing_) listing_->changes = std::move(*changes);
    std::optional<Listing> found = job_.collect();
    if (!found) return;
    Listing& listing = *found;
    for (const Mode& mode : listing.modes.list) listing.pictures.push_back(mode_picture(listing.modes, mode));
    if (!listing.modes.list.empty()) listing.octaves = octaves_to_hear(listing.modes.list.front().frequency);
    just_listed_ = !listing_;
    request_ = listing.request;
    listing_ = std::move(found);
    chosen_.reset();
}

void ModesPanel::update(double seconds) {
    constexpr double longest_shake = 0.1;
    constexpr double volume = 0.4;
    Session& session = host_->session();
    collect();
    stale_ = listing_ && !have_same_modes(listing_->scene, session.scene());
    if (player_) {
        note_age_ += seconds;
        std::vector<Peak> notes;
        if (chosen() != nullptr && note_age_ < note_seconds)
            notes.push_back({pitch_of(*chosen()), volume * std::pow(1 - note_age_ / note_seconds, 2)});
        std::erase_if(notes, [](const Peak& note) { return note.place > Chord::rate / 3.0; });
        player_->play(notes);
    }
    const Problem& problem = session.simulation().problem();
    if (sand_ && (sand_->grid().tank() != problem.grid.tank() || sand_->grid().cell != problem.grid.cell))
        sand_.reset();
    if (sand_ && !session.paused())
        sand_->shake(problem, session.simulation().field(problem.grid.tank()), std::min(seconds, longest_shake));
}

const Mode* ModesPanel::chosen() const {
    return listing_ && chosen_ ? &listing_->modes.list[*chosen_] : nullptr;
}

double ModesPanel::pitch_of(const Mode& mode) const {
    return std::ldexp(mode.frequency, listing_->octaves);
}

void ModesPanel::demonstrate(Scene scene, Showing what) {
    Session& session = host_->session();
    const double pace = session.document().view.time_scale;
    scene.view.time_scale = watchable_pace(pace, listing_->modes.list.front(), *chosen());
    scene.view.display = Display::displacement;
    session.demonstrate(std::move(scene));
    session.set_paused(false);
    starting_ = what;
    note_age_ = 0;
    if (sand_) sprinkle();
}

void ModesPanel::swing(std::size_t number) {
    const Scene& scene = host_->session().scene();
    if (!listing_ || number >= listing_->modes.list.size() || !have_same_modes(listing_->scene, scene)) return;
    chosen_ = number;
    const double range = host_->session().document().view.range;
    const double height = range > 0 ? range : TankScale::of(scene.tank).height;
    Scene shown = swinging(scene, listing_->modes, *chosen(), height);
    shown.view.range = height;  // one that followed the wave would hide its swing and its decay
    demonstrate(std::move(shown), Showing::swing);
}

void ModesPanel::drive() {
    Session& session = host_->session();
    if (chosen() == nullptr || stale_) return;
    auto driver = defaults_in<Source>(session.scene().tank);
    driver.name = driver_name;
    driver.position = chosen()->antinode;
    driver.frequency = chosen()->frequency;
    Scene edited = session.scene();
    const auto old = std::ranges::find(edited.sources, driver_name, &Source::name);
    (old != edited.sources.end() ? *old : edited.sources.emplace_back()) = driver;
    session.edit(std::move(edited));

    Scene shown = stilled(session.scene());
    std::ranges::find(shown.sources, driver_name, &Source::name)->amplitude = driver.amplitude;
    shown.view.range = 0;
    demonstrate(std::move(shown), Showing::drive);
}

void ModesPanel::toggle_sound() {
    if (player_) return player_.reset();
    player_.emplace();
    note_age_ = 0;
    if (!chosen_) swing(0);
}

void ModesPanel::toggle_sand() {
    if (sand_) return sand_.reset();
    if (!listing_ || stale_) return;
    if (!chosen_) swing(0);
    sprinkle();
}

void ModesPanel::sprinkle() {
    constexpr int grains = 6000;
    sand_.emplace(*listing_->modes.problem, listing_->modes.regions, grains);
}

}  // namespace wavetank
