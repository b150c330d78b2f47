#version 330 core
#extension GL_GOOGLE_include_directive : require
// The square that a boat or a float takes in the flat view.
#include "common/rider.glsl"
#include "common/wave.glsl"
#include "common/world.glsl"

uniform vec4 u_window;  // the viewport's corners, in fractions of the tank

out vec2 v_uv;
flat out vec2 v_shadow;  // how far off it falls: the higher, the further

void main() {
    v_uv = vec2((ivec2(0x1a, 0x34) >> gl_VertexID) & 1);
    float value = shown(textureLod(u_field, u_rider.position / world.extent, 0.0).r) * (1.0 - u_rider.boat);
    v_shadow = vec2(1.0, -1.0) * (0.12 + 0.075 * value * squash(value)) * u_rider.scale.z / (2.0 * u_rider.reach);
    vec2 uv = (u_rider.position + (2.0 * v_uv - 1.0) * u_rider.reach) / world.extent;
    gl_Position = vec4(2.0 * (uv - u_window.xy) / (u_window.zw - u_window.xy) - 1.0, 0.0, 1.0);
}
