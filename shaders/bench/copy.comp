#version 430 core
// A copy, to measure the memory's bandwidth: some devices have a slower path for glCopyBufferSubData.
layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly buffer Source { vec4 source[]; };
layout(std430, binding = 1) writeonly buffer Target { vec4 target[]; };

// A row of work groups is a row of the grid, whose side is a multiple of 1024.
void main() {
    uint at = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 256u + gl_GlobalInvocationID.x;
    target[at] = source[at];
}
