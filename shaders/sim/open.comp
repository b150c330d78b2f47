#version 430
#extension GL_GOOGLE_include_directive : require
// One step of uniform tiles. An invocation is QUADS vec4s wide and rolls up ROWS rows, so it reads each value once.
// It writes only its own cells of p, which no other invocation reads.
// variants: QUADS=4 ROWS=16 GROUP_Y=1 | SQUARES=1 | FETCH=1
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

#if SQUARES
layout(std430, binding = 5) restrict buffer Squares { vec4 squares[]; };
#endif

void main() {
    const int strips = TILE / (4 * QUADS);
    int entry = folded_id() / strips;
    if (entry >= list.y) return;
    entry += list.x;
    vec4 loss = vec4(intBitsToFloat(tiles[entry].second));
    vec4 push = push_of(vec4(intBitsToFloat(tiles[entry].first)), loss);
    ivec2 in_tile = ivec2(folded_id() % strips * 4 * QUADS, gl_GlobalInvocationID.y * ROWS);
    int at = cell_index(tile_position(tiles[entry].place) * TILE + in_tile) / 4;
    int up = pitch / 4;

    vec4 south[QUADS];
    vec4 here[QUADS];
    for (int q = 0; q < QUADS; ++q) {
        south[q] = U(at - up + q);
        here[q] = U(at + q);
    }
    for (int row = 0; row < ROWS; ++row, at += up) {
        float before = U(at - 1).w;
        float last = U(at + QUADS).x;
        for (int q = 0; q < QUADS; ++q) {
            vec4 north = U(at + up + q);
            float after = q + 1 < QUADS ? here[min(q + 1, QUADS - 1)].x : last;
            p[at + q] = advanced(here[q], P(at + q), plain_laplacian(here[q], before, after, south[q], north), push, loss);
#if SQUARES
            squares[at + q] += here[q] * here[q];
#endif
            before = here[q].w;
            south[q] = here[q];
            here[q] = north;
        }
    }
}
