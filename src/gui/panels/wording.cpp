#include "gui/panels/wording.hpp"

#include <algorithm>
#include <array>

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

/// Choices whose names in a file are a specialist's.
void reword_choices(ParamInfo& info) {
    struct Plain {
        std::string_view choice;
        std::string_view label;
    };
    constexpr auto plain = std::to_array<Plain>({{"ricker", "One ripple (Ricker)"},
                                                 {"packet", "Wave packet"},
                                                 {"chirp", "Sweep (chirp)"},
                                                 {"pulse", "Plateau"},
                                                 {"file", "From a file"},
                                                 {"hann", "Bell"},
                                                 {"hull", "Boat"},
                                                 {"periodic", "Wraps round"},
                                                 {"channels", "By colour"},
                                                 {"alpha", "By opacity"},
                                                 {"gray", "Grey"},
                                                 {"centered", "Centred"}});
    if (info.choice_labels.empty()) info.choice_labels = info.choices;
    for (std::string_view& label : info.choice_labels) {
        if (const auto found = std::ranges::find(plain, label, &Plain::choice); found != plain.end())
            label = found->label;
    }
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
    } else if (info.key == "colormap") {
        info.choice_labels = info.choices;
        // Its own name would run into the swatch. A map without a label is not offered.
        info.choice_labels.at(static_cast<std::size_t>(Colormap::wavelength)) = wave == WaveType::light ? "Light" : "";
    } else if (info.key == "displacement") {
        info.label = u.name;
    } else if (info.key == "speed" && info.kind == ParamKind::number) {
        if (wave == WaveType::sound) info.label = "Sound speed";
        if (wave == WaveType::light) info.label = "Light speed";
    }
    reword_choices(info);
}

bool is_offered(std::string_view word, WaveType wave) {
    if (word == "laser" || word == "wavelength") return wave == WaveType::light;
    const bool surface = wave == WaveType::membrane || wave == WaveType::water;
    return surface || (word != "rain" && word != "water" && word != "hull");
}

}  // namespace wavetank
