#version 330 core
#extension GL_GOOGLE_include_directive : require
// Packs all that a pixel of the mesh needs into one texel: the value, the slope and the sunlight.
// For WATER the last is how many times its true depth the water seems to the sunlight.
// variants: RESAMPLE=1 WALLS=0 | WATER=1
#ifndef WATER
#define WATER 0
#endif
#ifndef RESAMPLE
#define RESAMPLE 0
#endif
#include "common/world.glsl"
#include "common/wave.glsl"

uniform vec2 u_step;  // between the samples that give the slope
uniform float u_steepness;

in vec2 v_uv;
#if WATER
flat in float v_wavenumber;
#endif
out vec4 o_relief;

float neighbour(ivec2 offset) {
#if RESAMPLE
    return textureLod(u_field, v_uv + vec2(offset) * u_step, 0.0).r;
#else
    return texelFetch(u_field, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(u_field, 0) - 1), 0).r;
#endif
}

void main() {
    float u = neighbour(ivec2(0));
    vec4 around = vec4(neighbour(ivec2(-1, 0)), neighbour(ivec2(0, -1)),
                       neighbour(ivec2(1, 0)), neighbour(ivec2(0, 1)));

    // An exact zero is a wall. The water is carried on into it, or its staircase of cells would catch the light.
    vec4 wet = vec4(notEqual(around, vec4(0.0)));
    if (u == 0.0) u = dot(around, wet) / max(dot(wet, vec4(1.0)), 1.0);
    around = mix(vec4(u), around, wet);
    vec2 gradient = (around.zw - around.xy) / (max(wet.xy + wet.zw, 1.0) * u_step * world.extent);

    float value = shown(u);
    float ratio = squash(value);
#if WATER
    // Waves of any length are made equally steep, and come to a focus at about the floor.
    float wavenumber = max(v_wavenumber, 6.0);
    vec2 slope = clamp(gradient * u_gain * (u_steepness * ratio * ratio * ratio / wavenumber), -100.0, 100.0);
    slope *= inversesqrt(1.0 + 4.0 * dot(slope, slope));
    o_relief = vec4(value * min(45.0 / wavenumber, 1.0), slope, min(150.0 / wavenumber, 6.0));
#else
    vec2 slope = clamp(gradient * u_gain * (world.wave_height * ratio * ratio * ratio), -100.0, 100.0);
    // Faint ripples are made steeper, so that they glint, and short waves less so, or they would be all glare.
    slope *= 1.5 * inversesqrt(1.0 + 1.6 * dot(slope, slope));
    o_relief = vec4(value, slope, sunlight(v_uv, wave_height(value)) * openness(v_uv));
#endif
}
