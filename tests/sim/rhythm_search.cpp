#include "sim/rhythm_search.hpp"

#include <fmt/format.h>

#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr int longest_rhythm = 160;
constexpr double runaway = 1e9;
/// Sources this faint still take hold of the water, and shape the PML, but add nothing that could pass for growth.
constexpr double faint = 1e-9;

/// The energy of a wave of height 1 all over the tank, over what it would be at the tank's own density.
double mean_lightness(const Problem& problem) {
    double sum = 0;
    for_each_cell(problem.grid.all(), [&](int i, int j) { sum += 1 / problem.cell(i, j).density; });
    return sum / static_cast<double>(problem.grid.all().area());
}

/// The same energy makes a higher pressure where it passes into a denser medium, which is no growth.
double highest(Simulation& simulation, double lightness) {
    const Problem& problem = simulation.problem();
    const Patch field = simulation.field(problem.grid.all());
    double peak = 0;
    for_each_cell(field.rect, [&](int i, int j) {
        const double due = problem.dense ? std::sqrt(std::max(problem.cell(i, j).density * lightness, 1.0)) : 1;
        peak = std::isfinite(field.at(i, j)) ? std::max(peak, std::abs(field.at(i, j)) / due) : infinity;
    });
    return peak;
}

template <class T>
void add_keys(std::vector<std::string>& keys, std::string_view prefix, WaveType wave) {
    for (const Param<T>& param : schema<T>().params) {
        const ParamKind kind = param.info.kind;
        // Names, formulas and files have no two values to go between, and the random scenes play no CSV or song.
        if (kind != ParamKind::text && kind != ParamKind::file && param.info.used_by != "CSV files" &&
            !param.info.of_music && param.info.wave.has(wave))
            keys.push_back(fmt::format("{}.{}", prefix, param.info.key));
    }
}

template <class T>
bool applies(const T& item, std::string_view key) {
    const auto& params = schema<T>().params;
    const std::string_view name = key.substr(key.rfind('.') + 1);
    return std::ranges::find(params, name, [](const Param<T>& param) { return param.info.key; })->applies(item);
}

bool has(const Scene& scene, std::string_view key) {
    if (key.starts_with("object")) return applies(scene.objects.front(), key);
    return !key.starts_with("source") || applies(scene.sources.front(), key);
}

/// Every field is random, whether or not it applies.
Scene crowded_scene(RandomScenes& random) {
    Scene scene = random.scene();
    Tank& tank = scene.tank;
    tank.damping = tank.viscosity = 0;  // which would only hide growth
    scene.objects.resize(std::min<std::size_t>(scene.objects.size(), 2));
    Object first = random.object(tank);
    first.damping = {};
    first.mode_amplitude = 0.1;
    first.file = "drawing.png";
    first.text = "Og";
    first.height = 12;
    if (random.chance(0.15)) first.shape = random.one_of({Shape::picture, Shape::text});
    scene.folder = std::filesystem::path(DATA_FOLDER);
    if (random.chance(0.4)) first.center.x = tank.size.x;
    scene.objects.insert(scene.objects.begin(), first);
    const std::vector<Object> still = scene.objects;
    random.stir(scene, faint);
    if (random.chance(0.85)) scene.objects = still;
    for (Source& source : scene.sources) {
        source.signal = static_cast<Signal>(random.below(static_cast<int>(Signal::hump) + 1));
        source.formula = "sin(t)";
        source.file = "signal.csv";
        source.column = "b";
        source.sample_rate = 0.2;
        source.draft = faint;
        source.size = {8, 5};
        source.text = "o";
        source.height = 6;
        source.picture = "drawing.png";
        if (random.chance(0.1)) source.shape = SourceShape::hull;
        if (random.chance(0.1)) source.shape = SourceShape::row;
        if (random.chance(0.08)) source.shape = random.one_of({SourceShape::text, SourceShape::picture});
        source.stamp = source.has_outline() && random.chance(0.5);
        source.motion = random.chance(0.7) ? Motion::straight : random.one_of({Motion::orbit, Motion::shuttle});
    }
    for (std::size_t n = 0; n < scene.objects.size(); ++n) scene.objects[n].name = fmt::format("o{}", n);
    // Long waves, which are the highest for their energy, so that passing it to others cannot look like growth.
    scene.initial.displacement.formula =
        fmt::format("sin({:.3f}*x + 1)*cos({:.3f}*y)", random.between(0.1, 0.4), random.between(0, 0.3));
    return scene;
}

