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
#include "sim/planes.glsl"
#include "sim/water.glsl"

#if SQUARES
layout(std430, binding = 5) restrict buffer Squares { vec4 squares[]; };
#endif

// Two rows of one level.
struct Rows {
    vec4 south[QUADS];
    vec4 own[QUADS];
};

// The coefficients are multiplied out as the processor's kernel has them, so that both round alike.
float loss;
float surface_push;
vec4 along;
vec4 to_below;
vec4 to_above;

vec4 gap[QUADS];  // from the last level's pressure to this one's

Rows first_rows(int level, int at) {
    Rows rows;
    for (int q = 0; q < QUADS; ++q) {
        rows.south[q] = pressure(level, at - pitch / 4 + q);
        rows.own[q] = pressure(level, at + q);
    }
    return rows;
}

void step_row(const int level, int at, inout Rows rows, vec4 below[QUADS]) {
    float before = pressure(level, at - 1).w;
    float last = pressure(level, at + QUADS).x;
    for (int q = 0; q < QUADS; ++q) {
        int cell = at + level * level_stride + q;
        vec4 own = rows.own[q];
        vec4 north = pressure(level, at + pitch / 4 + q);
        float after = q + 1 < QUADS ? rows.own[min(q + 1, QUADS - 1)].x : last;
        vec4 here = PASSED != 0 && level == 0 ? U(cell) : own;
        precise vec4 change = here - P(cell);
        change = fma(vec4(-loss), change, change);
        if (PASSED != 0 && level == 0) change = fma(vec4(surface_push), SCRATCH(cell + level_stride), change);
        if (level > 0) change = fma(vec4(-to_above[level]), gap[q], change);
        gap[q] = below[q] - own;
        if (level + 1 < LEVELS) change = fma(vec4(to_below[level]), gap[q], change);
        precise vec4 next = here + fma(vec4(along[level]), plain_laplacian(own, before, after, rows.south[q], north), change);
        p[cell] = next;
#if SQUARES
        if (level == 0) squares[cell] += here * here;
#endif
        before = own.w;
        rows.south[q] = own;
        rows.own[q] = north;
    }
}

void main() {
    const int strips = TILE / (4 * QUADS);
    int entry = folded_id() / strips;
    if (entry >= list.y) return;
    entry += list.x;
    ivec2 in_tile = ivec2(folded_id() % strips * 4 * QUADS, gl_GlobalInvocationID.y * ROWS);
    int at = cell_index(tile_position(tiles[entry].place) * TILE + in_tile) / 4;
    int bed = tiles[entry].first;

    vec4 push;
    vec4 links;
    vec4 coupling = vec4(0.0);
    for (int level = 0; level < LEVELS; ++level) {
        push[level] = POOL(bed + BED_PUSH + 4 * level).x;
        links[level] = POOL(bed + level * BED_LINKS).x;
        if (level + 1 < LEVELS) coupling[level] = POOL(bed + BED_COUPLING + 4 * level).x;
    }
    loss = POOL(bed + BED_LOSS).x;
    surface_push = push.x;
    along = push * links;
    to_below = push * coupling;
    to_above = push * coupling.wxyz;

    // The levels are written out, since a loop over them is too long to unroll, and its arrays would go to memory.
    Rows top = first_rows(0, at);
    Rows upper = first_rows(1, at);
    Rows lower = first_rows(2, at);
    Rows bottom = first_rows(3, at);
    for (int row = 0; row < ROWS; ++row, at += pitch / 4) {
        step_row(0, at, top, upper.own);
        step_row(1, at, upper, lower.own);
        step_row(2, at, lower, bottom.own);
        step_row(3, at, bottom, bottom.own);
    }
}
