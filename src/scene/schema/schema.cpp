#include "scene/schema/schema.hpp"

namespace wavetank {

// clang-format off
template <>
const Schema<Tank>& schema() {
    static const Schema<Tank> table{"tank", {
        {&Tank::wave, {.key = "wave", .label = "Kind of wave",
            .help = "What u is: a membrane's displacement, the height of water, the pressure of sound or the electric "
                    "field of light. Only in water does a wave's speed depend on its length.",
            .choices = {wave_names.begin(), wave_names.end()}}},
        {&Tank::size, {.key = "size", .label = "Size", .unit = "m",
            .help = "Width and height. The height is rounded to whole cells.",
            .valid = positive, .slider = {1, 100}, .logarithmic = true}},
        {&Tank::resolution, {.key = "resolution", .label = "Resolution", .unit = "cells",
            .help = "Cells across the width. More are more accurate, and slower.",
            .valid = {min_grid_side, max_grid_side}, .slider = {32, 4096}, .logarithmic = true}},
        {&Tank::speed, {.key = "speed", .label = "Wave speed", .unit = "m/s",
            .help = "How fast waves travel outside any medium.",
            .valid = positive, .slider = {0.1, 10}, .logarithmic = true, .wave = all_but_water}},
        {&Tank::depth, {.key = "depth", .label = "Depth", .unit = "m",
            .help = "From the still surface down to the bed. Where it is 0 or less there is land.",
            .valid = any_number, .slider = {0.02, 3}, .logarithmic = true, .wave = WaveType::water}},
        {&Tank::gravity, {.key = "gravity", .label = "Gravity", .unit = "m/s²", .help = "It pulls long waves flat.",
            .valid = positive, .slider = {0.5, 30}, .logarithmic = true, .wave = WaveType::water}},
        {&Tank::surface_tension, {.key = "surface_tension", .label = "Surface tension", .unit = "N/m",
            .help = "It speeds up ripples, which on clean water are those under 17 mm long.",
            .valid = not_negative, .slider = {0, 0.5}, .wave = WaveType::water}},
        {&Tank::density, {.key = "density", .label = "Density", .unit = "kg/m³",
            .help = "A denser liquid feels its surface tension less. For sound it is that outside any medium.",
            .valid = positive, .slider = {500, 15000}, .logarithmic = true,
            .wave = {WaveType::water, WaveType::sound}}},
        {&Tank::viscosity, {.key = "viscosity", .label = "Viscosity", .unit = "m²/s",
            .help = "Kinematic. A wave of wavenumber k decays as exp(−2·viscosity·k²·t).",
            .valid = not_negative, .slider = {0, 0.001}, .logarithmic = true, .wave = WaveType::water}},
        {&Tank::surf, {.key = "surf", .label = "Surf depth", .unit = "m",
            .help = "Waves die away in water shallower than this, as they do by breaking. At 0 a shore reflects them.",
            .valid = not_negative, .slider = {0, 0.5}, .wave = WaveType::water}},
        {&Tank::damping, {.key = "damping", .label = "Damping", .unit = "per s",
            .help = "How fast waves die away: as exp(−damping·t).",
            .valid = not_negative, .slider = {0, 5}, .logarithmic = true}},
        {&Tank::edges, {.key = "edges", .label = "Edges",
            .help = "Fixed edges reflect waves upside down. Free ones reflect them upright, as a hard wall does sound "
                    "and water. Absorbing edges let them out. Periodic ones, in opposite pairs, wrap round."}},
        {&Tank::courant, {.key = "courant", .label = "Courant number",
            .help = "Cells that the fastest wave crosses in one step.",
            .valid = {0.001, 0.707}, .slider = {0.05, 0.707}}},
        {&Tank::staircase, {.key = "staircase", .label = "Staircase walls",
            .help = "Free walls fill whole cells, as in simple demos. It is an order less accurate."}},
    }};
    return table;
}

template <>
const Schema<Initial>& schema() {
    static const Schema<Initial> table{"initial", {
        {&Initial::displacement, {.key = "displacement", .label = "Displacement", .unit = "m",
            .help = "u at time 0.", .valid = any_amplitude, .is_height = true}},
        {&Initial::velocity, {.key = "velocity", .label = "Velocity", .unit = "m/s",
            .help = "∂u/∂t at time 0.", .valid = any_number, .is_height = true}},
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
        {&Rain::rate, {.key = "rate", .label = "Rain", .unit = "per s",
            .help = "Drops a second, on average, at random places. At most 16 fall in one step.",
            .valid = not_negative, .slider = {0, 50}, .logarithmic = true}},
        {&Rain::radius, {.key = "radius", .label = "Radius", .unit = "m", .help = "The width σ of a typical drop.",
            .valid = positive, .slider = {0.03, 1}, .logarithmic = true}},
        {&Rain::amplitude, {.key = "amplitude", .label = "Strength", .unit = "m",
            .help = "The height of the largest drops.", .valid = any_amplitude, .slider = {0, 2}, .is_height = true}},
        {&Rain::seed, {.key = "seed", .label = "Pattern", .help = "The same number gives the same rain.",
            .valid = {0, 2147483647}}},
        {&Rain::follow, {.key = "follow", .label = "Follow music",
            .help = "Its rate follows the music's loudness, or its drops fall together on the beats.",
            .choices = {"none", "loudness", "beats"}}},
        {&Rain::band, {.key = "band", .label = "Band", .unit = "Hz",
            .help = "The lowest and the highest pitch that it listens to.", .valid = {0, 1e6}, .slider = {20, 20000},
            .logarithmic = true, .used_by = "follow loudness, beats", .of_music = true},
            [](const Rain& rain) { return rain.follow != Follow::none; }},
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
            .valid = any_amplitude, .is_height = true}},
        {&Poke::profile, {.key = "profile", .label = "Profile",
            .help = "A drop is (1−q)·exp(−q), which displaces no net volume. A gaussian is exp(−q).",
            .choices = {"drop", "gaussian"}, .choice_labels = {"Drop", "Bump"}}},
        {&Poke::time, {.key = "time", .label = "Time", .unit = "s",
            .help = "It is added, at rest, at the first step at or after this time.", .valid = not_negative}},
        {&Poke::keep_level, {.key = "keep_level", .label = "Keep level",
            .help = "Reshapes a drop that a wall or an edge cuts, so that it still displaces no net volume.",
            .used_by = "profile drop"}, [](const Poke& poke) { return poke.profile == Profile::drop; }},
        {&Poke::order, {.key = "order", .label = "Order",
            .help = "Marks what a take recorded. Such entries follow the others of their step, lowest first.",
            .valid = {0, 2147483647}}},
    }};
    return table;
}

