#version 330 core
#extension GL_GOOGLE_include_directive : require
// Each cube is mirrored so that corner 7 is nearest the eye, and reaches down only as far as its neighbours on
// that side leave it bare.
#include "common/stage.glsl"
#include "common/wave.glsl"

uniform sampler2D u_source;  // u under each cube
uniform ivec2 u_counts;

out vec4 v_place;        // the position and the openness
flat out vec4 v_cube;    // the centre of its top, and its value
flat out vec4 v_around;  // how far the neighbours at -x, -y, +x and +y rise above it

float top_of(ivec2 cube) {
    ivec2 inside = clamp(cube, ivec2(0), u_counts - 1);
    return inside == cube ? wave_height(shown(texelFetch(u_source, inside, 0).r)) : u_base_height;
}

void main() {
    // The nearest cubes come first, so that what they hide is not shaded.
    ivec2 cube = ivec2(gl_VertexID >> 3, gl_InstanceID);
    if (u_heading.x < 0.0) cube.x = u_counts.x - 1 - cube.x;
    if (u_heading.y < 0.0) cube.y = u_counts.y - 1 - cube.y;

    vec2 pitch = u_extent / vec2(u_counts);
    float value = shown(texelFetch(u_source, cube, 0).r);
    v_cube = vec4((vec2(cube) + 0.5) * pitch, wave_height(value), value);
    vec4 around = vec4(top_of(cube - ivec2(1, 0)), top_of(cube - ivec2(0, 1)), top_of(cube + ivec2(1, 0)),
                       top_of(cube + ivec2(0, 1)));
    v_around = around - v_cube.z;

    bvec2 eye_above = greaterThan(u_eye.xy, v_cube.xy);
    vec2 facing = mix(around.xy, around.zw, eye_above);
    float bottom = min(v_cube.z, min(facing.x, facing.y) - 0.3 * u_pixel);
    ivec2 bits = ivec2(gl_VertexID, gl_VertexID >> 1) & 1;
    vec2 uv = vec2(cube + (bits ^ ivec2(not(eye_above)))) / vec2(u_counts);
    v_place = vec4(uv * u_extent, (gl_VertexID & 4) != 0 ? v_cube.z : bottom, openness(uv));
    gl_Position = u_matrix * vec4(v_place.xyz, 1.0);
}
