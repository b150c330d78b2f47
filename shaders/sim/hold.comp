#version 430
#extension GL_GOOGLE_include_directive : require
// Sets the cells that imposed sources hold in one step. No cell is listed twice.

layout(local_size_x = 256) in;

#include "sim/fold.glsl"

struct Hold {
    uint cell;
    float carry;
    float value;
};

layout(std430, binding = 0) restrict writeonly buffer Current { float u[]; };
layout(std430, binding = 1) restrict readonly buffer Past { float p[]; };
layout(std430, binding = 6) restrict readonly buffer Holds { Hold holds[]; };

uniform ivec2 list;  // the first hold, and how many

void main() {
    int n = folded_id();
    if (n >= list.y) return;
    Hold hold = holds[list.x + n];
    u[hold.cell] = hold.carry * p[hold.cell] + hold.value;
}
