#version 330 core
#extension GL_GOOGLE_include_directive : require
// A box that holds the tank with a little to spare, so that passes over the picture can skip the backdrop.
#include "common/box.glsl"
#include "common/world.glsl"

uniform float u_top;
uniform float u_margin;

void main() {
    vec3 corner = box_corner();
    vec3 position = mix(vec3(0.0, 0.0, world.base_height) - u_margin, vec3(world.extent, u_top) + u_margin, corner);
    gl_Position = u_matrix * vec4(position, 1.0);
}
