#include <array>

#include "scene/schema/schema.hpp"

namespace wavetank {

// The studio look is the defaults, so a scene that names no look is drawn as its keys alone say.
void apply_look(View& view) {
    const auto rgb = [](unsigned digits) {
        return Color{(digits >> 16U) / 255.0, (digits >> 8U & 255U) / 255.0, (digits & 255U) / 255.0};
    };
    // clang-format off
    const std::array looks{
        View{},
        View{.colormap = Colormap::lagoon, .color = rgb(0x149ccc), .colormap_mix = 0.6, .smoothness = 0.92,
             .light = Light::day, .background = rgb(0xd9e6ec), .floor = Floor::sand},
        View{.colormap = Colormap::orchid, .color = rgb(0x2850a8), .colormap_mix = 0.7, .smoothness = 0.9,
             .light = Light::sunset, .background = rgb(0x1e1420)},
        View{.colormap = Colormap::ember, .color = rgb(0x1450c8), .colormap_mix = 1, .smoothness = 0.9,
             .light = Light::night, .background = rgb(0x05060c), .bloom = 0.5},
        View{.colormap = Colormap::gold, .color = rgb(0xffd47a), .colormap_mix = 0, .smoothness = 0.9,
             .metalness = 1, .background = rgb(0x14100c)},
        View{.colormap = Colormap::balance, .color = rgb(0xe6f0f5), .colormap_mix = 1, .smoothness = 0.3,
             .light = Light::day, .background = rgb(0xffffff), .floor = Floor::paper},
        View{.colormap = Colormap::wavelength, .color = rgb(0x14161c), .colormap_mix = 1, .smoothness = 0.3,
             .light = Light::night},
    };
    // clang-format on
    const View& look = looks.at(static_cast<std::size_t>(view.look));
    view.colormap = look.colormap;
    view.color = look.color;
    view.colormap_mix = look.colormap_mix;
    view.smoothness = look.smoothness;
    view.metalness = look.metalness;
    view.light = look.light;
    view.background = look.background;
    view.floor = look.floor;
    view.bloom = look.bloom;
}

// clang-format off
template <>
const Schema<View>& schema() {
    static const Schema<View> table{"view", {
        {&View::mode, {.key = "mode", .label = "View", .help = "How the field is drawn.",
            .choices = {"mesh", "cubes", "flat", "water"}}},
        {&View::display, {.key = "display", .label = "Show",
            .help = "The displacement u, the mean of u² (as it is or in decibels), or the amplitude or phase at a "
                    "source's frequency.",
            .choices = {"displacement", "intensity", "decibels", "amplitude", "phase"}}},
        {&View::reference, {.key = "reference", .label = "Reference",
            .help = "The name of the source at whose frequency amplitude and phase are taken. Empty for the first."}},
        {&View::look, {.key = "look", .label = "Look",
            .help = "Sets the light, the material, the background, the floor, the glow and the colour map. Their own "
                    "keys go over it.",
            .choices = {"studio", "lagoon", "sunset", "neon", "gold", "paper", "laser"}}, nullptr, apply_look},
        {&View::colormap, {.key = "colormap", .label = "Colour map", 
            .help = "The colours from trough to crest: a named map, or a list of your own. Wavelength is the colour that "
                    "the reference source's light has.",
            .choices = {"ocean", "ember", "balance", "orchid", "gray", "wavelength", "lagoon", "gold"}}},
        {&View::range, {.key = "range", .label = "Colour range", .unit = "m",
            .help = "The displacement, or the amplitude, at the end of the colour map. 0 follows the waves.",
            .valid = {0, 1e9}, .slider = {0, 10}, .logarithmic = true, .zero_is_auto = true, .is_height = true}},
        {&View::height_scale, {.key = "height_scale", .label = "Height", .unit = "×",
            .help = "How tall the waves are drawn.", .valid = {0, 20}, .slider = {0, 5}}},
        {&View::color, {.key = "color", .label = "Colour", .help = "The colour of the material, or of deep water.",
            .valid = {0, 1}}},
        {&View::colormap_mix, {.key = "colormap_mix", .label = "Wave colours",
            .help = "In 3-D, 0 shows the material's colour alone and 1 the colour map alone.",
            .valid = {0, 1}, .slider = {0, 1}}},
        {&View::smoothness, {.key = "smoothness", .label = "Smoothness", .help = "From matt to polished.",
            .valid = {0, 1}, .slider = {0, 1}}},
        {&View::metalness, {.key = "metalness", .label = "Metalness", .help = "From water or plastic to metal.",
            .valid = {0, 1}, .slider = {0, 1}}},
        {&View::light, {.key = "light", .label = "Light", .help = "The lamps and the sky, in 3-D.",
            .choices = {"studio", "day", "sunset", "night"}}},
        {&View::background, {.key = "background", .label = "Background", .help = "The colour round the tank.",
            .valid = {0, 1}}},
        {&View::scenery, {.key = "scenery", .label = "Scenery",
            .help = "What lies round the tank in the water and mesh views: the plain background, or water that runs "
                    "on under a sky, to the horizon or to a wooded shore.",
            .choices = {"none", "sea", "lake"}}},
        {&View::clouds, {.key = "clouds", .label = "Clouds", .help = "The scenery's sky, from clear to overcast.",
            .valid = {0, 1}, .slider = {0, 1}}},
        {&View::panorama, {.key = "panorama", .label = "Panorama",
            .help = "A PNG or JPEG file of a whole sphere, twice as wide as high, to take the scenery's place."}},
        {&View::sky_turn, {.key = "sky_turn", .label = "Turn sky", .unit = "°",
            .help = "The azimuth from which the camera faces the sun, or the middle of the panorama.",
            .valid = any_number, .slider = {-180, 180}}},
        {&View::floor, {.key = "floor", .label = "Floor", .help = "What lies under the water, in the water view.",
            .choices = {"tiles", "sand", "paper"}}},
        {&View::water_depth, {.key = "water_depth", .label = "Depth", .unit = "×",
            .help = "How deep the water view draws the water. It does not change the waves.",
            .valid = {0.1, 4}, .slider = {0.1, 4}, .logarithmic = true}},
        {&View::picture, {.key = "picture", .label = "Picture",
            .help = "A PNG or JPEG file to drape on the mesh or the cubes, or to lay on the floor of the water view."}},
        {&View::contours, {.key = "contours", .label = "Contours",
            .help = "Lines of equal value in the flat view: this many from 0 to the range.",
            .valid = {0, 50}, .slider = {0, 12}}},
        {&View::nodal_lines, {.key = "nodal_lines", .label = "Nodal lines",
            .help = "Draws the lines on which theory says that a pair, a row or slits leave the tank calm."}},
        {&View::shadows, {.key = "shadows", .label = "Shadows", .help = "Whether waves and walls cast shadows."}},
        {&View::bloom, {.key = "bloom", .label = "Glow", .help = "How much light spills round what is bright.",
            .valid = {0, 1}, .slider = {0, 1}}},
        {&View::blur, {.key = "blur", .label = "Lens blur",
            .help = "Depth of field, in 3-D: how much the lens blurs what is nearer or farther than the focus.",
            .valid = {0, 1}, .slider = {0, 1}}},
        {&View::focus, {.key = "focus", .label = "Focus", .unit = "m",
            .help = "How far beyond the point that is looked at the picture is sharp. Below 0 it is nearer.",
            .valid = any_number, .slider = {-5, 5}}},
        {&View::cubes, {.key = "cubes", .label = "Cubes",
            .help = "Cubes along the tank's longer side, and at most one a cell. 0 fits them to the waves.",
            .valid = {0, 1024}, .slider = {16, 512}, .logarithmic = true, .zero_is_auto = true}},
        {&View::cube_objects, {.key = "cube_objects", .label = "Cube walls",
            .help = "Whether the cubes view builds walls of cubes too."}},
        {&View::azimuth, {.key = "azimuth", .label = "Azimuth", .unit = "°",
            .help = "The camera's place round the tank. 0 looks along +y.",
            .valid = any_number, .slider = {-180, 180}}},
        {&View::elevation, {.key = "elevation", .label = "Elevation", .unit = "°",
            .help = "The camera's angle above the surface.", .valid = {5, 90}, .slider = {5, 90}}},
        {&View::perspective, {.key = "perspective", .label = "Wide angle", .unit = "×",
            .help = "Brings the camera this many times nearer, with a lens as much wider, which shows more of the sky.",
            .valid = {1, 8}, .slider = {1, 8}, .logarithmic = true}},
        {&View::zoom, {.key = "zoom", .label = "Zoom", .unit = "×", .help = "1 fits the whole tank.",
            .valid = {0.2, 50}, .slider = {0.2, 50}, .logarithmic = true}},
        {&View::pan, {.key = "pan", .label = "Pan", .unit = "m",
            .help = "From the tank's centre to the point that is looked at.", .valid = any_number}},
        {&View::turntable, {.key = "turntable", .label = "Turntable", .unit = "°/s",
            .help = "How fast the camera goes round the tank, in seconds of the clock or of a video.",
            .valid = {-3600, 3600}, .slider = {-45, 45}, .by_clock = true}},
        {&View::fit, {.key = "fit", .label = "Frame",
            .help = "What a zoom of 1 shows: the whole tank, or as much of it as fills the picture to its corners.",
            .choices = {"whole", "fill"}, .choice_labels = {"Whole", "Filled"}}},
        {&View::sway, {.key = "sway", .label = "Sway", .unit = "°",
            .help = "How far the camera swings slowly to each side, in 3-D.", .valid = {0, 180}, .slider = {0, 30}}},
        {&View::sway_period, {.key = "sway_period", .label = "Sway period", .unit = "s",
            .help = "The time of one swing there and back, in seconds of the clock or of a video.",
            .valid = {0.1, 1e6}, .slider = {2, 60}, .logarithmic = true, .by_clock = true}},
        {&View::time_scale, {.key = "time_scale", .label = "Play speed", .unit = "s/s",
            .help = "Simulated seconds for each second of the clock or of a video.",
            .valid = positive, .slider = {0.01, 20}, .logarithmic = true}},
        {&View::poster_time, {.key = "poster_time", .label = "Picture time", .unit = "s",
            .help = "The time of a rendered picture, unless --time is given.", .valid = not_negative}},
    }};
    return table;
}
// clang-format on

}  // namespace wavetank
