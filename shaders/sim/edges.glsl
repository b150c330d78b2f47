// What lies beyond the grid. This follows grid.glsl.

uniform ivec2 cells;
uniform ivec4 signs;  // beyond the left, right, bottom and top: 1 mirrors, -1 negates and 0 wraps round

// The ghost that takes its value from a cell, along one axis.
struct Ghost {
    int offset;  // from the cell, in floats; 0 if there is none
    float factor;
};

Ghost ghost_along(int cell, int count, ivec2 ends, int stride) {
    if (cell > 0 && cell < count - 1) return Ghost(0, 0.0);
    int outwards = cell == 0 ? -stride : stride;
    int end = cell == 0 ? ends.x : ends.y;
    return end == 0 ? Ghost(-count * outwards, 1.0) : Ghost(outwards, float(end));
}

Ghost ghost_x(ivec2 cell) {
    return ghost_along(cell.x, cells.x, signs.xy, 1);
}

Ghost ghost_y(ivec2 cell) {
    return ghost_along(cell.y, cells.y, signs.zw, pitch);
}

// How many cells lie in the ring `depth` beyond the grid's own rim.
int ring_length(int depth) {
    return 2 * (cells.x + cells.y) + 8 * depth - 4;
}

ivec2 ring_cell(int n, int depth) {
    ivec2 side = cells + 2 * depth - 1;
    // Along the bottom and up the right side, and then the same turned half round.
    bool turned = n >= side.x + side.y;
    if (turned) n -= side.x + side.y;
    ivec2 cell = ivec2(min(n, side.x), max(n - side.x, 0)) - depth;
    return turned ? cells - 1 - cell : cell;
}
