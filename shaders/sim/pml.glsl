// The absorbing layers' filters. PML_X and PML_Y say along which axes a kernel's tiles lie in one.
#ifndef PML_X
#define PML_X 0
#endif
#ifndef PML_Y
#define PML_Y 0
#endif

layout(std430, binding = 4) restrict buffer Pml { vec4 pml[]; };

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

// For the cells of one quad in one row of the tile at `position`, whose state is in `slot`.
vec4 stretched_divergence(Slopes flux, ivec2 position, int slot, int quad, int row) {
    int kept = (slot * TILE + row) * 24 + quad;
    precise vec4 along_x = flux.east - flux.west;
    precise vec4 along_y = flux.north - flux.south;
    if (PML_X != 0) along_x = stretched(flux.west, flux.east, position.x * STRETCH, 4 * quad, true, kept);
    if (PML_Y != 0) along_y = stretched(flux.south, flux.north, (tile_columns + position.y) * STRETCH, row, false, kept + 12);
    precise vec4 sum = along_x + along_y;
    return sum;
}
