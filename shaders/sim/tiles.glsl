// Lists of tiles and their coefficients, as solvers/gl/tile_table.cpp packs them.
#include "sim/fold.glsl"
#include "sim/grid.glsl"

const int UNIFORM = 0;
const int MEDIUM = 1;
const int WALLS = 2;

// Offsets in the pool, in vec4s: a row of a tile has four.
const int MEDIUM_ROW = 8;
const int LINK_ROW = 24;
const int COLUMN_STRETCH = 36;  // for a column of tiles: nine coefficients of each cell
const int ROW_STRETCH = 48;     // for a row of tiles: three filters of each row of cells

struct Tile {
    int place;   // column | row << 12 | kind << 24 | in a layer along x << 26 | along y << 27
    int pml;     // its slot in the PML's state, or -1
    int first;   // the bits of a uniform tile's stiffness, or else where its medium is in the pool
    int second;  // the bits of its loss, or else where its links are
};

layout(std430, binding = 2) restrict readonly buffer Tiles { Tile tiles[]; };
layout(std430, binding = 3) restrict readonly buffer Pool { vec4 pool[]; };

uniform ivec2 list;  // the first tile to work on, and how many

ivec2 tile_position(int place) {
    return ivec2(place & 0xFFF, place >> 12 & 0xFFF);
}

int tile_kind(int place) {
    return place >> 24 & 3;
}
