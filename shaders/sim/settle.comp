#version 430
#extension GL_GOOGLE_include_directive : require
// Ends a step: applies the sources, fills the ghost cells and samples the probes. They share a dispatch because no
// cell has two writers: whoever settles a cell of the grid's rim also applies its source and writes its ghosts.

layout(local_size_x = 64) in;

#include "sim/grid.glsl"
#include "sim/edges.glsl"
#include "sim/fold.glsl"

// See solvers/gl/touch_list.hpp.
struct Touch {
    int cell;
    bool holds;
    float carry;
    float value;
};

layout(std430, binding = 0) restrict buffer Current { float u[]; };
layout(std430, binding = 1) restrict readonly buffer Past { float p[]; };
layout(std430, binding = 6) restrict readonly buffer Touches { Touch touches[]; };
layout(std430, binding = 7) restrict writeonly buffer Samples { float samples[]; };

uniform ivec4 lists;  // the first touch and how many: inside the grid, and then on its rim
uniform ivec2 row;    // where the step's samples start, and how many. Their cells are the first touches.
uniform int levels;
uniform int level_stride;

float touched(Touch touch) {
    return (touch.holds ? touch.carry * p[touch.cell] : u[touch.cell]) + touch.value;
}

// Among the rim's touches, which are in order. Returns -1 if the cell has none.
int find_touch(int cell) {
    int low = lists.z;
    int high = lists.z + lists.w;
    while (low < high) {
        int middle = (low + high) / 2;
        int other = touches[middle].cell;
        if (other == cell) return middle;
        if (other < cell) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return -1;
}

void settle_rim(ivec2 cell, int level) {
    int at = level * level_stride + cell_index(cell);
    int touch = find_touch(at);
    if (touch >= 0) u[at] = touched(touches[touch]);
    float value = u[at];
    Ghost x = ghost_x(cell);
    Ghost y = ghost_y(cell);
    if (x.offset != 0) u[at + x.offset] = x.factor * value;
    if (y.offset != 0) u[at + y.offset] = y.factor * value;
    if (x.offset != 0 && y.offset != 0) u[at + x.offset + y.offset] = x.factor * y.factor * value;
}

void main() {
    int n = folded_id();
    if (n < row.y) samples[row.x + n] = p[touches[n].cell];  // which was u as the step began
    if (n < lists.y) {
        Touch touch = touches[lists.x + n];
        u[touch.cell] = touched(touch);
    }
    int rim = ring_length(0);
    if (n < levels * rim) settle_rim(ring_cell(n % rim, 0), n / rim);
}
