#include "scene/schema.hpp"

namespace wavetank {

// clang-format off
template <>
const Schema<Tank>& schema() {
    static const Schema<Tank> table{"tank", {
        {&Tank::size, {.key = "size", .label = "Size", .unit = "m",
            .help = "Width and height. The height is rounded to whole cells.",
            .valid = positive, .slider = {1, 100}, .logarithmic = true}},
        {&Tank::resolution, {.key = "resolution", .label = "Resolution", .unit = "cells",
            .help = "Cells across the width. More are more accurate, and slower.",
            .valid = {min_grid_side, max_grid_side}, .slider = {32, 4096}, .logarithmic = true}},
        {&Tank::speed, {.key = "speed", .label = "Wave speed", .unit = "m/s",
            .help = "How fast waves travel in open water.",
            .valid = positive, .slider = {0.1, 10}, .logarithmic = true}},
        {&Tank::damping, {.key = "damping", .label = "Damping", .unit = "1/s",
            .help = "Amplitudes decay as exp(−damping·t).",
            .valid = not_negative, .slider = {0, 5}, .logarithmic = true}},
        {&Tank::edges, {.key = "edges", .label = "Edges",
            .help = "Fixed edges reflect waves upside down and free ones upright. Absorbing edges let them out. "
                    "Periodic ones, in opposite pairs, wrap round."}},
        {&Tank::courant, {.key = "courant", .label = "Courant number",
            .help = "Cells that the fastest wave crosses in one step.",
            .valid = {0.001, 0.707}, .slider = {0.05, 0.707}}},
    }};
    return table;
}

template <>
const Schema<View>& schema() {
    static const Schema<View> table{"view", {
        {&View::mode, {.key = "mode", .label = "View", .help = "How the field is drawn.",
            .choices = {"mesh", "cubes", "flat"}}},
        {&View::colormap, {.key = "colormap", .label = "Colour map", .help = "The colours from trough to crest.",
            .choices = {"ocean", "ember", "balance", "orchid", "gray"}}},
        {&View::range, {.key = "range", .label = "Range", .unit = "m",
            .help = "The displacement at the ends of the colour map. 0 follows the waves.",
            .valid = {0, 1e9}, .slider = {0, 10}, .logarithmic = true}},
        {&View::height_scale, {.key = "height_scale", .label = "Height", .unit = "×",
            .help = "How tall the waves are drawn.", .valid = {0, 20}, .slider = {0, 5}}},
        {&View::color, {.key = "color", .label = "Colour", .help = "The colour of the material.", .valid = {0, 1}}},
        {&View::colormap_mix, {.key = "colormap_mix", .label = "Map mix",
            .help = "In 3-D, 0 shows the material's colour alone and 1 the colour map alone.",
            .valid = {0, 1}, .slider = {0, 1}}},
        {&View::smoothness, {.key = "smoothness", .label = "Smoothness", .help = "From matt to polished.",
            .valid = {0, 1}, .slider = {0, 1}}},
        {&View::metalness, {.key = "metalness", .label = "Metalness", .help = "From water or plastic to metal.",
            .valid = {0, 1}, .slider = {0, 1}}},
        {&View::shadows, {.key = "shadows", .label = "Shadows", .help = "Whether waves and walls cast shadows."}},
        {&View::cubes, {.key = "cubes", .label = "Cubes",
            .help = "Cubes along the tank's longer side, and at most one a cell.",
            .valid = {4, 1024}, .slider = {16, 512}, .logarithmic = true}},
        {&View::azimuth, {.key = "azimuth", .label = "Azimuth", .unit = "°",
            .help = "The camera's place round the tank. 0 looks along +y.",
            .valid = any_number, .slider = {-180, 180}}},
        {&View::elevation, {.key = "elevation", .label = "Elevation", .unit = "°",
            .help = "The camera's angle above the surface.", .valid = {5, 90}, .slider = {5, 90}}},
        {&View::zoom, {.key = "zoom", .label = "Zoom", .unit = "×", .help = "1 fits the whole tank.",
            .valid = {0.2, 50}, .slider = {0.2, 50}, .logarithmic = true}},
        {&View::pan, {.key = "pan", .label = "Pan", .unit = "m",
            .help = "From the tank's centre to the point that is looked at.", .valid = any_number}},
        {&View::time_scale, {.key = "time_scale", .label = "Time scale", .unit = "×",
            .help = "Simulated seconds for each second of the clock or of a video.",
            .valid = positive, .slider = {0.01, 20}, .logarithmic = true}},
        {&View::poster_time, {.key = "poster_time", .label = "Poster time", .unit = "s",
            .help = "The time of a rendered picture, unless --time is given.", .valid = not_negative}},
    }};
    return table;
}

template <>
const Schema<Initial>& schema() {
    static const Schema<Initial> table{"initial", {
        {&Initial::displacement, {.key = "displacement", .label = "Displacement", .unit = "m",
            .help = "u at time 0.", .valid = any_amplitude}},
        {&Initial::velocity, {.key = "velocity", .label = "Velocity", .unit = "m/s",
            .help = "∂u/∂t at time 0.", .valid = any_number}},
        {&Initial::start, {.key = "start", .label = "Start",
            .help = "A classic start takes the velocity to be that of the step before time 0, as simple demos do. "
                    "It is an order less accurate.",
            .choices = {"centered", "classic"}}},
    }};
    return table;
}

template <>
const Schema<Rain>& schema() {
    static const Schema<Rain> table{"rain", {
        {&Rain::rate, {.key = "rate", .label = "Rate", .unit = "1/s",
            .help = "Drops a second, on average, at random places. At most 16 fall in one step.",
            .valid = not_negative, .slider = {0, 50}, .logarithmic = true}},
        {&Rain::radius, {.key = "radius", .label = "Radius", .unit = "m", .help = "σ of a typical drop.",
            .valid = positive, .slider = {0.03, 1}, .logarithmic = true}},
        {&Rain::amplitude, {.key = "amplitude", .label = "Strength", .unit = "m",
            .help = "The height of the largest drops.", .valid = any_amplitude, .slider = {0, 2}}},
        {&Rain::seed, {.key = "seed", .label = "Seed", .help = "The same seed gives the same rain.",
            .valid = {0, 2147483647}}},
    }};
    return table;
}

template <>
const Schema<Poke>& schema() {
    static const Schema<Poke> table{"poke", {
        {&Poke::position, {.key = "position", .label = "Position", .unit = "m", .help = "Its centre, in the tank.",
            .valid = any_number, .required = true}},
        {&Poke::radius, {.key = "radius", .label = "Radius", .unit = "m", .help = "σ, in q = r²/2σ².",
            .valid = positive}},
        {&Poke::amplitude, {.key = "amplitude", .label = "Strength", .unit = "m", .help = "Its height at the centre.",
            .valid = any_amplitude}},
        {&Poke::profile, {.key = "profile", .label = "Profile",
            .help = "A drop is (1−q)·exp(−q), which displaces no net volume. A gaussian is exp(−q).",
            .choices = {"drop", "gaussian"}}},
        {&Poke::time, {.key = "time", .label = "Time", .unit = "s",
            .help = "It is added, at rest, at the first step at or after this time.", .valid = not_negative}},
        {&Poke::keep_level, {.key = "keep_level", .label = "Keep level",
            .help = "Reshapes a drop that a wall or an edge cuts, so that it still displaces no net volume.",
            .used_by = "profile drop"}, [](const Poke& poke) { return poke.profile == Profile::drop; }},
    }};
    return table;
}

template <>
const Schema<Probe>& schema() {
    static const Schema<Probe> table{"probe", {
        {&Probe::name, {.key = "name", .label = "Name", .help = "Its column in the output, and its name in keys."}},
        {&Probe::position, {.key = "position", .label = "Position", .unit = "m",
            .help = "Where it reads u, bilinear between cell centres.", .valid = any_number, .required = true}},
    }};
    return table;
}

template <>
const Schema<Change>& schema() {
    static const Schema<Change> table{"change", {
        {&Change::time, {.key = "time", .label = "Time", .unit = "s",
            .help = "It starts at the first step at or after this time.", .valid = not_negative}},
        {&Change::key, {.key = "key", .label = "Setting", .help = "The setting, named as for --set.",
            .required = true}},
        {&Change::value, {.key = "value", .label = "Value", .help = "The setting's new value.", .required = true}},
        {&Change::over, {.key = "over", .label = "Glide", .unit = "s",
            .help = "How long it takes to glide there, at a steady rate.", .valid = not_negative}},
    }};
    return table;
}
// clang-format on

}  // namespace wavetank