/// Another value for a setting, from a second scene if that has one, and else from the setting's slider.
Value other_value(const Scene& scene, RandomScenes& random, const std::string& key) {
    const auto [info, now] = get_setting(scene, key);
    const Scene donor = crowded_scene(random);
    const Value drawn = has(donor, key) ? get_setting(donor, key).value : now;
    if (key == "source.1.amplitude" || key == "source.1.draft") return Value::of(-faint);
    if (key == "source.1.sample_rate") return Value::of(random.between(0.1, 10));
    if (key == "source.1.shots") return Value::of(1.0);
    if (key == "source.1.wavelength") return Value::of(random.between(6, 30));
    if (key == "tank.gravity" || key == "tank.density") return Value::of(now.number * random.between(0.1, 3));
    if (key == "tank.resolution")
        return Value::of(std::round(now.number * random.one_of({0.3, 0.7, 0.9, 1.1, 1.45, 3.0})));
    if (key.starts_with("tank.size.")) return Value::of(now.number * random.between(0.7, 1.4));
    if (key == "tank.edges.top") return Value::of(std::string(edge_names[random.below(3)]));
    if (info->kind == ParamKind::flag) return Value::of(now.number == 0);
    if (info->kind == ParamKind::color) return Value::of(std::string("#ff8800"));
    if (info->kind == ParamKind::choice)
        return Value::of(std::string(info->choices[random.below(info->choices.size())]));
    if (drawn != now) {
        const bool smooth = info->kind != ParamKind::integer;
        return smooth ? interpolate(now, drawn, random.one_of({0.05, 0.3, 1.0})).value_or(drawn) : drawn;
    }
    const auto number = [&, info = info] {
        const double value = random.between(info->slider.low, info->slider.high);
        return info->kind == ParamKind::integer ? std::round(value) : value;
    };
    if (info->kind == ParamKind::pair) return Value::of(Vec2{random.between(-5, 5), random.between(-5, 5)});
    return Value::of(std::isfinite(info->slider.high - info->slider.low) ? number() : random.between(0, 100));
}

/// Water's steps are at least this many times shorter than a membrane's.
int pace_of(const Scene& scene) {
    return scene.tank.is_water() ? 4 : 1;
}

int random_rhythm(RandomScenes& random, const Scene& scene) {
    return pace_of(scene) * static_cast<int>(std::exp(random.between(0, std::log(longest_rhythm))));
}

}  // namespace

std::string Wiggle::describe() const {
    return fmt::format("{} {} between {} and {}, {} steps each way", key, glides ? "glides" : "flips", from.describe(),
                       to.describe(), steps);
}

std::array<double, 4> wiggled_peaks(const Scene& scene, const Wiggle& wiggle, int steps, const SolverFactory& solvers) {
    Simulation simulation(scene, solvers);
    const bool whole = get_setting(scene, wiggle.key).info->kind == ParamKind::integer;
    const int stride = wiggle.glides ? std::clamp(wiggle.steps / 4, pace_of(scene), 4 * pace_of(scene)) : wiggle.steps;
    const double lightness = mean_lightness(simulation.problem());
    std::array<double, 4> peaks{};
    for (int step = 0; step < steps; ++step) {
        if (step % stride == 0) {
            const double way = 1 - std::abs(1 - static_cast<double>(step % (2 * wiggle.steps)) / wiggle.steps);
            Value value = way < 0.5 ? wiggle.from : wiggle.to;
            if (wiggle.glides) value = interpolate(wiggle.from, wiggle.to, way).value_or(value);
            if (whole) value.number = std::round(value.number);
            simulation.set(wiggle.key, value);
        }
        simulation.advance(1);
        double& peak = peaks[4 * step / steps];
        if (step % 7 == 0) peak = std::max(peak, highest(simulation, lightness));
        if (peak > runaway) return {peaks[0], peaks[1], peaks[2], infinity};
    }
    return peaks;
}

