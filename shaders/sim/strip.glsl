// For kernels that take tiles of any kind in one dispatch. An invocation is one vec4 wide and rolls up ROWS rows.
// Like tiles are listed together, so a group seldom branches both ways. What no tile has is compiled out.
#ifndef ROWS
#define ROWS 1
#endif
#ifndef GROUP_X
#define GROUP_X 8
#endif
#ifndef GROUP_Y
#define GROUP_Y 16
#endif
#ifndef GREATEST_KIND
#define GREATEST_KIND 2
#endif

layout(local_size_x = GROUP_X, local_size_y = GROUP_Y) in;

#include "sim/planes.glsl"

struct Strip {
    Tile tile;
    int kind;
    int quad;    // across the tile
    int row;     // the first
    ivec2 cell;  // the first
};

// False beyond the end of the list.
bool find_strip(out Strip strip) {
    if (folded_id() / 4 >= list.y) return false;
    strip.tile = tiles[list.x + folded_id() / 4];
    strip.kind = tile_kind(strip.tile.place);
    strip.quad = folded_id() % 4;
    strip.row = int(gl_GlobalInvocationID.y) * ROWS;
    strip.cell = tile_position(strip.tile.place) * TILE + ivec2(4 * strip.quad, strip.row);
    return true;
}

bool is_at_least(int kind, Strip strip) {
    return GREATEST_KIND >= kind && strip.kind >= kind;
}
