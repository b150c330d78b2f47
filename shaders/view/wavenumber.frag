#version 330 core
#extension GL_GOOGLE_include_directive : require
// Sums the squares of the value and the slope of the field in each patch of the tank, for wavenumber.vert.
#include "common/world.glsl"
#include "common/wave.glsl"

out vec2 o_result;

const int patches = 32;  // along each side of the tank
const int row = 256;     // of the target, as in water_view.cpp

void main() {
    vec2 sums = vec2(0.0);
    ivec2 size = textureSize(u_field, 0);
    int number = int(gl_FragCoord.x) + row * int(gl_FragCoord.y);
    vec2 corner = vec2(number % patches, number / patches);
    for (int i = 0; i < 16; ++i) {
        // Sheared, so that no straight wave falls between the rows.
        vec2 within = (vec2(i, (5 * i) & 15) + 0.5) / 16.0;
        ivec2 cell = ivec2((corner + within) / float(patches) * vec2(size - 1));
        vec3 u = vec3(texelFetch(u_field, cell, 0).r, texelFetch(u_field, min(cell + ivec2(1, 0), size - 1), 0).r,
                      texelFetch(u_field, min(cell + ivec2(0, 1), size - 1), 0).r);
        vec3 value = vec3(shown(u.x), shown(u.y), shown(u.z));
        value *= vec3(squash(value.x), squash(value.y), squash(value.z));
        vec2 slope = (value.yz - value.x) * vec2(size) / world.extent;
        if (all(notEqual(u, vec3(0.0)))) sums += vec2(value.x * value.x, dot(slope, slope));
    }
    o_result = sums;
}
