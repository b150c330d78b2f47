#version 430
// Copies the cells that probes read into one row of a batch's samples.

layout(local_size_x = 64) in;

layout(std430, binding = 0) restrict readonly buffer Current { float u[]; };
layout(std430, binding = 6) restrict readonly buffer Watched { uint cells[]; };
layout(std430, binding = 7) restrict writeonly buffer Samples { float samples[]; };

uniform ivec2 row;  // where it starts, and its length

void main() {
    int n = int(gl_GlobalInvocationID.x);
    if (n < row.y) samples[row.x + n] = u[cells[n]];
}
