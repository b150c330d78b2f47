#include "sim/timeline.hpp"

#include <algorithm>

#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr double most_drops_per_step = 16;
/// A glide of the tank or of an object compiles the scene again, so it moves only this often.
constexpr int recompile_stride = 4;

template <class Event>
std::vector<Event> latest_first(std::vector<Event> events) {
    std::ranges::stable_sort(events, {}, &Event::time);
    std::ranges::reverse(events);
    return events;
}

}  // namespace

Timeline::Timeline(std::vector<Poke> pokes, std::vector<Change> changes, int rain_seed)
    : pokes_(latest_first(std::move(pokes))),
      changes_(latest_first(std::move(changes))),
      rain_seed_(rain_seed),
      random_(rain_seed),
      until_drop_(uniform()) {}

/// The standard's distributions differ between libraries, and a scene's rain must not.
double Timeline::uniform() {
    return (static_cast<double>(random_() >> 11U) + 0.5) * 0x1p-53;
}

void Timeline::add(const Poke& poke) {
    pokes_.insert(std::ranges::lower_bound(pokes_, poke.time, std::greater{}, &Poke::time), poke);
}

void Timeline::release(std::string_view key) {
    std::erase_if(glides_, [&](const Glide& glide) { return lower(trim(glide.change.key)) == lower(trim(key)); });
}

void Timeline::replace_changes(const std::vector<Change>& changes, double time) {
    changes_ = latest_first(changes);
    std::erase_if(changes_, [&](const Change& change) { return change.time <= time; });
    std::erase_if(glides_, [&](const Glide& glide) {
        return std::ranges::find(changes, glide.change.key, &Change::key) == changes.end();
    });
}

void Timeline::pass(const Rain& rain, double dt) {
    until_drop_ -= std::min(rain.rate * dt, most_drops_per_step);
}

bool Timeline::changes_due(std::int64_t step, double time) const {
    return (!changes_.empty() && changes_.back().time <= time) ||
           std::ranges::any_of(glides_, [&](const Glide& glide) { return glide.due(step, time); });
}

bool Timeline::due(std::int64_t step, double time) const {
    return until_drop_ <= 0 || (!pokes_.empty() && pokes_.back().time <= time) || changes_due(step, time);
}

void Timeline::move(const Glide& glide, Scene& scene, double time) {
    const Change& change = glide.change;
    if (glide.ended(time)) {
        set_setting(scene, change.key, change.value);
        return;
    }
    auto value = interpolate(glide.from, change.value, (time - change.time) / change.over);
    if (!value) return;
    if (glide.whole) value->number = std::round(value->number);
    try {
        set_setting(scene, change.key, *value);
    } catch (const InputError&) {
        // A shape can pass through a degenerate form on the way. It waits at the last good one.
        return;
    }
}

std::optional<Scene> Timeline::take_changes(const Scene& scene, std::int64_t step, double time) {
    if (!changes_due(step, time)) return std::nullopt;
    Scene next = scene;
    std::vector<Glide> due_now;
    std::ranges::copy_if(glides_, std::back_inserter(due_now), [&](const Glide& g) { return g.due(step, time); });
    std::erase_if(glides_, [&](const Glide& glide) { return glide.ended(time); });
    for (const Glide& glide : due_now) move(glide, next, time);

    while (!changes_.empty() && changes_.back().time <= time) {
        Change change = std::move(changes_.back());
        changes_.pop_back();
        release(change.key);
        const Setting now = get_setting(next, change.key, change.value.where);
        const std::string table = SettingKey::parse(change.key, {}).table;
        if (now.info->kind == ParamKind::color) {
            Color color;
            decode(change.value, *now.info, color);
            change.value = encode(color);
        }
        const Glide glide{std::move(change), now.value, now.info->kind == ParamKind::integer,
                          table == "tank" || table == "object" ? recompile_stride : 1};
        move(glide, next, time);
        if (!glide.ended(time)) glides_.push_back(glide);
    }
    return next;
}

std::vector<Poke> Timeline::take_pokes(const Scene& scene, double time) {
    std::vector<Poke> due_now;
    for (; !pokes_.empty() && pokes_.back().time <= time; pokes_.pop_back()) due_now.push_back(pokes_.back());
    if (scene.rain.seed != rain_seed_) random_.seed(rain_seed_ = scene.rain.seed);
    const Vec2 size = scene.tank.true_size();
    for (; until_drop_ <= 0; until_drop_ -= std::log(uniform())) {
        const Vec2 position{size.x * uniform(), size.y * uniform()};
        const double weight = uniform();
        due_now.push_back({.position = position,
                           .radius = std::max(scene.rain.radius * (0.75 + weight / 2), scene.tank.cell()),
                           .amplitude = -scene.rain.amplitude * (0.4 + 0.6 * weight),
                           .keep_level = true});
    }
    return due_now;
}

}  // namespace wavetank
