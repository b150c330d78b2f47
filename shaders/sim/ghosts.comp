#version 430
#extension GL_GOOGLE_include_directive : require
// Sets the ring of cells `gl_WorkGroupID.y` beyond the grid, on the level `gl_WorkGroupID.z`. It
// reads only cells of the grid, and writes none.

layout(local_size_x = 256) in;

#include "sim/grid.glsl"

layout(std430, binding = 0) restrict buffer Plane { float u[]; };

uniform int level_stride;
uniform ivec2 cells;
uniform ivec4 signs;  // beyond the left, right, bottom and top: 1 mirrors, -1 negates and 0 wraps round

int image(int cell, int count, ivec2 ends, inout float factor) {
    if (cell >= 0 && cell < count) return cell;
    int end = cell < 0 ? ends.x : ends.y;
    if (end == 0) return cell < 0 ? cell + count : cell - count;
    factor *= float(end);
    return cell < 0 ? -1 - cell : 2 * count - 1 - cell;
}

void main() {
    int depth = int(gl_WorkGroupID.y) + 1;
    ivec2 side = cells + 2 * depth - 1;
    int n = int(gl_GlobalInvocationID.x);
    if (n >= 2 * (side.x + side.y)) return;
    // Along the bottom and up the right side, and then the same turned half round.
    bool turned = n >= side.x + side.y;
    if (turned) n -= side.x + side.y;
    ivec2 cell = ivec2(min(n, side.x), max(n - side.x, 0)) - depth;
    if (turned) cell = cells - 1 - cell;

    float factor = 1.0;
    ivec2 source = ivec2(image(cell.x, cells.x, signs.xy, factor), image(cell.y, cells.y, signs.zw, factor));
    int level = int(gl_WorkGroupID.z) * level_stride;
    u[level + cell_index(cell)] = factor * u[level + cell_index(source)];
}
