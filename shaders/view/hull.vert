#version 330 core
#extension GL_GOOGLE_include_directive : require
// A box that holds the tank with a few pixels to spare, so that passes over the picture can skip the backdrop.
#include "common/box.glsl"
#include "common/world.glsl"

uniform float u_top;
uniform float u_overhang;

void main() {
    vec3 corner = box_corner();
    float margin = 0.001 + 2.0 * world.pixel + u_overhang;
    vec3 position = mix(vec3(0.0, 0.0, world.base_height) - margin, vec3(world.extent, u_top) + margin, corner);
    gl_Position = u_matrix * vec4(position, 1.0);
}
