#version 430
#extension GL_GOOGLE_include_directive : require
// One step of tiles that have a medium, walls or an absorbing layer. Each mix is compiled on its own, so a tile pays
// only for what it has. An invocation takes one vec4.
// variants: KIND=0 PML_X=1 | KIND=1 PML_Y=1 | KIND=2 PML_X=1 PML_Y=1 SQUARES=1 | FETCH=1
#ifndef KIND
#define KIND 1
#endif
#ifndef SQUARES
#define SQUARES 0
#endif

layout(local_size_x = 8, local_size_y = 16) in;

#include "sim/advance.glsl"
#include "sim/planes.glsl"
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

    vec4 here = U(at);
    float before = U(at - 1).w;
    float after = U(at + 1).x;
    vec4 south = U(at - pitch / 4);
    vec4 north = U(at + pitch / 4);

#if KIND == 2 || PML_X || PML_Y
    Slopes flux = slopes_of(here, before, after, south, north);
    vec4 pin = vec4(0.0);
    if (KIND == WALLS) {
        int links = tile.second + row * LINK_ROW + quad;
        flux = through(flux, links);
        pin = POOL(links + 16);
    }
    precise vec4 laplacian = stretched_divergence(flux, position, tile.pml, quad, row) - pin * here;
#else
    vec4 laplacian = plain_laplacian(here, before, after, south, north);
#endif

    int medium = tile.first + row * MEDIUM_ROW + quad;
    vec4 stiffness = KIND == UNIFORM ? vec4(intBitsToFloat(tile.first)) : POOL(medium);
    vec4 loss = KIND == UNIFORM ? vec4(intBitsToFloat(tile.second)) : POOL(medium + 4);
    p[at] = advanced(here, P(at), laplacian, push_of(stiffness, loss), loss);
#if SQUARES
    squares[at] += here * here;
#endif
}
