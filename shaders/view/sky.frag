#version 330 core
#extension GL_GOOGLE_include_directive : require
// The sky that the water mirrors, without the sun: a stereographic map of the root of a quarter of its light.
// variants: LIGHT=2
#include "common/light.glsl"
#include "common/noise.glsl"

in vec2 v_uv;
out vec4 o_color;

const vec3 high_sky = vec3[](vec3(0.10, 0.30, 0.85), vec3(0.14, 0.40, 1.05),
                             vec3(0.10, 0.10, 0.36), vec3(0.005, 0.01, 0.04))[LIGHT];
const vec3 low_sky = vec3[](vec3(1.1, 1.55, 2.0), vec3(1.5, 1.9, 2.3),
                            vec3(3.6, 1.25, 0.40), vec3(0.16, 0.12, 0.55))[LIGHT];
const vec3 cloud = vec3[](vec3(2.6, 2.7, 2.8), vec3(3.3, 3.3, 3.2),
                          vec3(3.0, 0.95, 0.70), vec3(0.55, 0.14, 0.80))[LIGHT];

void main() {
    vec2 place = 2.0 * v_uv - 1.0;
    float square = min(dot(place, place), 1.0);
    float up = (1.0 - square) / (1.0 + square);
    float low = 1.0 - up;
    vec3 light = mix(high_sky, low_sky, low * low);
    vec2 overhead = 2.0 * place / ((1.0 + square) * (up + 0.35));
    // Less overhead, where still water would show them as stains.
    float cover = smoothstep(-0.05, 0.55, clouds(0.125 * overhead + 0.37, 12.0) + 0.9 * low - 0.38);
    o_color = vec4(sqrt(0.25 * mix(light, cloud, 0.85 * cover)), 1.0);
}
