#version 430
#extension GL_GOOGLE_include_directive : require
// The surface pass of water, which finds the pressure and the drag that the step needs. With TOTALS it finds instead
// the pressure now and a step ago, and leaves the PML alone. An invocation takes one vec4.
// variants: KIND=0 | KIND=1 PML_X=1 FETCH=1 | KIND=2 PML_X=1 PML_Y=1 | KIND=2 TOTALS=1
#ifndef KIND
#define KIND 1
#endif
#ifndef TOTALS
#define TOTALS 0
#endif

layout(local_size_x = 8, local_size_y = 16) in;

#include "sim/water.glsl"
#include "sim/pml.glsl"

uniform float tension;
uniform float drag;
uniform float open_stiffness;  // of a cell with a mass of 1

vec4 divergence(Slopes flux) {
    precise vec4 sum = (flux.east - flux.west) + (flux.north - flux.south);
    return sum;
}

void main() {
    if (folded_id() / 4 >= list.y) return;
    Tile tile = tiles[list.x + folded_id() / 4];
    int quad = folded_id() % 4;
    int row = int(gl_GlobalInvocationID.y);
    ivec2 position = tile_position(tile.place);
    int at = cell_index(position * TILE + ivec2(4 * quad, row)) / 4;
    int up = pitch / 4;

    vec4 here = U(at);
    vec4 past = P(at);
    Slopes now = slopes_of(here, U(at - 1).w, U(at + 1).x, U(at - up), U(at + up));
    Slopes before = slopes_of(past, P(at - 1).w, P(at + 1).x, P(at - up), P(at + up));
    vec4 own_tension = vec4(tension);
    if (TOTALS != 0 ? tile.place >> 24 == WALLS : KIND == WALLS) {
        int links = tile.second + row * LINK_ROW + quad;
        now = through(now, links);
        before = through(before, links);
        own_tension = tension / open_stiffness * POOL(tile.second + TILE * LINK_ROW + row * MEDIUM_ROW + quad);
    }
    scratch[at] = here - own_tension * stretched_divergence(now, position, tile.pml + LEVELS * pml_tiles, quad, row);
    scratch[at + level_stride] =
        TOTALS != 0 ? past - own_tension * divergence(before) : drag * (divergence(now) - divergence(before));
}
