#include <fmt/format.h>

#include <cmath>

#include "cli/check/checks.hpp"
#include "cli/check/studio.hpp"
#include "scene/schema/schema.hpp"
#include "scene/toml/load.hpp"

// Differences and brightness are in levels of 255, and distances in metres.
namespace wavetank {
namespace {

// Nothing is symmetric, so a mirrored picture is a wrong one.
constexpr Vec2 crest_place{3, 6};
constexpr Vec2 trough_place{7, 6.8};
constexpr Vec2 wall_place{6, 3};
constexpr Vec2 calm_place{1.5, 1.5};
constexpr Pixel photo_corner{1, 1};

constexpr std::string_view calm_tank = R"toml(
tank = { size = [10, 10], resolution = 96 }
view = { range = 1, height_scale = 2, colormap = "gray", background = "#103090" }
)toml";

constexpr std::string_view calm_sea = R"toml(
tank = { wave = "water", size = [10, 10], resolution = 64, depth = 0.5 }
view = { range = 1 }
)toml";

/// The boat has eased in by the time of the picture, and is too shallow for its waves to show.
constexpr std::string_view things_at_sea = R"toml(
object = [{ shape = "circle", center = [7, 6.8], radius = 1.3, material = "medium", depth = 0 }]
source = [{ shape = "hull", position = [3, 6], size = [2, 0.9], draft = 0.001 }]
float = [{ position = [6, 3], size = 1 }]
)toml";

constexpr std::string_view sounding_tank = R"toml(
tank = { size = [10, 10], resolution = 96 }
view = { mode = "flat", range = 0.3 }
source = [{ position = [3, 6], frequency = 0.7 }]
)toml";

Scene scene_in_view(std::string_view text, ViewMode mode, const std::string& displacement = "0") {
    Scene scene = parse_scene(text, "check", std::vector{"initial.displacement=" + displacement});
    scene.view.mode = mode;
    return scene;
}

Scene with_crest_and_trough(ViewMode mode) {
    const auto bump = [](Vec2 place) { return fmt::format("exp(-((x - {})^2 + (y - {})^2))", place.x, place.y); };
    return scene_in_view(calm_tank, mode, bump(crest_place) + " - " + bump(trough_place));
}

double distance_picked(const Studio& studio, const Photo& photo, Vec2 point) {
    const std::optional<Vec2> picked = studio.pick(photo.pixel_of(point));
    return picked ? length(*picked - point) : infinity;
}

void inspect_calm_tank(Studio& studio, ViewMode mode, const Photo& calm, Inspection& findings) {
    const glm::dvec4 corner = calm.at(photo_corner);
    findings.at_least(corner.b - corner.r, 30, "the background is not its colour");
    findings.at_least(calm.brightness(calm_place), 60, "calm water is too dark");
    findings.at_most(calm.brightness(calm_place), 220, "calm water is too bright");
    const Photo cut_out = studio.shoot(scene_in_view(calm_tank, mode), true);
    findings.at_most(cut_out.at(photo_corner).a, 0, "the background is not left out");
    double least_alpha = 255;
    for (const Vec2 point : {crest_place, trough_place, wall_place, calm_place})
        least_alpha = std::min(least_alpha, cut_out.around(point).a);
    findings.at_least(least_alpha, 254, "the tank has holes");
    findings.at_most(distance_picked(studio, cut_out, wall_place), 0.25, "a pixel shows another place");
}

void inspect_waves(Studio& studio, ViewMode mode, const Photo& calm, Inspection& findings) {
    const Scene scene = with_crest_and_trough(mode);
    const Photo waves = studio.shoot(scene);
    if (mode != ViewMode::flat)
        findings.at_least(distance_picked(studio, waves, crest_place), 0.1, "a crest has no height");
    findings.at_least(waves.difference(calm, crest_place), 5, "a crest does not show");
    findings.at_least(waves.difference(calm, trough_place), 5, "a trough does not show");
    findings.at_most(waves.difference(calm, calm_place), 2, "a wave shows where there is none");
    findings.at_most(studio.shoot(scene).difference(waves), 0.01, "the same picture comes out otherwise a second time");
    if (mode == ViewMode::water) return;
    findings.at_least(waves.brightness(crest_place) - waves.brightness(trough_place), 50,
                      "the colour map does not go from trough to crest");
}

void inspect_wall(Studio& studio, ViewMode mode, const Photo& calm, Inspection& findings) {
    Scene scene = scene_in_view(calm_tank, mode);
    scene.objects.push_back({.name = "wall", .center = wall_place, .radius = 1});
    const Photo walled = studio.shoot(scene);
    findings.at_least(walled.difference(calm, wall_place), 10, "a wall does not show");
    findings.at_most(walled.difference(calm, crest_place), 2, "a wall shows where there is none");
    if (mode == ViewMode::flat) return;
    findings.at_least(distance_picked(studio, walled, wall_place), 0.2, "a wall has no height");
    scene.view.shadows = false;
    const Photo unshadowed = studio.shoot(scene);
    findings.at_least(walled.share_darker(unshadowed), 0.001, "a wall casts no shadow");
    findings.at_most(walled.difference(unshadowed, calm_place), 2, "a shadow falls where nothing casts one");
    findings.at_most(unshadowed.share_darker(walled), 0.001, "a shadow is bright");
}

void inspect_material(Studio& studio, ViewMode mode, Inspection& findings) {
    Scene scene = scene_in_view(calm_tank, mode);
    scene.view.colormap_mix = 0;
    scene.view.color = {0.8, 0.1, 0.1};
    const glm::dvec4 color = studio.shoot(scene).around(calm_place);
    findings.at_least(color.r - std::max(color.g, color.b), 40, "the material is not its colour");
}

