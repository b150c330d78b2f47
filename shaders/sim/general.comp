#version 430
#extension GL_GOOGLE_include_directive : require
// One step of all the tiles that have a medium, walls or an absorbing layer.
// variants: GREATEST_KIND=0 PML_Y=0 | GREATEST_KIND=1 PML_X=0 PML_Y=0 | SQUARES=1 | FETCH=1 ROWS=16 GROUP_Y=1
#ifndef SQUARES
#define SQUARES 0
#endif

#include "sim/advance.glsl"
#include "sim/pml.glsl"

#if SQUARES
layout(std430, binding = 5) restrict buffer Squares { vec4 squares[]; };
#endif

void main() {
    Strip strip;
    if (!find_strip(strip)) return;
    Tile tile = strip.tile;
    Stretch x = stretch_x(strip);
    int at = cell_index(strip.cell) / 4;
    int up = pitch / 4;

    vec4 south = U(at - up);
    vec4 here = U(at);
    for (int row = strip.row; row < strip.row + ROWS; ++row, at += up) {
        float before = U(at - 1).w;
        float after = U(at + 1).x;
        vec4 north = U(at + up);
        Stretch y = stretch_y(strip, row);

        precise vec4 laplacian = plain_laplacian(here, before, after, south, north);
        if (is_at_least(WALLS, strip) || x.present || y.present) {
            Slopes flux = slopes_of(here, before, after, south, north);
            vec4 pin = vec4(0.0);
            if (is_at_least(WALLS, strip)) {
                int links = tile.second + row * LINK_ROW + strip.quad;
                flux = through(flux, links);
                pin = POOL(links + 16);
            }
            laplacian = stretched_divergence(flux, x, y, tile.pml, strip.quad, row) - pin * here;
        }

        vec4 stiffness = vec4(intBitsToFloat(tile.first));
        vec4 loss = vec4(intBitsToFloat(tile.second));
        if (is_at_least(MEDIUM, strip)) {
            int medium = tile.first + row * MEDIUM_ROW + strip.quad;
            stiffness = POOL(medium);
            loss = POOL(medium + 4);
        }
        p[at] = advanced(here, P(at), laplacian, push_of(stiffness, loss), loss);
#if SQUARES
        squares[at] += here * here;
#endif
        south = here;
        here = north;
    }
}
