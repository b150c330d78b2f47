#version 430
#extension GL_GOOGLE_include_directive : require
// The energy and moments of each tile's part of the tank, for the host to add up in double: see Totals.

layout(local_size_x = 64) in;

#include "sim/tiles.glsl"

layout(std430, binding = 0) restrict readonly buffer Current { vec4 u[]; };
layout(std430, binding = 1) restrict readonly buffer Past { vec4 p[]; };
layout(std430, binding = 6) restrict writeonly buffer Results { float results[]; };

uniform ivec4 tank;  // its first cell, and the one past its last
uniform float level;
uniform float gain;  // multiplies the wave

float total(vec4 values) {
    return (values.x + values.y) + (values.z + values.w);
}

// Twice the potential energy of four cells. Each link is shared with a neighbour.
vec4 potential(int at, vec4 a, vec4 b, bool walled, int links) {
    vec4 west = (vec4(gain * u[at - 1].w, a.xyz) - a) * (vec4(gain * p[at - 1].w, b.xyz) - b);
    vec4 east = (vec4(a.yzw, gain * u[at + 1].x) - a) * (vec4(b.yzw, gain * p[at + 1].x) - b);
    vec4 south = (gain * u[at - pitch / 4] - a) * (gain * p[at - pitch / 4] - b);
    vec4 north = (gain * u[at + pitch / 4] - a) * (gain * p[at + pitch / 4] - b);
    if (!walled) return 0.5 * (west + east + south + north);
    return 0.5 * (pool[links] * west + pool[links + 4] * east + pool[links + 8] * south + pool[links + 12] * north) +
           pool[links + 16] * a * b;
}

void main() {
    int entry = folded_id();
    if (entry >= list.y) return;
    Tile tile = tiles[list.x + entry];
    int kind = tile.place >> 24;
    ivec2 corner = tile_position(tile.place) * TILE;
    // The PML is one tile deep, so the tank's part of a tile starts at the tile's own corner.
    ivec2 size = any(lessThan(corner, tank.xy)) ? ivec2(0) : min(tank.zw - corner, TILE);

    const vec4 zero = vec4(0.0);
    vec4 energy = zero, peak = zero, cells = zero, sum = zero, squares = zero, fourths = zero;
    for (int row = 0; row < size.y; ++row) {
        for (int quad = 0; 4 * quad < size.x; ++quad) {
            int at = cell_index(corner + ivec2(4 * quad, row)) / 4;
            vec4 stiffness = vec4(intBitsToFloat(tile.first));
            if (kind != UNIFORM) stiffness = pool[tile.first + row * MEDIUM_ROW + quad];
            vec4 inside = vec4(lessThan(ivec4(0, 1, 2, 3) + 4 * quad, ivec4(size.x)));
            bvec4 counts = greaterThan(stiffness * inside, zero);
            vec4 a = gain * u[at];
            vec4 b = gain * p[at];
            vec4 twice = (a - b) * (a - b) / stiffness + potential(at, a, b, kind == WALLS, tile.second + row * LINK_ROW + quad);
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
