#version 430
#extension GL_GOOGLE_include_directive : require
// One step of tiles that have a medium, walls or an absorbing layer. Each mix is compiled on its own, so a tile pays
// only for what it has. An invocation takes one vec4.
// variants: KIND=0 PML_X=1 | KIND=1 PML_Y=1 | KIND=2 PML_X=1 PML_Y=1 SQUARES=1 | FETCH=1
#ifndef KIND
#define KIND 1
#endif
#ifndef PML_X
#define PML_X 0
#endif
#ifndef PML_Y
#define PML_Y 0
#endif
#ifndef SQUARES
#define SQUARES 0
#endif

layout(local_size_x = 8, local_size_y = 16) in;

#include "sim/advance.glsl"
#include "sim/planes.glsl"

layout(std430, binding = 4) restrict buffer Pml { vec4 pml[]; };
#if SQUARES
layout(std430, binding = 5) restrict buffer Squares { vec4 squares[]; };
#endif

uniform int tile_columns;  // the rows' filters follow the columns' in the pool

// A filter's coefficient: one for each of four columns, or the same one for a row.
vec4 coefficient(int at, int lane, bool along_x) {
    return along_x ? POOL(at + lane / 4) : vec4(POOL(at + lane / 4)[lane % 4]);
}

vec4 filtered(vec4 q, int filter_at, int lane, bool along_x, int pml_at) {
    vec4 psi = pml[pml_at];
    precise vec4 m = coefficient(filter_at, lane, along_x) * psi - coefficient(filter_at + 4, lane, along_x) * q;
    pml[pml_at] = 2.0 * m - psi;
    precise vec4 result = (q + m) * coefficient(filter_at + 8, lane, along_x);
    return result;
}

// The second difference along one axis, through the absorbing layer's filters.
vec4 stretched(vec4 low, vec4 high, int stretch, int lane, bool along_x, int pml_at) {
    vec4 change = filtered(high, stretch + 12, lane, along_x, pml_at + 4) - filtered(low, stretch, lane, along_x, pml_at);
    return filtered(change, stretch + 24, lane, along_x, pml_at + 8);
}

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
    precise vec4 from_west = here - vec4(before, here.xyz);
    precise vec4 to_east = vec4(here.yzw, after) - here;
    precise vec4 from_south = here - south;
    precise vec4 to_north = north - here;
    vec4 pin = vec4(0.0);
    if (KIND == WALLS) {
        int links = tile.second + row * LINK_ROW + quad;
        from_west *= POOL(links);
        to_east *= POOL(links + 4);
        from_south *= POOL(links + 8);
        to_north *= POOL(links + 12);
        pin = POOL(links + 16);
    }
    int kept = (tile.pml * TILE + row) * 24 + quad;
    vec4 along_x = to_east - from_west;
    vec4 along_y = to_north - from_south;
    if (PML_X != 0) along_x = stretched(from_west, to_east, position.x * STRETCH, 4 * quad, true, kept);
    if (PML_Y != 0) along_y = stretched(from_south, to_north, (tile_columns + position.y) * STRETCH, row, false, kept + 12);
    precise vec4 laplacian = (along_x + along_y) - pin * here;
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
