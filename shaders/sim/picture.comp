#version 430
#extension GL_GOOGLE_include_directive : require
// Fills a texture that spans the tank with the field at a moment between the last two steps.
// variants: EXACT=1
#ifndef EXACT
#define EXACT 0  // the texture has the tank's own shape
#endif

layout(local_size_x = 32, local_size_y = 8) in;

#include "sim/grid.glsl"

layout(std430, binding = 0) restrict readonly buffer Current { float u[]; };
layout(std430, binding = 1) restrict readonly buffer Past { float p[]; };
layout(r32f, binding = 0) restrict writeonly uniform image2D picture;

uniform ivec4 tank;  // its first cell, and its size
uniform float blend;

float value(int at) {
    return p[at] + blend * (u[at] - p[at]);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(picture)))) return;
#if EXACT
    float result = value(cell_index(tank.xy + pixel));
#else
    vec2 place = (vec2(pixel) + 0.5) * vec2(tank.zw) / vec2(imageSize(picture)) - 0.5;
    ivec2 cell = clamp(ivec2(place), ivec2(0), tank.zw - 2);
    vec2 t = place - vec2(cell);
    int at = cell_index(tank.xy + cell);
    float result = mix(mix(value(at), value(at + 1), t.x), mix(value(at + pitch), value(at + pitch + 1), t.x), t.y);
#endif
    imageStore(picture, pixel, vec4(result));
}
