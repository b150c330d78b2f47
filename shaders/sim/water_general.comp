#version 430
#extension GL_GOOGLE_include_directive : require
// One step of tiles of water with a bed of their own. An invocation takes one vec4 of each level, so ROWS is 1.
// variants: PML_X=0 PASSED=1 | PML_X=0 PML_Y=0 SQUARES=1 | FETCH=1 PASSED=1
#ifndef SQUARES
#define SQUARES 0
#endif

#include "sim/advance.glsl"
#include "sim/pml.glsl"
#include "sim/water.glsl"

#if SQUARES
layout(std430, binding = 5) restrict buffer Squares { vec4 squares[]; };
#endif

void main() {
    Strip strip;
    if (!find_strip(strip)) return;
    Stretch x = stretch_x(strip);
    Stretch y = stretch_y(strip, strip.row);
    int at = cell_index(strip.cell) / 4;
    int up = pitch / 4;
    int bed = strip.tile.first + strip.row * BED_ROW + strip.quad;

    // What the level above adds to the force, or on the surface the viscosity.
    vec4 from_above = PASSED != 0 ? SCRATCH(at + level_stride) : vec4(0.0);
    vec4 own = pressure(0, at);
    for (int level = 0; level < LEVELS; ++level) {
        Slopes slopes = slopes_of(own, pressure(level, at - 1).w, pressure(level, at + 1).x, pressure(level, at - up),
                                  pressure(level, at + up));
        vec4 below = level + 1 < LEVELS ? pressure(level + 1, at) : own;
        precise vec4 lift = level + 1 < LEVELS ? POOL(bed + BED_COUPLING + 4 * level) * (below - own) : vec4(0.0);
        Slopes flux = through(slopes, bed + level * BED_LINKS);
        int slot = strip.tile.pml + level * pml_tiles;
        precise vec4 force = (from_above + stretched_divergence(flux, x, y, slot, strip.quad, strip.row)) + lift;
        vec4 here = PASSED != 0 && level == 0 ? U(at) : own;
        int cell = at + level * level_stride;
        p[cell] = advanced(here, P(cell), force, POOL(bed + BED_PUSH + 4 * level), POOL(bed + BED_LOSS + 4 * level));
#if SQUARES
        if (level == 0) squares[at] += here * here;
#endif
        from_above = -lift;
        own = below;
    }
}
