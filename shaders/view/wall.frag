#version 330 core
#extension GL_GOOGLE_include_directive : require
// variants: FINISH=2 | FINISH=3 | FINISH=4 LIGHT=3
#ifndef FINISH
#define FINISH 0
#endif
#include "common/display.glsl"
#include "common/finish.glsl"

in vec3 v_position;
in vec3 v_normal;
flat in vec3 v_color;
out vec4 o_color;

// A flat top would mirror one flat colour, so a polished one is rounded towards its edges.
vec2 rounding() {
    vec2 uv = v_position.xy / world.extent;
    vec2 reach = max(0.004, 1.5 * world.shadow_texel) / world.extent;
    vec2 a = reach * vec2(1.0, -1.0);
    float rising = textureLod(u_footprint, uv + reach, 0.0).y - textureLod(u_footprint, uv - reach, 0.0).y;
    float falling = textureLod(u_footprint, uv + a, 0.0).y - textureLod(u_footprint, uv - a, 0.0).y;
    return -0.002 * vec2(rising + falling, rising - falling) / (reach * world.extent);
}

void main() {
    // The sides curl over into the top, so that the edge catches the light.
    float depth = max(u_wall_height - v_position.z, 0.0);
    float curl = max(1.0 - depth / (0.0012 + world.pixel), 0.0);
    vec3 normal = vec3(v_normal.xy * (1.0 - curl), v_normal.z + curl);
    if (FINISH == gloss_finish || FINISH == metal_finish) normal.xy += normal.z * rounding();
    if (FINISH == metal_finish) normal.xy += 0.09 * normal.z * world.key.xy;  // so that the top mirrors the light
    normal = normalize(normal);

    vec2 beside = (v_position.xy + 1.5 * world.shadow_texel * v_normal.xy) / world.extent;
    float sun = max(sunlight(beside, v_position.z), curl);
    float open = 1.0 - 0.65 * sqrt(depth / (u_wall_height - world.base_height));
    vec3 glow = wall_glow(FINISH, v_color) * (0.4 * open + 0.6 * curl);
    o_color = displayed(shade(wall_material(FINISH, v_color), v_position, normal, sun, open) + glow);
}
