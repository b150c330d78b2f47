#include "support/random_scenes.hpp"

#include <string>

namespace wavetank {
namespace {

void shift(Object& object, Vec2 by) {
    for (Vec2* place : {&object.center, &object.from, &object.to}) *place = *place + by;
    for (Vec2& place : object.points) place = place + by;
}

}  // namespace

double RandomScenes::between(double low, double high) {
    return std::lerp(low, high, static_cast<double>(engine_() >> 11U) * 0x1p-53);
}

Vec2 RandomScenes::point(const Tank& tank, double overhang) {
    const Vec2 place{between(-overhang, tank.size.x + overhang), between(-overhang, tank.size.y + overhang)};
    // Cell centres and faces are where ties have to be broken.
    return chance(0.4) ? Vec2{std::floor(2 * place.x), std::floor(2 * place.y)} / 2 : place;
}

Edges RandomScenes::edges() {
    using enum Edge;
    if (chance(0.35)) return {absorbing, absorbing, absorbing, absorbing};
    const auto side = [&] { return one_of({fixed, free, absorbing}); };
    Edges result{side(), side(), side(), side()};
    if (chance(0.25)) result.left = result.right = periodic;
    if (chance(0.25)) result.bottom = result.top = periodic;
    return result;
}

double RandomScenes::index() {
    return one_of({min_index, max_index, 1.0, between(0.5, 2), between(1, 4), between(1, 4)});
}

/// Flat, sloping up to a shore, or rough.
Distribution RandomScenes::depth() {
    const double depth = one_of({0.2, 1.5, 6.0, between(1, 40), 200.0});
    if (chance(0.6)) return {.constant = depth};
    return {.formula =
                std::to_string(depth) + one_of({"*(1 - x/30)", "*(0.8 + sin(x/5 + y/3))", "*(1.1 + sin(x)*cos(2*y))"})};
}

void RandomScenes::flood(Scene& scene) {
    Tank& tank = scene.tank;
    tank.wave = WaveType::water;
    tank.depth = depth();
    // Long waves then go about as fast as a membrane's.
    tank.gravity = 1 / std::min(tank.depth.varies() ? 6 : tank.depth.constant, 128.0);
    tank.surface_tension = tank.gravity * tank.density * one_of({0.0, 0.0, 0.01, 0.5, 20.0});
    tank.viscosity = one_of({0.0, 0.0, 0.0, 1e-3, 2.0});
    tank.surf = chance(0.9) ? 0 : 1;
}

void RandomScenes::fill(Object& object) {
    object.material = one_of({Material::fixed, Material::fixed, Material::free, Material::free, Material::absorbing,
                              Material::medium, Material::medium, Material::medium});
    object.index = {.constant = index()};
    if (chance(0.1)) object.index.formula = "2 + 1.5*sin(x)*cos(2*y)";
    object.grading = chance(0.8) ? Grading::none : one_of({Grading::linear, Grading::radial});
    object.end_index = index();
    object.damping.constant = chance(0.9) ? 0 : one_of({0.01, 3.0, 1e6});
    if (sound_) give_substance(object);
    if (!water_) return;
    object.depth = chance(0.15) && !object.invert ? Distribution{.constant = -1} : depth();
    object.end_depth = between(-2, 10);
}

/// Often as unlike the tank as air and steel are.
void RandomScenes::give_substance(Object& object) {
    object.absorption = one_of({0.0, 0.0, 1e-4, 1.0, between(0, 1)});
    object.grading = Grading::none;
    object.index = Object{}.index;
    object.speed = {.constant = one_of({1.0, slowest_, 39 * slowest_, slowest_ * std::pow(39, between(0, 1))})};
    object.density = {.constant = one_of({1e-5, 1 / 830.0, 830.0, 1e5, between(0.3, 3), std::pow(10, between(-4, 4))})};
    if (chance(0.1)) object.density.formula = "exp(7*sin(x)*cos(2*y))";
    if (chance(0.1)) object.speed.formula = std::to_string(slowest_) + "*(20 + 18*sin(x/3 + y))";
}

Object RandomScenes::object(const Tank& tank) {
    Object result{.shape = static_cast<Shape>(below(9)),
                  .center = point(tank, 2),
                  .radius = one_of({0.4, 3.0, between(1, 14)}),
                  .radii = {between(0.2, 15), between(0.2, 8)},
                  .size = {one_of({0.01, 1.0, 4.0, 9.0}), one_of({1.0, 6.0, 200.0})},
                  .angle = one_of({0.0, 90.0, 45.0, between(0, 360)}),
                  .points = {point(tank, 6), point(tank, 6), point(tank, 6)},
                  .from = point(tank, 6),
                  .to = point(tank, 6),
                  .count = 1 + below(4),
                  .width = one_of({0.5, 1.0, 2.0}),
                  .spacing = between(2.5, 5),
                  .aperture = between(4, 20),
                  .curvatures = {between(-0.1, 0.1), between(-0.1, 0.1)},
                  .focal_length = between(1, 8),
                  .sweep = between(30, 360),
                  .outline = chance(0.3),
                  .thickness = one_of({0.01, 1.0, between(1, 4)}),
                  .invert = chance(0.04)};
    fill(result);
    return result;
}

/// A copy that touches its original, or leaves a gap of a cell or two.
void RandomScenes::add_twin(Scene& scene) {
    Object twin = scene.objects[below(scene.objects.size())];
    const double width = twin.shape == Shape::rectangle ? twin.size.x : twin.thickness;
    shift(twin, direction(radians(twin.angle)) * (std::max(width, 1.0) + one_of({0.0, 1.0, 2.0})));
    if (chance(0.3)) fill(twin);
    scene.objects.push_back(twin);
}

/// Something that traps a mode, just clear of the left edge, so that only the mode's tail reaches a layer there.
void RandomScenes::add_resonator(Scene& scene) {
    const double radius = between(2, std::max(2.0, std::min(scene.tank.size.x, scene.tank.size.y) / 2 - 2));
    Object trap{.shape = one_of({Shape::circle, Shape::rectangle, Shape::arc}),
                .center = {radius + one_of({1.1, 2.0, between(1, 8)}), scene.tank.size.y / 2},
                .radius = radius,
                .size = {2 * radius, 2 * radius},
                .angle = 0,
                .sweep = between(300, 355),
                .index = {.constant = one_of({1.5, 2.0, 3.0, max_index})}};
    trap.depth.constant = 2 / std::pow(trap.index.constant, 2);
    trap.material = trap.shape == Shape::arc ? one_of({Material::fixed, Material::free}) : Material::medium;
    if (sound_) give_substance(trap);
    scene.objects.push_back(trap);
}

/// A slow patch between fixed banks holds a mode just below the channel's cut-off, which a layer feeds most readily.
void RandomScenes::make_channel(Scene& scene) {
    Tank& tank = scene.tank;
    tank.resolution = min_grid_side + below(12);
    tank.size = {static_cast<double>(tank.resolution), 10.0 + below(16)};
    tank.edges = {Edge::absorbing, Edge::absorbing, Edge::fixed, Edge::fixed};
    scene.objects = {{.center = tank.size / 2,
                      .radius = between(2, 3.4),
                      .material = Material::medium,
                      .index = {.constant = between(1.15, 2)}}};
    if (sound_) give_substance(scene.objects.front());
}

Source RandomScenes::source(const Tank& tank) {
    Source result{.name = "source",
                  .shape = one_of({SourceShape::point, SourceShape::line}),
                  .position = point(tank, 0),
                  .from = point(tank, 0),
                  .to = point(tank, 0),
                  .signal = one_of({Signal::sine, Signal::ricker, Signal::packet}),
                  .frequency = between(0.02, 0.2),
                  .amplitude = 0.1};
    // A line from edge to edge frees the backs of the layers there.
    if (chance(0.6)) {
        result.from.y = 0;
        result.to = {result.from.x, tank.size.y};
    }
    return result;
}

Scene RandomScenes::scene() {
    Scene result;
    Tank& tank = result.tank;
    tank.resolution = chance(0.1) ? min_grid_side : 16 + below(41);
    tank.size = {static_cast<double>(tank.resolution), chance(0.1) ? min_grid_side : 16.0 + below(41)};
    tank.courant = one_of({0.707, 0.707, 0.6, 0.45, between(0.1, 0.707)});
    tank.damping = chance(0.85) ? 0 : one_of({1e-4, 1.0, 1e6});
    tank.edges = edges();
    if (water_) flood(result);
    if (sound_) tank.wave = WaveType::sound;
    if (sound_) tank.density = 1;
    if (chance(0.12)) {
        make_channel(result);
    } else if (chance(0.3)) {
        add_resonator(result);
    } else {
        for (int count = below(7); count > 0; --count) result.objects.push_back(object(tank));
        while (!result.objects.empty() && chance(0.4)) add_twin(result);
    }
    if (chance(0.5)) result.sources.push_back(source(tank));
    // A chirped pattern holds every wavelength, so no mode goes unexcited.
    result.initial.displacement.formula = "sin(0.37*x*x + 0.61*y*y + 0.2*x*y)";
    return result;
}

void RandomScenes::stir(Scene& scene, double amplitude) {
    for (Object& object : scene.objects) {
        if (chance(0.5)) continue;
        object.travel = Vec2{between(-1, 1), between(-1, 1)} * one_of({0.3, 3.0, 30.0});
        object.period = one_of({between(1, 10), between(10, 200)});
        object.pause = chance(0.5) ? 0 : between(0, 0.49) * object.period;
    }
    scene.sources.clear();
    for (int count = 1 + below(3); count > 0; --count) {
        Source added = source(scene.tank);
        added.name += std::to_string(count);
        added.amplitude = amplitude;
        added.imposed = chance(0.8);
        added.signal = one_of({Signal::sine, Signal::triangle, Signal::pulse, Signal::pulse, Signal::packet});
        added.duration = between(1, 30);
        added.repeat = between(10, 80);
        added.poles = one_of({1, 2, 5});
        added.radius = between(0.3, 9);
        added.spin = added.imposed ? 0 : between(-3, 3);
        scene.sources.push_back(added);
    }
}

void RandomScenes::edit_objects(Scene& scene) {
    std::vector<Object>& objects = scene.objects;
    if (objects.empty() || chance(0.1)) {
        objects.insert(objects.begin() + below(objects.size() + 1), object(scene.tank));
        return;
    }
    const auto chosen = objects.begin() + below(objects.size());
    switch (below(10)) {
        case 0: objects.erase(chosen); break;
        case 1: fill(*chosen); break;
        case 2: chosen->angle += between(-20, 20); break;
        default: shift(*chosen, Vec2{between(-1, 1), between(-1, 1)} * one_of({0.05, 1.0, 3.0}));
    }
}

void RandomScenes::edit(Scene& scene) {
    Tank& tank = scene.tank;
    switch (below(14)) {
        case 0:
            tank.speed = sound_ ? between(1, std::min(3.0, 39 * slowest_)) : between(0.3, 3);
            if (water_) flood(scene);
            break;
        case 1: tank.courant = one_of({0.707, between(0.1, 0.707)}); break;
        case 2: tank.damping = chance(0.8) ? 0 : one_of({1e-3, 1e6}); break;
        case 3: tank.edges = edges(); break;
        case 4: tank.resolution = static_cast<int>(std::ceil(tank.size.x * between(1, 1.3))); break;
        case 5: scene.sources = {source(tank)}; break;
        default: edit_objects(scene);
    }
}

}  // namespace wavetank
