#include "gui/panels/wording.hpp"

#include "scene/wave_kind.hpp"

namespace wavetank {
namespace {

/// The choices of a material and of an edge both start with fixed, free and absorbing.
void reword_walls(ParamInfo& info, WaveType wave) {
    if (wave != WaveType::sound && wave != WaveType::light) return;
    const bool sound = wave == WaveType::sound;
    info.choice_labels = info.choices;
    info.choice_labels[0] = sound ? "Soft (fixed)" : "Metal (fixed)";
    info.choice_labels[1] = sound ? "Hard (free)" : "Magnetic (free)";
    info.help = sound ? "A hard wall reflects sound upright. A soft one holds the pressure at 0, as a pipe's open end "
                        "does. An absorbing one swallows it."
                      : "Metal holds the field at 0. A magnetic wall reflects it upright, as metal does the other "
                        "polarisation. An absorbing one is black.";
}

}  // namespace

void reword(ParamInfo& info, WaveType wave) {
    const Quantity u = quantity_of(wave);
    // Those that are for some kinds only come last, so the rest keep their numbers.
    if (!info.choices.empty() && !is_offered(info.choices.back(), wave)) info.choices.pop_back();
    if (info.key == "material" || info.key == "edges") {
        if (info.kind == ParamKind::choice) reword_walls(info, wave);
    } else if (info.key == "display") {
        info.choice_labels = info.choices;
        info.choice_labels[0] = u.name;
        if (wave == WaveType::sound) info.choice_labels[2] = "Level (dB SPL)";
        info.help =
            "The wave itself, the mean of its square (as it is or in decibels), or the amplitude or phase at a "
            "source's frequency.";
    } else if (info.key == "colormap" && wave == WaveType::light) {
        info.choice_labels = info.choices;
        info.choice_labels.back() = "Light";  // its own name would run into the swatch
    } else if (info.key == "displacement") {
        info.label = u.name;
    } else if (info.key == "speed" && info.kind == ParamKind::number) {
        if (wave == WaveType::sound) info.label = "Sound speed";
        if (wave == WaveType::light) info.label = "Light speed";
    }
}

bool is_offered(std::string_view word, WaveType wave) {
    if (word == "laser" || word == "wavelength") return wave == WaveType::light;
    const bool surface = wave == WaveType::membrane || wave == WaveType::water;
    return surface || (word != "rain" && word != "water" && word != "hull");
}

}  // namespace wavetank
