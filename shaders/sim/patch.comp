#version 430
#extension GL_GOOGLE_include_directive : require
// Moves a rectangle of cells between a plane and a packed buffer. OPERATION is no uniform, because zink 22.3 compiles
// those that are branched on into the shader, and may then run the shader of an earlier value.
// variants: OPERATION=1 | OPERATION=2
#ifndef OPERATION
#define OPERATION 0  // READ, WRITE, or else add
#endif

layout(local_size_x = 32, local_size_y = 8) in;

#include "sim/grid.glsl"

layout(std430, binding = 0) restrict buffer Plane { float plane[]; };
layout(std430, binding = 6) restrict buffer Packed { float values[]; };

const int READ = 0;
const int WRITE = 1;

uniform int first;   // where the level starts
uniform ivec4 rect;  // corner and size

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, rect.zw))) return;
    int at = first + cell_index(rect.xy + cell);
    int n = cell.y * rect.z + cell.x;
    if (OPERATION == READ) {
        values[n] = plane[at];
    } else {
        plane[at] = OPERATION == WRITE ? values[n] : plane[at] + values[n];
    }
}
