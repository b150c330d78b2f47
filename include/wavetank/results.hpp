#pragma once

#include <complex>
#include <optional>
#include <string>
#include <vector>

/// What a RippleTank's measurements return, in SI units. Values for the cells are laid out as in a RippleTank::Field.
namespace wavetank::results {

struct Series {
    /// Of each step.
    std::vector<double> times;
    /// The number of probes, which is 1 unless `is_array`.
    int width = 1;
    /// Whether it is of a line or a ring.
    bool is_array = false;
    /// A row for each time, with a value for each probe.
    std::vector<float> values;
};

struct Phasors {
    double frequency = 0;
    int width = 0;
    int height = 0;
    /// A·exp(iφ) for each cell, where u = A·sin(θ + φ) while the reference source sends sin θ.
    std::vector<std::complex<float>> values;
    std::vector<std::string> warnings;
};

struct Power {
    double frequency = 0;
    /// The names of the scene's screens.
    std::vector<std::string> screens;
    /// For each screen, towards the right of one who looks from its `from` to its `to`.
    std::vector<double> values;
    /// "W" for water, "W/m" for sound and light, and "m²/s" for a membrane.
    std::string unit;
    /// On the finer grid: the greatest change of a value, over the greatest value.
    std::optional<double> change;
    std::vector<std::string> warnings;
};

/// Far away, the wave is that of one point source in the middle of the tank, whose amplitude and phase depend on the
/// direction.
struct FarField {
    double frequency = 0;
    /// In degrees counter-clockwise from x, evenly from −180 to 180.
    std::vector<double> angles;
    /// That source's A·exp(iφ) for each angle. NaN behind a barrier or a closed edge.
    std::vector<std::complex<double>> values;
    /// Whether a source reaches the open edges, so that this is only what the objects add to its wave.
    bool scattered = false;
    /// On the finer grid: the greatest change of an amplitude, over the greatest amplitude.
    std::optional<double> change;
    std::vector<std::string> warnings;
};

struct Spectrum {
    std::vector<double> frequencies;
    /// The names of the scene's screens.
    std::vector<std::string> screens;
    /// For each screen and each frequency, the net power over that with every object taken away. NaN where there is
    /// none without them.
    std::vector<std::vector<double>> transmission;
    /// For which the pulse was followed.
    double time = 0;
    /// On the finer grid: the greatest change of a transmission.
    std::optional<double> change;
    std::vector<std::string> warnings;
};

struct Modes {
    /// Rising, with each degenerate mode listed. There are fewer than were asked for if the tank has no more.
    std::vector<double> frequencies;
    /// π·frequency over the amplitude's rate of decay. Infinite where that is too small to measure.
    std::vector<double> q;
    int width = 0;
    int height = 0;
    /// A value for each cell, mode after mode. Each has a peak of 1.
    std::vector<float> shapes;
    /// On the finer grid: the greatest relative change of a frequency, among the modes that are found there again.
    std::optional<double> change;
    std::vector<std::string> warnings;
};

}  // namespace wavetank::results
