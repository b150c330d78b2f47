#pragma once

#include "sim/grid/problem.hpp"

namespace wavetank {

/// How hard a source of one frequency must push on a cell for its wave to have the source's amplitude. On a membrane
/// that does not depend on the frequency.
struct Coupling {
    double point = 1;  ///< over what a point needs on a membrane, whose wave is then the Hankel function H₀(kr)
    double line = 1;   ///< over what a line needs there
    double phase_speed = 0;

    static Coupling at(const Problem& problem, int i, int j, double frequency);
    /// At a point's position, or the middle of a line.
    static Coupling of(const Problem& problem, const Source& source);
};

/// How many times as fast as the tank's own medium the one at a source is, for the shortest signal that the grid
/// carries there. It is 1 on a membrane whose media have only an index, since their scenes are promised the signals
/// they had.
double local_pace(const Scene& scene, const Problem& problem, const Source& source);

/// The depth in metres at a point of a tank of water, or the tank's greatest depth if the point is dry.
double depth_under(const Problem& problem, Vec2 point);

/// Gives the sources that have a wavelength the frequency of that wave where they are.
void tune_to_depth(Scene& scene, const Problem& problem);

}  // namespace wavetank