std::vector<std::string> changeable_keys(WaveType wave) {
    std::vector<std::string> keys;
    add_keys<Tank>(keys, "tank", wave);
    keys.insert(keys.end(), {"tank.size.x", "tank.size.y", "tank.edges.top"});
    add_keys<Object>(keys, "object.1", wave);
    add_keys<Source>(keys, "source.1", wave);
    return keys;
}

Trial random_trial(RandomScenes& random, const std::string& key) {
    for (int attempt = 0; attempt < 5000; ++attempt) {
        Scene scene = crowded_scene(random);
        if (!has(scene, key)) continue;
        try {
            const Wiggle wiggle{key, get_setting(scene, key).value, other_value(scene, random, key)};
            Scene changed = scene;
            set_setting(changed, key, wiggle.to);
            set_setting(changed, key, wiggle.from);
            if (wiggle.to != wiggle.from) return {scene, wiggle};
        } catch (const InputError&) {
            continue;  // two settings that do not go together
        }
    }
    throw Error("no scene has the setting " + key);
}

Trial slider_trial(Scene scene, const Slider& slider, int resolution) {
    const auto [info, value] = get_setting(scene, slider.key);
    const Vec2 range = slider.range.x != slider.range.y ? slider.range : Vec2{info->slider.low, info->slider.high};
    scene.tank.resolution =
        std::max(resolution, static_cast<int>(2 * min_grid_side * scene.tank.size.x / scene.tank.size.y));
    scene.view.display = Display::displacement;
    scene.changes.clear();
    return {.scene = std::move(scene), .wiggle = {slider.key, Value::of(range.x), Value::of(range.y)}, .given = true};
}

Trial undriven(Trial trial) {
    Scene& scene = trial.scene;
    for (Source& source : scene.sources) source.amplitude = source.draft = faint;
    for (Object& object : scene.objects) object.mode_amplitude = 0;
    scene.rain.amplitude = faint;
    scene.pokes.clear();
    scene.initial = {
        .displacement = {.formula = fmt::format("sin({0:g}*x + 1)*cos({0:g}*y/2)", 0.3 / scene.tank.cell())}};
    if (trial.wiggle.key.ends_with("amplitude") || trial.wiggle.key.ends_with("draft")) {
        for (Value* value : {&trial.wiggle.from, &trial.wiggle.to}) value->number *= faint;
    }
    return trial;
}

Trial climb(Trial trial, RandomScenes& random, Effort effort, const SolverFactory& solvers) {
    std::optional<Trial> best;
    std::string refusal;
    for (int attempt = 0; attempt < effort.tries || (!best && attempt < 20 * effort.tries); ++attempt) {
        if (best) trial = *best;
        if (2 * attempt < effort.tries) {
            trial.wiggle.steps = random_rhythm(random, trial.scene);
            trial.wiggle.glides = random.chance(0.3);
        } else if (best && (trial.given || random.chance(0.6))) {
            const int nudge = 1 + random.below(1 + trial.wiggle.steps / 8);
            trial.wiggle.steps = std::max(trial.wiggle.steps + random.one_of({-nudge, nudge}), 1);
        } else if (!best && random.chance(0.5)) {
            trial.wiggle.glides = false;
        } else if (!trial.given && (random.chance(0.5) || trial.wiggle.key == "tank.edges")) {
            trial.wiggle.to = other_value(trial.scene, random, trial.wiggle.key);
        } else if (!trial.given) {
            trial.scene.tank.edges = random.edges();
        }
        try {
            trial.late_peak = wiggled_peaks(trial.scene, trial.wiggle, effort.steps, solvers).back();
            if (!best || trial.late_peak > best->late_peak) best = trial;
        } catch (const InputError& error) {
            refusal = error.what();  // of a value, or one on the way to it, that the scene does not allow
        }
    }
    if (!best) throw Error(trial.wiggle.describe() + ", which is refused: " + refusal);
    return *best;
}

}  // namespace wavetank
