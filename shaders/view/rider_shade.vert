#version 330 core
#extension GL_GOOGLE_include_directive : require
// A box that holds the water round a boat or a float.
#include "common/bed.glsl"
#include "common/box.glsl"
#include "common/rider.glsl"

void main() {
    float lowest = -wave_limit * world.wave_height - 0.001;
    vec3 low = vec3(u_rider.position - u_rider.reach, lowest);
    vec3 high = vec3(u_rider.position + u_rider.reach, max(-lowest, land_height));
    gl_Position = u_matrix * vec4(mix(low, high, box_corner()), 1.0);
}
