#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include "scene/scene.hpp"
#include "sim/grid/problem.hpp"

// The cells that a source pushes on, and a probe reads.
namespace wavetank {

struct Corner {
    int i = 0;
    int j = 0;
    double weight = 0;
};

/// The four cells round a point with their bilinear weights, folded in at the edges. Off the grid, all weights are 0.
std::array<Corner, 4> corners(const Grid& grid, Vec2 point);

/// Each step, the cell gains Im(weight × what its source sends).
struct Tap {
    std::uint32_t cell = 0;
    std::uint32_t source = 0;
    std::complex<double> weight;
};

/// Appends the taps of a source where it is at `time`. A point sends s(t), and a line s(t + dt) − s(t − dt).
void add_taps(std::vector<Tap>& taps, const Problem& problem, const Tank& tank, const Source& source,
              std::uint32_t number, double time);

/// The same for a short line, all of whose push is gathered at its position.
void add_gathered_taps(std::vector<Tap>& taps, const Problem& problem, const Source& line, std::uint32_t number);

/// Appends the cells that an imposed source holds, each to Im(weight × its signal).
void add_held_taps(std::vector<Tap>& taps, const Problem& problem, const Tank& tank, const Source& source,
                   std::uint32_t number);

}  // namespace wavetank
