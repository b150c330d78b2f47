#include "sim/timeline/timeline.hpp"

#include <algorithm>
#include <utility>

#include "base/interrupt.hpp"
#include "scene/schema/schema.hpp"
#include "scene/wave_kind.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr double most_drops_per_step = 16;
/// A glide of the tank or of an object compiles the scene again, so it moves only this often.
constexpr int recompile_stride = 4;
/// The same in water, whose steps are far shorter and whose edits cost far more.
constexpr int water_stride = 64;

template <class Event>
std::vector<Event> latest_first(std::vector<Event> events) {
    std::ranges::stable_sort(events, {}, &Event::time);
    std::ranges::reverse(events);
    return events;
}

/// The share of the way that a glide has gone, after a share of its time.
double eased(Ease ease, double t) {
    switch (ease) {
        case Ease::in: return 1 - std::cos(pi / 2 * t);
        case Ease::out: return std::sin(pi / 2 * t);
        case Ease::both: return (1 - std::cos(pi * t)) / 2;
        case Ease::none: break;
    }
    return t;
}

/// Colours as numbers, so that they can glide.
Value with_numbers_for_colors(Value value, const ParamInfo& info) {
    if (info.kind == ParamKind::color) {
        std::optional<Color> color;
        decode(value, info, color);
        return encode(color);
    }
    if (info.kind != ParamKind::ramp) return value;
    ColorRamp ramp = Colormap::gray;
    decode(value, info, ramp);
    return encode(ramp, info);
}

/// Such a time does not glide, since the stamp would be pressed whenever it swept past the clock.
bool times_a_stamp(const Scene& scene, const SettingId& setting) {
    const std::string_view key = setting.param->key;
    return setting.table == "source" && (key == "start" || key == "repeat" || key == "stop") &&
           scene.sources[setting.place].is_stamp();
}

bool has_item(const Scene& scene, const SettingId& setting) {
    bool found = false;
    for_each_item_list([&]<class T>(std::vector<T> Scene::*list) {
        if (schema<T>().name == setting.table) found = std::ranges::count(scene.*list, setting.item, &T::name) > 0;
    });
    return found;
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

void Timeline::release(const SettingId& setting) {
    std::erase_if(glides_, [&](const Glide& glide) {
        return setting.covers(glide.setting) || (glide.setting.covers(setting) && glide.axis == setting.side);
    });
    for (Glide& glide : glides_) {
        if (glide.setting.covers(setting)) glide.axis = setting.side == "x" ? "y" : "x";
    }
}

/// Whether `change` is the one that started the glide, which then follows its item to any new name.
bool Timeline::goes_on(Glide& glide, const Scene& scene, const Change& change) {
    const Change& own = glide.change;
    if (change.time != own.time || change.over != own.over || change.value != own.value) return false;
    const SettingId setting = resolve(scene, change.key);
    SettingId renamed = glide.setting;
    if (setting.place == renamed.place && !has_item(scene, renamed)) renamed.item = setting.item;
    if (setting != renamed) return false;
    glide.setting = setting;
    return true;
}

void Timeline::replace_changes(const Scene& scene, const std::vector<Change>& changes, double time) {
    changes_ = latest_first(changes);
    std::erase_if(changes_, [&](const Change& change) { return change.time <= time; });
    for (Glide& glide : std::exchange(glides_, {})) {
        const auto started = [&](const Change& change) { return goes_on(glide, scene, change); };
        if (std::ranges::any_of(changes, started)) glides_.push_back(std::move(glide));
    }
}

void Timeline::pass(const Rain& rain, double dt) {
    until_drop_ -= std::min(rain.rate * dt, most_drops_per_step);
}

void Timeline::pass(const Scene& scene, double dt, double heard) {
    // So at 120 beats a minute it rains at its own rate.
    constexpr double seconds_a_beat = 0.5;
    const Rain& rain = scene.rain;
    if (rain.follow != Follow::beats) return pass(rain, rain.follow == Follow::loudness ? heard * dt : dt);
    if (heard == 0 || rain.rate == 0) return;
    pass(rain, heard * seconds_a_beat * scene.view.time_scale);
    until_drop_ = std::min(until_drop_, 0.0);  // no beat goes without a drop
}

bool Timeline::changes_due(std::int64_t step, double time) const {
    return (!changes_.empty() && changes_.back().time <= time) ||
           std::ranges::any_of(glides_, [&](const Glide& glide) { return glide.due(step, time); });
}

bool Timeline::pokes_due(double time) const {
    return until_drop_ <= 0 || (!pokes_.empty() && pokes_.back().time <= time);
}

bool Timeline::due(std::int64_t step, double time) const {
    return pokes_due(time) || changes_due(step, time);
}

bool Timeline::only_sources_glide(std::int64_t step, double time) const {
    const auto quiet = [&](const Glide& glide) {
        return !glide.due(step, time) || (glide.setting.table == "source" && !glide.ended(time));
    };
    return !pokes_due(time) && (changes_.empty() || changes_.back().time > time) && std::ranges::all_of(glides_, quiet);
}

void Timeline::move(const Glide& glide, Scene& scene, double time) {
    const bool ended = glide.ended(time);
    const Change& change = glide.change;
    auto value =
        ended ? glide.to : interpolate(glide.from, glide.to, eased(change.ease, (time - change.time) / change.over));
    if (!value) return;
    if (!ended && glide.setting.param->kind == ParamKind::integer) value->number = std::round(value->number);
    SettingId setting = glide.setting;
    if (!glide.axis.empty() && value->items.size() == 2) {
        setting.side = glide.axis;
        value = Value(value->items[glide.axis == "x" ? 0 : 1]);
    }
    try {
        set_setting(scene, setting, *value);
    } catch (const InputError&) {
        // A shape can pass through a degenerate form on the way. It waits at the last good one.
        if (ended) throw;
    }
}

std::optional<Scene> Timeline::take_changes(const Scene& scene, std::int64_t step, double time) {
    if (!changes_due(step, time)) return std::nullopt;
    throw_if_interrupted();
    Scene next = scene;
    std::vector<Glide> due_now;
    std::ranges::copy_if(glides_, std::back_inserter(due_now), [&](const Glide& g) { return g.due(step, time); });
    std::erase_if(glides_, [&](const Glide& glide) { return glide.ended(time); });
    for (const Glide& glide : due_now) move(glide, next, time);

    while (!changes_.empty() && changes_.back().time <= time) {
        Change change = std::move(changes_.back());
        changes_.pop_back();
        const SettingId setting = resolve(next, change.key, change.value.where);
        release(setting);
        if (times_a_stamp(next, setting)) change.over = 0;
        Value from = get_setting(next, setting, change.value.where).value;
        Value to = with_numbers_for_colors(change.value, *setting.param);
        if (setting.table == "source" && setting.param->key == "wavelength" && from.number == 0)
            from.number = WaveKind(next).wavelength(next.sources[setting.place].frequency);
        const int slow_stride = next.tank.is_water() ? water_stride : recompile_stride;
        const int stride = setting.table == "tank" || setting.table == "object" ? slow_stride : 1;
        const Glide glide{std::move(change), setting, std::move(from), std::move(to), stride};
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
