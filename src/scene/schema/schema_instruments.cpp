#include "scene/schema/schema.hpp"

namespace wavetank {
namespace {

template <ProbeShape... Shapes>
bool laid_out_as(const Probe& probe) {
    return ((probe.shape == Shapes) || ...);
}

}  // namespace

// clang-format off
template <>
const Schema<Probe>& schema() {
    using enum ProbeShape;
    static const Schema<Probe> table{"probe", {
        {&Probe::name, {.key = "name", .label = "Name", .help = "Its column in the output, and its name in keys."}},
        {&Probe::shape, {.key = "shape", .label = "Shape",
            .help = "One point, or an array of them along a line or round a ring.",
            .choices = {"point", "line", "ring"}}},
        {&Probe::position, {.key = "position", .label = "Position", .unit = "m",
            .help = "Where it reads u, bilinear between cell centres.", .valid = any_number, .required = true,
            .used_by = "shape point"}, laid_out_as<point>},
        {&Probe::from, {.key = "from", .label = "From", .unit = "m", .help = "Its first point.",
            .valid = any_number, .required = true, .used_by = "shape line"}, laid_out_as<line>},
        {&Probe::to, {.key = "to", .label = "To", .unit = "m", .help = "Its last point.",
            .valid = any_number, .required = true, .used_by = "shape line"}, laid_out_as<line>},
        {&Probe::center, {.key = "center", .label = "Centre", .unit = "m", .help = "The ring's centre.",
            .valid = any_number, .required = true, .used_by = "shape ring"}, laid_out_as<ring>},
        {&Probe::radius, {.key = "radius", .label = "Radius", .unit = "m",
            .help = "The ring's radius. Its points go counter-clockwise from the right.",
            .valid = positive, .required = true, .used_by = "shape ring"}, laid_out_as<ring>},
        {&Probe::count, {.key = "count", .label = "Count", .help = "How many points there are, evenly spaced.",
            .valid = {1, 1000}, .slider = {1, 128}, .used_by = "shape line, ring"}, laid_out_as<line, ring>},
        {&Probe::play_at, {.key = "play_at", .label = "Play back at", .unit = "s",
            .help = "From this time its points send what they have heard, last first.",
            .valid = {0, infinity}, .used_by = "shape line, ring"}, laid_out_as<line, ring>},
        {&Probe::listen_from, {.key = "listen_from", .label = "Listen from", .unit = "s",
            .help = "What they heard before this time is not played back.",
            .valid = not_negative, .used_by = "shape line, ring"}, laid_out_as<line, ring>},
        {&Probe::gain, {.key = "gain", .label = "Gain", .unit = "×",
            .help = "At 1, a wave that came head-on goes back as high as it came.",
            .valid = {-1000, 1000}, .slider = {0, 4}, .used_by = "shape line, ring"}, laid_out_as<line, ring>},
        {&Probe::file, {.key = "file", .label = "Recording",
            .help = "A CSV file from `run --probes`, to play back in place of what they have heard.",
            .used_by = "shape line, ring"}, laid_out_as<line, ring>},
        {&Probe::predicted_displacement, {.key = "predicted_displacement", .label = "Theory: wave", .unit = "m",
            .help = "A formula in t and the scene's settings, drawn beside the trace.", .used_by = "shape point",
            .is_height = true}, laid_out_as<point>},
        {&Probe::predicted_frequencies, {.key = "predicted_frequencies", .label = "Theory: peaks", .unit = "Hz",
            .help = "Formulas in the scene's settings, marked on the spectrum.", .used_by = "shape point"},
            laid_out_as<point>},
    }};
    return table;
}

template <>
const Schema<Screen>& schema() {
    static const Schema<Screen> table{"screen", {
        {&Screen::name, {.key = "name", .label = "Name", .help = "Its name in outputs and in keys."}},
        {&Screen::from, {.key = "from", .label = "From", .unit = "m", .help = "One end, in the tank.",
            .valid = any_number, .required = true}},
        {&Screen::to, {.key = "to", .label = "To", .unit = "m", .help = "The other end.",
            .valid = any_number, .required = true}},
        {&Screen::predicted_displacement, {.key = "predicted_displacement", .label = "Theory: wave", .unit = "m",
            .help = "A formula in s, x, y, t and the scene's settings, drawn beside the displacement.",
            .is_height = true}},
        {&Screen::predicted_intensity, {.key = "predicted_intensity", .label = "Theory: fringes", .unit = "m²",
            .help = "A formula in s, x, y and the scene's settings, drawn beside the mean intensity.",
            .is_height = true}},
        {&Screen::fit_height, {.key = "fit_height", .label = "Fit its height",
            .help = "Scales the predicted intensity to the measured one, for a theory that gives only its shape."}},
        {&Screen::predicted_peaks, {.key = "predicted_peaks", .label = "Theory: peaks", .unit = "m",
            .help = "Formulas in the scene's settings: the values of s at which the intensity should peak."}},
    }};
    return table;
}
// clang-format on

}  // namespace wavetank
