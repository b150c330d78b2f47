#include "scene/schema/schema.hpp"

namespace wavetank {

// clang-format off
template <>
const Schema<Probe>& schema() {
    static const Schema<Probe> table{"probe", {
        {&Probe::name, {.key = "name", .label = "Name", .help = "Its column in the output, and its name in keys."}},
        {&Probe::position, {.key = "position", .label = "Position", .unit = "m",
            .help = "Where it reads u, bilinear between cell centres.", .valid = any_number, .required = true}},
        {&Probe::predicted_displacement, {.key = "predicted_displacement", .label = "Theory: wave", .unit = "m",
            .help = "A formula in t and the scene's settings, drawn beside the trace.",
            .is_height = true}},
        {&Probe::predicted_frequencies, {.key = "predicted_frequencies", .label = "Theory: peaks", .unit = "Hz",
            .help = "Formulas in the scene's settings, marked on the spectrum."}},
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
