#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "base/vec2.hpp"
#include "scene/color.hpp"
#include "scene/where.hpp"

namespace wavetank {

enum class ViewMode { mesh, cubes, flat, water };
enum class Display { displacement, intensity, decibels, amplitude, phase };
enum class Colormap { ocean, ember, balance, orchid, gray, wavelength, lagoon, gold };
enum class Look { studio, lagoon, sunset, neon, gold, paper, laser };
enum class Light { studio, day, sunset, night };
enum class Floor { tiles, sand, paper };
enum class Scenery { none, sea, lake };

enum class Fit { whole, fill };

/// One of the named colour maps, or the user's own colours.
struct ColorRamp {
    static constexpr std::size_t most_colors = 256;

    ColorRamp(Colormap map) : named(map) {}  // NOLINT(google-explicit-constructor)
    explicit ColorRamp(std::vector<Color> list) : colors(std::move(list)) {}

    bool operator==(const ColorRamp&) const = default;

    Colormap named = Colormap::gray;  ///< counts only if there are no colours
    std::vector<Color> colors;        ///< evenly spaced from trough to crest
};

/// A picture of all that is round the tank: 360° across, and 180° from top to bottom.
struct Panorama {
    std::filesystem::path file;
    Where where;

    bool operator==(const Panorama&) const = default;
};

struct View {
    ViewMode mode = ViewMode::mesh;
    Display display = Display::displacement;
    std::string reference;     ///< the source whose frequency amplitude and phase are taken at; empty for the first
    Look look = Look::studio;  ///< what the light, the material, the background and the colour map start from
    ColorRamp colormap = Colormap::ocean;
    double range = 0;  ///< the displacement at the ends of the colour map; 0 follows the waves
    double height_scale = 1;
    Color color{0x1c / 255.0, 0x7f / 255.0, 0xb8 / 255.0};
    double colormap_mix = 0.8;  ///< in 3-D: 0 is the material colour alone, 1 the colour map alone
    double smoothness = 0.85;
    double metalness = 0;
    Light light = Light::studio;
    Color background{0x13 / 255.0, 0x14 / 255.0, 0x17 / 255.0};
    Scenery scenery = Scenery::none;
    double clouds = 0.4;  ///< the share of the scenery's sky that they cover
    Panorama panorama;    ///< takes the place of the scenery
    double sky_turn = 0;  ///< the azimuth from which the camera faces the sun, or the middle of the panorama
    Floor floor = Floor::tiles;
    double water_depth = 1;
    std::filesystem::path picture;  ///< draped on the mesh or the cubes, or the floor of the water view
    int contours = 0;               ///< lines in each range, in the flat view
    bool nodal_lines = false;
    bool shadows = true;
    double bloom = 0;
    double blur = 0;   ///< of what is out of focus
    double focus = 0;  ///< metres from the point that is looked at to where the picture is sharp, away from the camera
    int cubes = 64;    ///< along the tank's longer side, and at most one a cell; 0 fits them to the waves
    bool cube_objects = false;
    double azimuth = -25;  ///< 0 looks along +y; larger values move the camera counter-clockwise
    double elevation = 40;
    double perspective = 1;  ///< the eye is this many times nearer than usual, with a lens as much wider
    double zoom = 1;         ///< 1 fits the whole tank
    Vec2 pan;                ///< from the tank's centre to the point that is looked at
    double turntable = 0;    ///< degrees that the camera goes round in each second of the clock or of a video
    Fit fit = Fit::whole;
    double sway = 0;  ///< degrees that the camera swings to each side
    double sway_period = 12;
    double sway_phase = 0;  ///< not a scene key: how far through its period the sway is, from 0 to 1
    double time_scale = 1;
    double poster_time = 2;

    bool operator==(const View&) const = default;

    /// Whether the surface runs on to the horizon, under a sky.
    [[nodiscard]] bool is_outdoors() const {
        return (mode == ViewMode::water || mode == ViewMode::mesh) && display == Display::displacement &&
               (scenery != Scenery::none || !panorama.file.empty());
    }
};

/// Sets the keys that make up `view.look`, and leaves the rest.
void apply_look(View& view);

}  // namespace wavetank