/// A field that rises evenly along each axis in turn must get brighter all the way.
void inspect_ramps(Studio& studio, Inspection& findings) {
    double least_rise = infinity;
    for (const bool along_x : {true, false}) {
        const Photo ramp = studio.shoot(scene_in_view(calm_tank, ViewMode::flat, along_x ? "(x - 5)/5" : "(y - 5)/5"));
        const auto brightness = [&](double metres) {
            return ramp.brightness(along_x ? Vec2{metres, 4} : Vec2{4, metres});
        };
        for (int metres = 1; metres < 9; ++metres)
            least_rise = std::min(least_rise, brightness(metres + 1) - brightness(metres));
    }
    findings.at_least(least_rise, 10, "the colours do not follow the field");
}

void inspect_floor(Studio& studio, const Photo& tiled, Inspection& findings) {
    Scene calm = scene_in_view(calm_tank, ViewMode::water);
    Scene rippled = scene_in_view(calm_tank, ViewMode::water, "0.5*sin(4*x)");
    calm.view.floor = rippled.view.floor = Floor::paper;
    const Photo plain = studio.shoot(calm);
    const Photo lit = studio.shoot(rippled);
    findings.at_least(plain.difference(tiled, wall_place), 5, "the floor does not show");
    findings.at_least(plain.share_darker(lit), 0.02, "ripples gather no light on the floor");
    findings.at_least(lit.share_darker(plain), 0.02, "ripples take no light from the floor");
    calm.view.elevation = 10;
    calm.view.background = {1, 1, 1};
    const Vec2 middle = calm.tank.size / 2;
    calm.view.floor = Floor::tiles;
    findings.at_least(studio.shoot(calm).around(middle).r - tiled.around(middle).r, 30,
                      "the water does not mirror a white room when seen from low down");
}

Verdict inspect_view(Studio& studio, ViewMode mode) {
    Inspection findings;
    const Photo calm = studio.shoot(scene_in_view(calm_tank, mode));
    inspect_calm_tank(studio, mode, calm, findings);
    inspect_waves(studio, mode, calm, findings);
    inspect_wall(studio, mode, calm, findings);
    if (mode == ViewMode::flat) inspect_ramps(studio, findings);
    if (mode == ViewMode::mesh || mode == ViewMode::cubes) inspect_material(studio, mode, findings);
    if (mode == ViewMode::water) inspect_floor(studio, calm, findings);
    return findings.verdict();
}

Verdict inspect_sea(Studio& studio) {
    Inspection findings;
    for (const auto& [mode, name] : {std::pair(ViewMode::flat, "flat"), std::pair(ViewMode::water, "water")}) {
        const Photo empty = studio.shoot(scene_in_view(calm_sea, mode));
        ShownSimulation simulation(scene_in_view(fmt::format("{}{}", calm_sea, things_at_sea), mode), Machine::cpu());
        simulation.advance(Simulation::unlimited, 3);
        const Photo full = studio.shoot(simulation);
        const auto fault = [view = name](const char* what) { return fmt::format("{} in the {} view", what, view); };
        findings.at_least(full.difference(empty, trough_place), 20, fault("land does not show"));
        findings.at_least(full.difference(empty, crest_place), 20, fault("a boat does not show"));
        findings.at_least(full.difference(empty, wall_place), 20, fault("a float does not show"));
        findings.at_most(full.difference(empty, calm_place), 5, fault("open water has changed"));
    }
    return findings.verdict();
}

/// Each display, and a grid with more cells than the picture has room for.
Verdict compare_displays(Studio& studio, const Machine& machine) {
    Inspection findings;
    const auto compare = [&](const Scene& scene, int steps, std::string_view name) {
        const auto shoot = [&](const SolverFactory& factory) {
            ShownSimulation simulation(scene, factory);
            simulation.advance(steps);
            return studio.shoot(simulation);
        };
        findings.at_most(shoot(machine.gl(machine.shapes().front())).difference(shoot(Machine::cpu())), 0.2,
                         fmt::format("gl and cpu give other pictures of {}", name));
    };
    Scene scene = parse_scene(sounding_tank);
    for (int number = 0; const std::string_view name : schema<View>().find("display")->info.choices) {
        scene.view.display = static_cast<Display>(number++);
        compare(scene, 100, fmt::format("the {}", name));
    }
    scene = scene_in_view(calm_tank, ViewMode::flat);
    scene.tank.size.y = 5;
    scene.tank.resolution = 800;
    scene.pokes.push_back({.position = {3, 2}, .radius = 1});
    compare(scene, 0, "a fine grid");
    return findings.verdict();
}

}  // namespace

std::vector<Check> view_checks(const Machine& machine) {
    // It is made within a check, as that compiles shaders and so may fail.
    const auto studio = [&machine, made = std::make_shared<std::optional<Studio>>()]() -> Studio& {
        return *made ? **made : made->emplace(machine.device.value());
    };
    std::vector<Check> checks;
    for (int number = 0; const std::string_view name : schema<View>().find("mode")->info.choices) {
        checks.push_back({fmt::format("view: {}", name),
                          [studio, mode = static_cast<ViewMode>(number++)] { return inspect_view(studio(), mode); }});
    }
    checks.push_back({"view: land, boats and floats", [studio] { return inspect_sea(studio()); }});
    if (machine.computes())
        checks.push_back(
            {"view: displays from gl", [studio, &machine] { return compare_displays(studio(), machine); }});
    return checks;
}

}  // namespace wavetank
