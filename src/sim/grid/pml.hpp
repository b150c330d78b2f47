#pragma once

#include <optional>
#include <vector>

#include "scene/geometry/painting.hpp"
#include "sim/grid/problem.hpp"

// The absorbing layers: a convolutional perfectly matched layer.
namespace wavetank {

/// The index of the waves that the layers are made for: 1, unless a medium with a far higher speed runs into one.
double layer_index(const Scene& scene, const Painting& painting, double least_index);

/// The filters for each tile along an axis. `courant` is that of open water.
std::vector<std::optional<Stretch>> stretch_along(const Axis& axis, double courant, double layer_index);

/// A matched layer can feed a mode that walls or other edges guide into it, so such layers get plain damping too.
bool needs_damped_pml(const Scene& scene, const Painting& painting);

/// The plain damping of the layers, as damping·dt, at a cell of that index.
double pml_damping(const Problem& problem, int i, int j, double index);

/// The share to keep, at this depth, of a wave that is put into a layer instead of travelling there. Deep in a layer
/// and without the memory that goes with it, it would come back as a slow swell many times its height.
double pml_fade(double depth);

/// Which edges a line source runs on through, at its two ends: an index into Edges::all(), or -1.
std::array<int, 2> pml_sides_entered(const Tank& tank, Vec2 from, Vec2 to);

/// The grid with Neumann outer edges on the PMLs that a plane wave runs along, so that the wave does not sag there.
Grid with_neumann_backs(Grid grid, const Scene& scene);

/// Whether a line source goes on into a layer that it reaches. One that fades out does not.
bool runs_on(const Source& line);

/// Whether imposed lines, which reflect as walls do, could guide a mode into a layer.
bool sources_form_waveguide(const Scene& scene);

}  // namespace wavetank
