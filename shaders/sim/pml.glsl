// The absorbing layers' filters. PML_X and PML_Y say along which axes any tile lies in one.
#ifndef PML_X
#define PML_X 1
#endif
#ifndef PML_Y
#define PML_Y 1
#endif

#include "sim/strip.glsl"

layout(std430, binding = 4) restrict buffer Pml { vec4 pml[]; };

uniform int tile_columns;  // the rows' filters follow the columns' in the pool

struct Filter {
    vec4 keep;
    vec4 gain;
    vec4 scale;
};

// What four cells have of a layer along one axis.
struct Stretch {
    bool present;
    Filter low;
    Filter high;
    Filter node;
};

Filter column_filter(int at) {
    return Filter(POOL(at), POOL(at + 4), POOL(at + 8));
}

Filter row_filter(int at) {
    vec4 three = POOL(at);
    return Filter(three.xxxx, three.yyyy, three.zzzz);
}

Stretch no_stretch() {
    const Filter none = Filter(vec4(0.0), vec4(0.0), vec4(0.0));
    return Stretch(false, none, none, none);
}

Stretch stretch_x(Strip strip) {
    if (PML_X == 0 || (strip.tile.place & 1 << 26) == 0) return no_stretch();
    int at = tile_position(strip.tile.place).x * COLUMN_STRETCH + strip.quad;
    return Stretch(true, column_filter(at), column_filter(at + 12), column_filter(at + 24));
}

Stretch stretch_y(Strip strip, int row) {
    if (PML_Y == 0 || (strip.tile.place & 1 << 27) == 0) return no_stretch();
    int at = tile_columns * COLUMN_STRETCH + tile_position(strip.tile.place).y * ROW_STRETCH + 3 * row;
    return Stretch(true, row_filter(at), row_filter(at + 1), row_filter(at + 2));
}

vec4 filtered(vec4 q, Filter by, int pml_at) {
    vec4 psi = pml[pml_at];
    precise vec4 m = by.keep * psi - by.gain * q;
    pml[pml_at] = 2.0 * m - psi;
    precise vec4 result = (q + m) * by.scale;
    return result;
}

// The second difference along one axis, through the layer's filters if there is one.
vec4 stretched(vec4 low, vec4 high, Stretch stretch, int pml_at) {
    precise vec4 change = high - low;
    if (stretch.present) {
        change = filtered(high, stretch.high, pml_at + 4) - filtered(low, stretch.low, pml_at);
        change = filtered(change, stretch.node, pml_at + 8);
    }
    return change;
}

// The differences across the faces of four cells, each from low to high.
struct Slopes {
    vec4 west;
    vec4 east;
    vec4 south;
    vec4 north;
};

Slopes slopes_of(vec4 here, float before, float after, vec4 south, vec4 north) {
    precise vec4 west = here - vec4(before, here.xyz);
    precise vec4 east = vec4(here.yzw, after) - here;
    return Slopes(west, east, here - south, north - here);
}

// `links` is where the cells' four links are in the pool.
Slopes through(Slopes slopes, int links) {
    return Slopes(slopes.west * POOL(links), slopes.east * POOL(links + 4), slopes.south * POOL(links + 8),
                  slopes.north * POOL(links + 12));
}

// For the cells of one quad in one row of a tile, whose state is in `slot`.
vec4 stretched_divergence(Slopes flux, Stretch x, Stretch y, int slot, int quad, int row) {
    int kept = (slot * TILE + row) * 24 + quad;
    precise vec4 sum = stretched(flux.west, flux.east, x, kept) + stretched(flux.south, flux.north, y, kept + 12);
    return sum;
}
