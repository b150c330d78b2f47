#version 430
#extension GL_GOOGLE_include_directive : require
// FUSED steps of tiles that have nothing but the same water round them. An invocation rolls up through one tile and
// a halo, each step a row behind the one before, all in registers. Neighbours read both planes, so it writes to a
// second pair.
// variants: FUSED=8 | COPY=1 | FETCH=1
#ifndef FUSED
#define FUSED 4  // a multiple of 4
#endif
#ifndef GROUP_X
#define GROUP_X 64
#endif
#ifndef COPY
#define COPY 0  // only moves tiles that were stepped singly to the second pair
#endif

layout(local_size_x = GROUP_X) in;

#include "sim/advance.glsl"
#include "sim/planes.glsl"

layout(std430, binding = 6) restrict writeonly buffer NextCurrent { vec4 next_u[]; };
layout(std430, binding = 7) restrict writeonly buffer NextPast { vec4 next_p[]; };

const int HALO = FUSED / 4;
const int WIDTH = TILE / 4 + 2 * HALO;

// Each step's last two rows of input.
vec4 south[FUSED][WIDTH];
vec4 here[FUSED][WIDTH];

// Takes the row above in `north` and this row's p in `past`. Leaves the new row in `north`, and in `past` the p of the
// row below, which is what the next step needs.
#define TAKE_STEP(t)                                                                                       \
    {                                                                                                      \
        float before = 0.0;                                                                                \
        for (int q = 0; q < WIDTH; ++q) {                                                                  \
            vec4 middle = here[t][q];                                                                      \
            float after = here[t][min(q + 1, WIDTH - 1)].x;                                                \
            vec4 laplacian = plain_laplacian(middle, before, after, south[t][q], north[q]);                \
            here[t][q] = north[q];                                                                         \
            north[q] = advanced(middle, past[q], laplacian, push, loss);                                   \
            past[q] = south[t][q];                                                                         \
            south[t][q] = middle;                                                                          \
            before = middle.w;                                                                             \
        }                                                                                                  \
    }

void main() {
    if (folded_id() >= list.y) return;
    int entry = list.x + folded_id();
    int up = pitch / 4;
    int at = cell_index(tile_position(tiles[entry].place) * TILE) / 4;
#if COPY
    for (int row = 0; row < TILE; ++row, at += up) {
        for (int q = 0; q < TILE / 4; ++q) {
            next_u[at + q] = U(at + q);
            next_p[at + q] = P(at + q);
        }
    }
#else
    vec4 loss = vec4(intBitsToFloat(tiles[entry].second));
    vec4 push = push_of(vec4(intBitsToFloat(tiles[entry].first)), loss);
    for (int t = 0; t < FUSED; ++t) {
        for (int q = 0; q < WIDTH; ++q) south[t][q] = here[t][q] = vec4(0.0);
    }
    at -= FUSED * up + HALO;
    for (int row = -FUSED; row < TILE + FUSED; ++row, at += up) {
        vec4 north[WIDTH];
        vec4 past[WIDTH];
        for (int q = 0; q < WIDTH; ++q) {
            north[q] = U(at + q);
            past[q] = P(at - up + q);
        }
        TAKE_STEP(0) TAKE_STEP(1) TAKE_STEP(2) TAKE_STEP(3)
#if FUSED > 4
        TAKE_STEP(4) TAKE_STEP(5) TAKE_STEP(6) TAKE_STEP(7)
#endif
        if (row < FUSED) continue;
        for (int q = HALO; q < WIDTH - HALO; ++q) {
            next_u[at - FUSED * up + q] = north[q];
            next_p[at - FUSED * up + q] = south[FUSED - 1][q];
        }
    }
#endif
}
