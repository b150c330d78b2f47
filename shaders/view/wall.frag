#version 330 core
#extension GL_GOOGLE_include_directive : require
#include "common/display.glsl"
#include "common/lighting.glsl"

in vec3 v_position;
in vec3 v_normal;
flat in vec3 v_color;
out vec4 o_color;

void main() {
    // The sides curl over into the top, so that the edge catches the light.
    float depth = max(u_wall_height - v_position.z, 0.0);
    float curl = max(1.0 - depth / (0.0012 + world.pixel), 0.0);
    vec3 normal = normalize(vec3(v_normal.xy * (1.0 - curl), v_normal.z + curl));

    vec2 beside = (v_position.xy + 1.5 * world.shadow_texel * v_normal.xy) / world.extent;
    float sun = max(sunlight(beside, v_position.z), curl);
    float open = 1.0 - 0.65 * sqrt(depth / (u_wall_height - world.base_height));
    o_color = displayed(shade(Material(v_color, 0.6, 0.0, 0.0), v_position, normal, sun, open));
}
