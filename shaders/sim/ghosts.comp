#version 430
#extension GL_GOOGLE_include_directive : require
// Sets the ring of cells `gl_WorkGroupID.y` beyond the grid, on the level `gl_WorkGroupID.z`. It
// reads only cells of the grid, and writes none.

layout(local_size_x = 256) in;

#include "sim/grid.glsl"
#include "sim/edges.glsl"

layout(std430, binding = 0) restrict buffer Plane { float u[]; };

uniform int level_stride;

int image(int cell, int count, ivec2 ends, inout float factor) {
    if (cell >= 0 && cell < count) return cell;
    int end = cell < 0 ? ends.x : ends.y;
    if (end == 0) return cell < 0 ? cell + count : cell - count;
    factor *= float(end);
    return cell < 0 ? -1 - cell : 2 * count - 1 - cell;
}

void main() {
    int depth = int(gl_WorkGroupID.y) + 1;
    int n = int(gl_GlobalInvocationID.x);
    if (n >= ring_length(depth)) return;
    ivec2 cell = ring_cell(n, depth);

    float factor = 1.0;
    ivec2 source = ivec2(image(cell.x, cells.x, signs.xy, factor), image(cell.y, cells.y, signs.zw, factor));
    int level = int(gl_WorkGroupID.z) * level_stride;
    u[level + cell_index(cell)] = factor * u[level + cell_index(source)];
}
