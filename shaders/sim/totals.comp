#version 430
#extension GL_GOOGLE_include_directive : require
// The energy and moments of each tile's part of the tank, for the host to add up in double: see Totals.
// variants: WATER=1 | WATER=1 PASSED=1
#ifndef WATER
#define WATER 0
#endif

layout(local_size_x = 64) in;

#include "sim/planes.glsl"
#include "sim/water.glsl"

layout(std430, binding = 6) restrict writeonly buffer Results { float results[]; };

uniform ivec4 tank;  // its first cell, and the one past its last
uniform float level;
uniform float gain;  // multiplies the wave

float total(vec4 values) {
    return (values.x + values.y) + (values.z + values.w);
}

// The same as pressure(), a step ago.
vec4 past_pressure(int number, int at) {
    return PASSED != 0 && number == 0 ? scratch[at + level_stride] : p[at + number * level_stride];
}

// Twice the energy in the links of four cells of one level. Each link is shared with a neighbour.
vec4 strain(int number, int at, vec4 a, vec4 b, bool linked, int links) {
    int up = pitch / 4;
    vec4 link[4];
    for (int side = 0; side < 4; ++side) link[side] = linked ? pool[links + 4 * side] : vec4(1.0);
    vec4 west = link[0] * (vec4(gain * pressure(number, at - 1).w, a.xyz) - a) * (vec4(gain * past_pressure(number, at - 1).w, b.xyz) - b);
    vec4 east = link[1] * (vec4(a.yzw, gain * pressure(number, at + 1).x) - a) * (vec4(b.yzw, gain * past_pressure(number, at + 1).x) - b);
    vec4 south = link[2] * (gain * pressure(number, at - up) - a) * (gain * past_pressure(number, at - up) - b);
    vec4 north = link[3] * (gain * pressure(number, at + up) - a) * (gain * past_pressure(number, at + up) - b);
    return 0.5 * (west + east + south + north);
}

#if WATER
// Twice the energy of four cells, and their push, which is 0 where there is no water.
vec4 twice_energy(Tile tile, int at, int quad, int row, out vec4 push) {
    int bed = tile.first + (tile_kind(tile.place) == UNIFORM ? 0 : row * BED_ROW) + quad;
    push = pool[bed + BED_PUSH];
    vec4 twice = vec4(0.0);
    for (int number = 0; number < LEVELS; ++number) {
        int cell = at + number * level_stride;
        vec4 a = gain * pressure(number, at);
        vec4 b = gain * past_pressure(number, at);
        vec4 mass = (1.0 - 0.5 * pool[bed + BED_LOSS + 4 * number]) / pool[bed + BED_PUSH + 4 * number];
        twice += mass * (gain * u[cell] - gain * p[cell]) * (a - b) + strain(number, at, a, b, true, bed + number * BED_LINKS);
        if (number + 1 == LEVELS) break;
        twice += pool[bed + BED_COUPLING + 4 * number] * (gain * u[cell + level_stride] - a) * (gain * p[cell + level_stride] - b);
    }
    return twice;
}
#else
// Twice the energy of four cells, and their stiffness, which is 0 in a wall.
vec4 twice_energy(Tile tile, int at, int quad, int row, out vec4 stiffness) {
    int kind = tile_kind(tile.place);
    int links = tile.second + row * LINK_ROW + quad;
    stiffness = vec4(intBitsToFloat(tile.first));
    if (kind != UNIFORM) stiffness = pool[tile.first + row * MEDIUM_ROW + quad];
    vec4 a = gain * u[at];
    vec4 b = gain * p[at];
    vec4 potential = strain(0, at, a, b, kind == WALLS, links);
    if (kind == WALLS) potential += pool[links + 16] * a * b;
    return (a - b) * (a - b) / stiffness + potential;
}
#endif

void main() {
    int entry = folded_id();
    if (entry >= list.y) return;
    Tile tile = tiles[list.x + entry];
    ivec2 corner = tile_position(tile.place) * TILE;
    // The PML is one tile deep, so the tank's part of a tile starts at the tile's own corner.
    ivec2 size = any(lessThan(corner, tank.xy)) ? ivec2(0) : min(tank.zw - corner, TILE);

    const vec4 zero = vec4(0.0);
    vec4 energy = zero, peak = zero, cells = zero, sum = zero, squares = zero, fourths = zero;
    for (int row = 0; row < size.y; ++row) {
        for (int quad = 0; 4 * quad < size.x; ++quad) {
            int at = cell_index(corner + ivec2(4 * quad, row)) / 4;
            vec4 stiffness;
            vec4 twice = twice_energy(tile, at, quad, row, stiffness);
            vec4 inside = vec4(lessThan(ivec4(0, 1, 2, 3) + 4 * quad, ivec4(size.x)));
            bvec4 counts = greaterThan(stiffness * inside, zero);
            vec4 a = gain * u[at];
            vec4 square = mix(zero, (a - level) * (a - level), counts);
            energy += mix(zero, twice, counts);
            peak = max(peak, mix(zero, abs(a), counts));
            cells += vec4(counts);
            sum += mix(zero, a, counts);
            squares += square;
            fourths += square * square;
        }
    }
    results[6 * entry] = 0.5 * total(energy);
    results[6 * entry + 1] = max(max(peak.x, peak.y), max(peak.z, peak.w));
    results[6 * entry + 2] = total(cells);
    results[6 * entry + 3] = total(sum);
    results[6 * entry + 4] = total(squares);
    results[6 * entry + 5] = total(fourths);
}
