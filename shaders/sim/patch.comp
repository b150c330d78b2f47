#version 430
#extension GL_GOOGLE_include_directive : require
// Moves a rectangle of cells between a plane and a packed buffer.

layout(local_size_x = 32, local_size_y = 8) in;

#include "sim/grid.glsl"

layout(std430, binding = 0) restrict buffer Plane { float plane[]; };
layout(std430, binding = 6) restrict buffer Packed { float values[]; };

const int READ = 0;
const int WRITE = 1;

uniform int first;      // where the level starts
uniform ivec4 rect;     // corner and size
uniform int operation;  // READ, WRITE, or else add

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, rect.zw))) return;
    int at = first + cell_index(rect.xy + cell);
    int n = cell.y * rect.z + cell.x;
    if (operation == READ) {
        values[n] = plane[at];
    } else {
        plane[at] = operation == WRITE ? values[n] : plane[at] + values[n];
    }
}
