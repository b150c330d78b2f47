#version 330 core
#extension GL_GOOGLE_include_directive : require
// A corner's bits are x, y and z, mirrored so that 7 is nearest the eye. Each side reaches down only to the
// neighbour in front of it, so the two need a corner each below 7: they are 3 and the otherwise hidden 0.
// variants: CUBE_WALLS=1
#include "common/cubes.glsl"

uniform int u_first_row;

void main() {
    ivec2 cube = ivec2(gl_VertexID >> 3, u_first_row + gl_InstanceID);
    vec2 pitch = cube_pitch();
    ivec2 near = ivec2(greaterThan(world.eye.xy, (vec2(cube) + 0.5) * pitch));
    Quarter quarter = cube_quarter(cube, near);
    int bits = gl_VertexID & 7;
    float top = cube_top(quarter.value);
    float neighbour = (bits & 1) == 1 ? quarter.neighbours.x : quarter.neighbours.y;
    float z = bits >= 4 || neighbour >= top ? top : neighbour - 0.3 * world.pixel;  // a hidden side has no area
    vec2 corner = vec2((bits == 0 ? ivec2(1) : ivec2(bits, bits >> 1) & 1) ^ (1 - near));
    // A slight overlap leaves no pinholes between cubes.
    gl_Position = u_matrix * vec4((vec2(cube) + corner) * pitch + (corner - 0.5) * 0.02 * world.pixel, z, 1.0);
}
