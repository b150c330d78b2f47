#version 330 core
#extension GL_GOOGLE_include_directive : require
// The sky that the water mirrors, without the sun: a stereographic map of the root of a quarter of its light.
// variants: LIGHT=2
#include "common/light.glsl"
#include "common/noise.glsl"

in vec2 v_uv;
out vec4 o_color;

const vec3 high_sky = vec3[](vec3(0.01, 0.12, 0.50), vec3(0.03, 0.25, 0.90),
                             vec3(0.04, 0.05, 0.30), vec3(0.00, 0.01, 0.04))[LIGHT];
const vec3 low_sky = vec3[](vec3(1.3, 2.8, 4.0), vec3(1.8, 3.2, 4.0),
                            vec3(4.0, 1.5, 0.30), vec3(0.10, 0.50, 2.0))[LIGHT];
const vec3 cloud = vec3[](vec3(2.1, 3.5, 4.0), vec3(3.8, 4.0, 4.0),
                          vec3(4.0, 1.3, 0.60), vec3(1.5, 0.20, 2.4))[LIGHT];

void main() {
    vec2 place = 2.0 * v_uv - 1.0;
    float square = min(dot(place, place), 1.0);
    float up = (1.0 - square) / (1.0 + square);
    float low = 1.0 - up;
    vec3 light = mix(high_sky, low_sky, smoothstep(0.3, 1.0, low) * low);
    vec2 overhead = 2.0 * place / ((1.0 + square) * (up + 0.35));
    // Less overhead, where still water would show them as stains.
    float cover = smoothstep(0.0, 0.4, 0.6 * clouds(0.125 * overhead + 0.37, 12.0) + 1.6 * low - 0.98);
    o_color = vec4(sqrt(0.25 * mix(light, cloud, 0.85 * cover)), 1.0);
}
