#version 430
#extension GL_GOOGLE_include_directive : require
// Adds what the sources send in one step. No cell is listed twice.

layout(local_size_x = 256) in;

#include "sim/fold.glsl"

struct Kick {
    uint cell;
    float value;
};

layout(std430, binding = 0) restrict buffer Current { float u[]; };
layout(std430, binding = 6) restrict readonly buffer Kicks { Kick kicks[]; };

uniform ivec2 list;  // the first kick, and how many

void main() {
    int n = folded_id();
    if (n < list.y) u[kicks[list.x + n].cell] += kicks[list.x + n].value;
}
