#version 430
#extension GL_GOOGLE_include_directive : require
// One step of tiles of water with a bed of their own. An invocation takes one vec4 of each level.
// variants: PML_X=1 PASSED=1 | PML_X=1 PML_Y=1 SQUARES=1 | FETCH=1 PASSED=1
#ifndef SQUARES
#define SQUARES 0
#endif

layout(local_size_x = 8, local_size_y = 16) in;

#include "sim/advance.glsl"
#include "sim/water.glsl"
#include "sim/pml.glsl"

#if SQUARES
layout(std430, binding = 5) restrict buffer Squares { vec4 squares[]; };
#endif

void main() {
    if (folded_id() / 4 >= list.y) return;
    Tile tile = tiles[list.x + folded_id() / 4];
    int quad = folded_id() % 4;
    int row = int(gl_GlobalInvocationID.y);
    ivec2 position = tile_position(tile.place);
    int at = cell_index(position * TILE + ivec2(4 * quad, row)) / 4;
    int up = pitch / 4;
    int bed = tile.first + row * BED_ROW + quad;

    // What the level above adds to the force, or on the surface the viscosity.
    vec4 from_above = PASSED != 0 ? SCRATCH(at + level_stride) : vec4(0.0);
    vec4 own = pressure(0, at);
    for (int level = 0; level < LEVELS; ++level) {
        Slopes slopes = slopes_of(own, pressure(level, at - 1).w, pressure(level, at + 1).x, pressure(level, at - up),
                                  pressure(level, at + up));
        vec4 below = level + 1 < LEVELS ? pressure(level + 1, at) : own;
        precise vec4 lift = level + 1 < LEVELS ? POOL(bed + BED_COUPLING + 4 * level) * (below - own) : vec4(0.0);
        precise vec4 force = (from_above + stretched_divergence(through(slopes, bed + level * BED_LINKS), position,
                                                                tile.pml + level * pml_tiles, quad, row)) + lift;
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
