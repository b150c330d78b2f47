#version 330 core
#extension GL_GOOGLE_include_directive : require
// The top's vertices are numbered row by row. The sides' are 8 * step + 2 * side, plus 1 at the waterline, going
// counter-clockwise from the bottom-left corner.
// variants: SIDES=1
#ifndef SIDES
#define SIDES 0
#endif
#include "common/stage.glsl"

uniform sampler2D u_source;  // the relief
uniform ivec2 u_quads;

out vec4 v_place;  // the position, and the openness or, on a side, the height of the waterline
#if SIDES
flat out vec2 v_outward;
#endif

// Averaged over the quad, so that waves too short for the mesh do not turn into long ones.
float height_at(vec2 uv) {
    vec2 a = 0.25 / vec2(u_quads);
    vec2 b = vec2(a.x, -a.y);
    return wave_height(0.25 * (textureLod(u_source, uv + a, 0.0).x + textureLod(u_source, uv - a, 0.0).x +
                               textureLod(u_source, uv + b, 0.0).x + textureLod(u_source, uv - b, 0.0).x));
}

void main() {
#if SIDES
    int side = (gl_VertexID >> 1) & 3;
    ivec2 along = (side < 2 ? 1 : -1) * ivec2(1 - (side & 1), side & 1);
    ivec2 start = u_quads * ivec2(side == 1 || side == 2, side >= 2);
    vec2 uv = vec2(start + along * (gl_VertexID >> 3)) / vec2(u_quads);
    float waterline = height_at(uv);
    v_place = vec4(uv * u_extent, (gl_VertexID & 1) == 1 ? waterline : u_base_height, waterline);
    v_outward = vec2(along.y, -along.x);
#else
    int row = gl_VertexID / (u_quads.x + 1);
    vec2 uv = vec2(gl_VertexID - row * (u_quads.x + 1), row) / vec2(u_quads);
    v_place = vec4(uv * u_extent, height_at(uv), openness(uv));
#endif
    gl_Position = u_matrix * vec4(v_place.xyz, 1.0);
}
