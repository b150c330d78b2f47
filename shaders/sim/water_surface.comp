#version 430
#extension GL_GOOGLE_include_directive : require
// The surface pass of water, which finds the pressure and the drag that the step needs. With TOTALS it finds instead
// the pressure now and a step ago, and leaves the PML alone.
// variants: GREATEST_KIND=0 PML_X=0 | FETCH=1 ROWS=16 GROUP_Y=1 | PML_X=0 PML_Y=0 TOTALS=1
#ifndef TOTALS
#define TOTALS 0
#endif

#include "sim/pml.glsl"
#include "sim/water.glsl"
#include "sim/edges.glsl"

layout(std430, binding = 7) buffer ScratchCells { float scratch_cells[]; };

uniform float tension;
uniform float drag;
uniform float open_stiffness;  // of a cell with a mass of 1

vec4 divergence(Slopes flux) {
    precise vec4 sum = (flux.east - flux.west) + (flux.north - flux.south);
    return sum;
}

// Also writes the cells' ghosts, which saves a dispatch and a barrier. Nothing else beyond the grid is written, since a
// ghost there may be another invocation's.
void store_pressure(ivec2 first, vec4 values) {
    if (all(greaterThan(first, ivec2(0))) && all(lessThan(first + ivec2(4, 1), cells))) {
        scratch[cell_index(first) / 4] = values;
        return;
    }
    int count = first.y < cells.y ? min(cells.x - first.x, 4) : 0;
    for (int lane = 0; lane < count; ++lane) {
        ivec2 cell = first + ivec2(lane, 0);
        int at = cell_index(cell);
        Ghost x = ghost_x(cell);
        Ghost y = ghost_y(cell);
        scratch_cells[at] = values[lane];
        if (x.offset != 0) scratch_cells[at + x.offset] = x.factor * values[lane];
        if (y.offset != 0) scratch_cells[at + y.offset] = y.factor * values[lane];
    }
}

void main() {
    Strip strip;
    if (!find_strip(strip)) return;
    Tile tile = strip.tile;
    Stretch x = stretch_x(strip);
    int at = cell_index(strip.cell) / 4;
    int up = pitch / 4;

    vec4 south = U(at - up);
    vec4 here = U(at);
    vec4 past_south = P(at - up);
    vec4 past = P(at);
    for (int row = strip.row; row < strip.row + ROWS; ++row, at += up) {
        vec4 north = U(at + up);
        vec4 past_north = P(at + up);
        Slopes now = slopes_of(here, U(at - 1).w, U(at + 1).x, south, north);
        Slopes before = slopes_of(past, P(at - 1).w, P(at + 1).x, past_south, past_north);
        vec4 own_tension = vec4(tension);
        if (is_at_least(WALLS, strip)) {
            int links = tile.second + row * LINK_ROW + strip.quad;
            now = through(now, links);
            before = through(before, links);
            own_tension = tension / open_stiffness * POOL(tile.second + TILE * LINK_ROW + row * MEDIUM_ROW + strip.quad);
        }
        int slot = tile.pml + LEVELS * pml_tiles;
        vec4 curvature = stretched_divergence(now, x, stretch_y(strip, row), slot, strip.quad, row);
        store_pressure(strip.cell + ivec2(0, row - strip.row), here - own_tension * curvature);
        scratch[at + level_stride] =
            TOTALS != 0 ? past - own_tension * divergence(before) : drag * (divergence(now) - divergence(before));
        south = here;
        here = north;
        past_south = past;
        past = past_north;
    }
}
