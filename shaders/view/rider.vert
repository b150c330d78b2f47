#version 330 core
#extension GL_GOOGLE_include_directive : require
// Sets a model on the surface as it is drawn. FLAT is for the view from above.
// variants: FLAT=1 | BED=1
#ifndef FLAT
#define FLAT 0
#endif
#include "common/bed.glsl"
#include "common/display.glsl"
#include "common/rider.glsl"
#include "common/wave.glsl"

uniform sampler2D u_source;  // has the shown value in red: the relief, or the cubes' quarters

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec3 a_color;

out vec3 v_position;
out vec3 v_normal;
out vec3 v_color;
invariant gl_Position;

float water_at(vec2 place) {
    vec2 uv = place / world.extent;
#if FLAT
    return wave_height(shown(textureLod(u_field, uv, 0.0).r));
#else
    return surface_height(textureLod(u_source, uv, 0.0).x, uv);
#endif
}

// The height and the two slopes of the plane that it floats on. A boat feels the water along its waterline only,
// since the hollow within that is of its own making.
vec3 attitude() {
    const float r = 0.70710678;
    const vec2 round_it[8] = vec2[](vec2(1.0, 0.0), vec2(r, r), vec2(0.0, 1.0), vec2(-r, r),
                                    vec2(-1.0, 0.0), vec2(-r, -r), vec2(0.0, -1.0), vec2(r, -r));
    vec2 radii = u_rider.scale.xy * mix(0.25, 0.5, u_rider.boat);
    float heights[8];
    vec3 plane = vec3(0.0);
    for (int i = 0; i < 8; ++i) {
        heights[i] = water_at(u_rider.position + rider_turn() * (radii * round_it[i]));
        plane += heights[i] * vec3(0.125, 0.25 * round_it[i] / radii);
    }
    // Waves are drawn far steeper than they are, so it tilts less than they would make it, and rises clear of them.
    vec2 steepest = mix(vec2(0.7), vec2(0.14, 0.25), u_rider.boat);
    plane.yz *= inversesqrt(1.0 + plane.yz * plane.yz / (steepest * steepest));
    for (int i = 0; i < 8; ++i) {
        plane.x = max(plane.x, heights[i] - dot(plane.yz, radii * round_it[i]) - 0.12 * u_rider.scale.z);
    }
    return plane;
}

void main() {
    vec3 plane = attitude();
    vec3 up = normalize(vec3(rider_turn() * -plane.yz, 1.0));
    vec3 ahead = normalize(vec3(u_rider.heading, plane.y));
    mat3 axes = mat3(ahead, cross(up, ahead), up);
    vec3 offset = axes * (a_position * u_rider.scale);
#if FLAT
    // A float on a crest is nearer the eye.
    offset *= 1.0 + 0.13 * (1.0 - u_rider.boat) * plane.x / world.wave_height;
    v_position = vec3(u_rider.position, 0.0) + offset;
#else
    v_position = vec3(u_rider.position, plane.x) + offset;
    // A hull reaches down to the water, however deep its hollow is drawn.
    if (u_rider.boat > 0.0 && a_position.z < 0.0) {
        v_position.z = min(v_position.z, water_at(v_position.xy) - 0.3 * world.wave_height);
    }
#endif
    v_normal = axes * normalize(a_normal / u_rider.scale);
    v_color = decode_srgb(a_color);
    gl_Position = u_matrix * vec4(v_position, 1.0);
}