template <>
const Schema<Note>& schema() {
    constexpr auto has_position = [](const Note& note) {
        return note.shape == NoteShape::label || note.shape == NoteShape::paths;
    };
    constexpr auto has_ends = [](const Note& note) {
        return note.shape != NoteShape::label && note.shape != NoteShape::paths;
    };
    constexpr auto has_text = [](const Note& note) { return note.shape <= NoteShape::line; };
    static const Schema<Note> table{"note", {
        {&Note::name, {.key = "name", .label = "Name", .help = "Its name in keys."}},
        {&Note::shape, {.key = "shape", .label = "Shape",
            .help = "A ruler shows its length in metres and wavelengths, and a protractor its angle. Paths shows how "
                    "far the two nearest sources or slits are, and the difference.",
            .choices = {"label", "arrow", "line", "ruler", "protractor", "paths"}}},
        {&Note::text, {.key = "text", .label = "Text", .help = "What it says. An arrow says it at its tail.",
            .used_by = "label, arrow, line"}, has_text},
        {&Note::position, {.key = "position", .label = "Position", .unit = "m",
            .help = "The middle of the text, or where the paths meet.",
            .valid = any_number, .required = true, .used_by = "label, paths"}, has_position},
        {&Note::center, {.key = "center", .label = "Centre", .unit = "m", .help = "Where the arms meet.",
            .valid = any_number, .required = true, .used_by = "protractor"},
            [](const Note& note) { return note.shape == NoteShape::protractor; }},
        {&Note::from, {.key = "from", .label = "From", .unit = "m", .help = "One end, or an arrow's tail.",
            .valid = any_number, .required = true, .used_by = "arrow, line, ruler, protractor"}, has_ends},
        {&Note::to, {.key = "to", .label = "To", .unit = "m", .help = "The other end, or an arrow's head.",
            .valid = any_number, .required = true, .used_by = "arrow, line, ruler, protractor"}, has_ends},
        {&Note::height, {.key = "height", .label = "Text height", .unit = "m",
            .help = "The height of a line of text in the tank. 0 keeps it at the size of the window's text.",
            .valid = not_negative, .zero_is_auto = true, .used_by = "label, arrow, line"}, has_text},
        {&Note::color, {.key = "color", .label = "Colour", .help = "Of its lines and text.", .valid = {0, 1}}},
    }};
    return table;
}

template <>
const Schema<Float>& schema() {
    static const Schema<Float> table{"float", {
        {&Float::name, {.key = "name", .label = "Name", .help = "Its name in keys."}},
        {&Float::shape, {.key = "shape", .label = "Shape", .help = "What it looks like.", .choices = {"cork", "duck"}}},
        {&Float::position, {.key = "position", .label = "Position", .unit = "m",
            .help = "Where it bobs and tilts. Waves do not carry it off.", .valid = any_number, .required = true}},
        {&Float::size, {.key = "size", .label = "Size", .unit = "m",
            .help = "Its length. 0 takes a 25th of the tank's longer side.", .valid = not_negative,
            .slider = {0, 2}, .zero_is_auto = true}},
        {&Float::angle, {.key = "angle", .label = "Angle", .unit = "°", .help = "The way that it faces.",
            .valid = any_number, .slider = {-180, 180}}},
    }};
    return table;
}

template <>
const Schema<Slider>& schema() {
    static const Schema<Slider> table{"slider", {
        {&Slider::key, {.key = "key", .label = "Setting", .help = "The setting, named as for --set.",
            .required = true}},
        {&Slider::label, {.key = "label", .label = "Label", .help = "Its label, if not the setting's own."}},
        {&Slider::range, {.key = "range", .label = "Range", .help = "Its two ends, if not the setting's own.",
            .valid = any_number}},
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
            .help = "How long it takes to glide there.", .valid = not_negative}},
        {&Change::ease, {.key = "ease", .label = "Ease",
            .help = "A glide keeps a steady rate, or starts gently (in), ends gently (out), or does both.",
            .choices = {"none", "in", "out", "both"}}},
        {&Change::order, {.key = "order", .label = "Order",
            .help = "Marks what a take recorded. Such entries follow the others of their step, lowest first.",
            .valid = {0, 2147483647}}},
    }};
    return table;
}
// clang-format on

}  // namespace wavetank
