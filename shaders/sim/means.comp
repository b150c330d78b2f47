#version 430
#extension GL_GOOGLE_include_directive : require
// Takes a sample of the field into one channel of the running means, or with SEED starts the channel from it. See
// MeanSample and MeanSeed in sim/mean_store.hpp. An invocation takes one vec4.
// variants: SEED=1
#ifndef SEED
#define SEED 0
#endif

layout(local_size_x = 16, local_size_y = 8) in;

#include "sim/grid.glsl"

layout(std430, binding = 0) restrict readonly buffer Current { vec4 u[]; };
layout(std430, binding = 1) restrict readonly buffer Past { vec4 p[]; };
layout(std430, binding = 5) restrict buffer First { vec4 first[]; };
layout(std430, binding = 6) restrict buffer Second { vec4 second[]; };
layout(std430, binding = 7) restrict writeonly buffer Mean { vec4 mean[]; };

uniform ivec4 rect;  // its first cell, and its size in vec4s and rows

uniform bool squared;
uniform vec2 turn;   // versine and cosecant
uniform mat3 seeds;  // a column for each plane

uniform vec3 input_terms;  // square, linear and constant
uniform float share;
uniform vec4 mixture;  // of the input, the first section and the second; and the scale

void main() {
    ivec2 quad = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(quad, rect.zw))) return;
    int at = cell_index(rect.xy + quad * ivec2(4, 1)) / 4;
    int n = quad.y * rect.z + quad.x;
    vec4 y = u[at];
#if SEED
    precise vec4 x = ((y - p[at]) - turn.x * y) * turn.y;
    mat3x4 terms = squared ? mat3x4(x * x, x * y, y * y) : mat3x4(x, y, vec4(0.0));
    first[n] = terms * seeds[0];
    second[n] = terms * seeds[1];
    mean[n] = terms * seeds[2];
#else
    vec4 value = y * (input_terms.x * y + input_terms.y) + input_terms.z;
    vec4 once = first[n];
    vec4 twice = second[n];
    precise vec4 next_once = once + share * (value - once);
    precise vec4 next_twice = twice + share * (next_once - twice);
    first[n] = next_once;
    second[n] = next_twice;
    mean[n] = mixture.w * (mixture.x * value + mixture.y * next_once + mixture.z * next_twice);
#endif
}
