#version 430
// Adds what the sources send in one step. No cell is listed twice.

layout(local_size_x = 256) in;

struct Kick {
    uint cell;
    float value;
};

layout(std430, binding = 0) restrict buffer Current { float u[]; };
layout(std430, binding = 6) restrict readonly buffer Kicks { Kick kicks[]; };

uniform ivec2 list;  // the first kick, and how many

void main() {
    int n = int(gl_GlobalInvocationID.z * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x);
    if (n < list.y) u[kicks[list.x + n].cell] += kicks[list.x + n].value;
}
