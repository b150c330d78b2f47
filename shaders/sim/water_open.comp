#version 430
#extension GL_GOOGLE_include_directive : require
// One step of flat tiles of water. An invocation is QUADS vec4s wide and rolls up ROWS rows of all the levels, so it
// reads each value once.
// variants: QUADS=4 ROWS=16 GROUP_Y=1 PASSED=1 | SQUARES=1 | FETCH=1 PASSED=1
#ifndef QUADS
#define QUADS 1
#endif
#ifndef ROWS
#define ROWS 4
#endif
#ifndef GROUP_X
#define GROUP_X 64
#endif
#ifndef GROUP_Y
#define GROUP_Y 4
#endif
#ifndef SQUARES
#define SQUARES 0
#endif

layout(local_size_x = GROUP_X, local_size_y = GROUP_Y) in;

#include "sim/advance.glsl"
#include "sim/water.glsl"

#if SQUARES
layout(std430, binding = 5) restrict buffer Squares { vec4 squares[]; };
#endif

void main() {
    const int strips = TILE / (4 * QUADS);
    int entry = folded_id() / strips;
    if (entry >= list.y) return;
    entry += list.x;
    ivec2 in_tile = ivec2(folded_id() % strips * 4 * QUADS, gl_GlobalInvocationID.y * ROWS);
    int at = cell_index(tile_position(tiles[entry].place) * TILE + in_tile) / 4;
    int up = pitch / 4;
    int bed = tiles[entry].first;

    // The coefficients are multiplied out as the processor's kernel has them, so that both round alike.
    float loss = POOL(bed + BED_LOSS).x;
    vec4 push = vec4(POOL(bed + BED_PUSH).x, POOL(bed + BED_PUSH + 4).x, POOL(bed + BED_PUSH + 8).x, POOL(bed + BED_PUSH + 12).x);
    vec3 coupling = vec3(POOL(bed + BED_COUPLING).x, POOL(bed + BED_COUPLING + 4).x, POOL(bed + BED_COUPLING + 8).x);
    precise vec4 along = push * vec4(POOL(bed).x, POOL(bed + BED_LINKS).x, POOL(bed + 2 * BED_LINKS).x, POOL(bed + 3 * BED_LINKS).x);
    precise vec4 to_below = push * vec4(coupling, 0.0);
    precise vec4 to_above = push * vec4(0.0, coupling);

    vec4 south[LEVELS * QUADS];
    vec4 own[LEVELS * QUADS];
    for (int level = 0; level < LEVELS; ++level) {
        for (int q = 0; q < QUADS; ++q) {
            south[level * QUADS + q] = pressure(level, at - up + q);
            own[level * QUADS + q] = pressure(level, at + q);
        }
    }
    for (int row = 0; row < ROWS; ++row, at += up) {
        vec4 gap[QUADS];
        for (int level = 0; level < LEVELS; ++level) {
            float before = pressure(level, at - 1).w;
            float last = pressure(level, at + QUADS).x;
            for (int q = 0; q < QUADS; ++q) {
                int n = level * QUADS + q;
                int cell = at + level * level_stride + q;
                vec4 north = pressure(level, at + up + q);
                float after = q + 1 < QUADS ? own[min(n + 1, LEVELS * QUADS - 1)].x : last;
                vec4 here = PASSED != 0 && level == 0 ? U(cell) : own[n];
                precise vec4 change = here - P(cell);
                change = fma(vec4(-loss), change, change);
                if (PASSED != 0 && level == 0) change = fma(vec4(push.x), SCRATCH(cell + level_stride), change);
                if (level > 0) change = fma(vec4(-to_above[level]), gap[q], change);
                if (level + 1 < LEVELS) {
                    gap[q] = own[min(n + QUADS, LEVELS * QUADS - 1)] - own[n];
                    change = fma(vec4(to_below[level]), gap[q], change);
                }
                precise vec4 next = here + fma(vec4(along[level]), plain_laplacian(own[n], before, after, south[n], north), change);
                p[cell] = next;
#if SQUARES
                if (level == 0) squares[cell] += here * here;
#endif
                before = own[n].w;
                south[n] = own[n];
                own[n] = north;
            }
        }
    }
}
