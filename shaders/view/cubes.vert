#version 330 core
#extension GL_GOOGLE_include_directive : require
// Each cube is mirrored so that corner 7 is nearest the eye, and reaches down only as far as its neighbours on
// that side leave it bare.
#include "common/cubes.glsl"

void main() {
    ivec2 cube = ivec2(gl_VertexID >> 3, gl_InstanceID);
    vec2 pitch = cube_pitch();
    ivec2 near = ivec2(greaterThan(u_eye.xy, (vec2(cube) + 0.5) * pitch));
    Quarter quarter = cube_quarter(cube, near);
    float top = wave_height(quarter.value);
    float bottom = min(top, min(quarter.neighbours.x, quarter.neighbours.y) - 0.3 * u_pixel);
    ivec2 corner = (ivec2(gl_VertexID, gl_VertexID >> 1) & 1) ^ (1 - near);
    gl_Position = u_matrix * vec4(vec2(cube + corner) * pitch, (gl_VertexID & 4) != 0 ? top : bottom, 1.0);
}
