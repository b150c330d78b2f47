#version 330 core
#extension GL_GOOGLE_include_directive : require
// A box that holds the tank with a little to spare, so that passes over the picture can skip the backdrop.
#include "common/box.glsl"
#include "common/world.glsl"

uniform float u_top;
uniform float u_margin;
uniform bool u_outdoors;  // where the water may be anywhere

void main() {
    vec3 corner = box_corner();
    vec3 position = mix(vec3(0.0, 0.0, world.base_height) - u_margin, vec3(world.extent, u_top) + u_margin, corner);
    gl_Position = u_matrix * vec4(position, 1.0);
    // One triangle over the viewport, wound both ways so that culling leaves one.
    int number = gl_VertexID < 3 ? gl_VertexID : max(5 - gl_VertexID, 0);
    if (u_outdoors) gl_Position = vec4(4.0 * vec2(number & 1, number >> 1) - 1.0, 0.0, 1.0);
}
