#version 430
#extension GL_GOOGLE_include_directive : require
// Copies listed cells of a plane into a packed buffer.

layout(local_size_x = 64) in;

#include "sim/fold.glsl"

layout(std430, binding = 0) restrict readonly buffer Plane { float plane[]; };
layout(std430, binding = 6) restrict readonly buffer Listed { uint cells[]; };
layout(std430, binding = 7) restrict writeonly buffer Packed { float values[]; };

uniform int count;

void main() {
    int n = folded_id();
    if (n < count) values[n] = plane[cells[n]];
}
