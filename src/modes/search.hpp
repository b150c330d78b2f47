#pragma once

#include <complex>
#include <vector>

#include "modes/modes.hpp"
#include "scene/wave_kind.hpp"

// What the ways of finding a region's modes share.
namespace wavetank {

/// Of a closed and even region. Factorising more takes minutes, and cannot be interrupted.
inline constexpr std::size_t most_standing_cells = 2'200'000;

/// A free oscillation of a region: the real part of shape·exp((2πi·frequency − decay)·t).
struct Oscillation {
    double frequency = 0;
    double decay = 0;
    std::vector<std::complex<float>> shape;  ///< for each of Region::cells

    [[nodiscard]] std::complex<double> rate() const { return {-decay, 2 * pi * frequency}; }
};

struct ModeSearch {
    const Problem& problem;
    const Region& region;
    const WaveKind& kind;
    const ModeRequest& request;
    const ModeProgress& progress;
};

/// In the slowest medium.
double cells_per_wave(const Problem& problem, const WaveKind& kind, double frequency);
double frequency_of_wave(const Problem& problem, const WaveKind& kind, double cells);

/// The share of a frequency by which the grid may split two modes that symmetry makes equal.
double grid_splitting(const Problem& problem, const WaveKind& kind, double frequency);

/// How far from the target the request's count of these reaches, with the last one's degenerate partners. It is
/// infinite if there are too few.
double wanted_reach(const ModeSearch& search, std::vector<double> frequencies);

/// The eigenvectors of the step, for a closed and even region. There may be more than were asked for.
std::vector<Oscillation> standing_waves(const ModeSearch& search);

struct Resonances {
    std::vector<Oscillation> found;
    bool sure = true;  ///< false if some may have been missed because they lie too close together
};

/// For any region, by ringing it.
Resonances find_resonances(const ModeSearch& search);

}  // namespace wavetank
