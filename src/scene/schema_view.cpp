#include "scene/schema.hpp"

namespace wavetank {

// clang-format off
template <>
const Schema<View>& schema() {
    static const Schema<View> table{"view", {
        {&View::mode, {.key = "mode", .label = "View", .help = "How the field is drawn.",
            .choices = {"mesh", "cubes", "flat"}}},
        {&View::display, {.key = "display", .label = "Show",
            .help = "The displacement u, the mean of u² (as it is or in decibels), or the amplitude or phase at a "
                    "source's frequency.",
            .choices = {"displacement", "intensity", "decibels", "amplitude", "phase"}}},
        {&View::reference, {.key = "reference", .label = "Reference",
            .help = "The name of the source at whose frequency amplitude and phase are taken. Empty for the first."}},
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
        {&View::turntable, {.key = "turntable", .label = "Turntable", .unit = "°/s",
            .help = "How fast the camera goes round the tank, in seconds of the clock or of a video.",
            .valid = {-3600, 3600}, .slider = {-45, 45}}},
        {&View::time_scale, {.key = "time_scale", .label = "Time scale", .unit = "×",
            .help = "Simulated seconds for each second of the clock or of a video.",
            .valid = positive, .slider = {0.01, 20}, .logarithmic = true}},
        {&View::poster_time, {.key = "poster_time", .label = "Poster time", .unit = "s",
            .help = "The time of a rendered picture, unless --time is given.", .valid = not_negative}},
    }};
    return table;
}
// clang-format on

}  // namespace wavetank
