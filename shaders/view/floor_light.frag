#version 330 core
#extension GL_GOOGLE_include_directive : require
// Blurs the caustics, as the sun's width does, and parts their colours a little. Alpha is the share of the sky.
// Outdoors the caustics are repeated and the walls are not, so alpha is the share of the sun that passes the walls.
// variants: WALLS=1 | OUTDOORS=1 SHADOWS=1
#ifndef SHADOWS
#define SHADOWS 0
#endif
#ifndef WALLS
#define WALLS 0
#endif
#include "common/ground.glsl"

uniform sampler2D u_source;
uniform vec2 u_extent;
uniform vec2 u_shadow;  // from the tip of a wall's shadow to the wall

in vec2 v_uv;
out vec4 o_light;

float caustic(vec2 texels) {
    return textureLod(u_source, v_uv + texels * (1.0 / vec2(textureSize(u_source, 0))), 0.0).r;
}

void main() {
    vec3 light = 0.28 * caustic(vec2(0.0)) +
                 (caustic(vec2(1.0, 0.0)) + caustic(vec2(0.0, 1.0))) * vec3(0.08, 0.18, 0.28) +
                 (caustic(vec2(-1.0, 0.0)) + caustic(vec2(0.0, -1.0))) * vec3(0.28, 0.18, 0.08);

#if OUTDOORS
    o_light = vec4(light, SHADOWS == 1 ? past_walls(v_uv * u_extent, u_shadow, length(u_shadow), u_extent) : 1.0);
#else
    vec2 inset = min(v_uv, 1.0 - v_uv) * u_extent;
    vec3 clear = vec3(inset, 2.0);
#if WALLS
    clear.z = max(wall_distance(v_uv * u_extent, u_extent), 0.0);
#endif
    vec3 open = 1.0 - vec3(0.35, 0.35, 0.55) / (1.0 + clear * (50.0 + 1500.0 * clear));
    o_light = vec4(light, open.x * open.y * open.z);
#endif
}
