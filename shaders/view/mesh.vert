#version 330 core
#extension GL_GOOGLE_include_directive : require
// Vertices are numbered row by row. The outer ring repeats the edge at the base, which makes the sides.
// Outdoors it lies far out on the still water, and the heights fall to meet that.
// variants: BED=1 | OUTDOORS=1
#include "common/bed.glsl"

uniform sampler2D u_source;  // the relief
uniform ivec2 u_quads;

// Averaged over the quad, so that waves too short for the mesh do not turn into long ones.
float height_at(vec2 uv) {
    vec2 a = 0.25 / vec2(u_quads);
    vec2 b = vec2(a.x, -a.y);
    return surface_height(0.25 * (textureLod(u_source, uv + a, 0.0).x + textureLod(u_source, uv - a, 0.0).x +
                                  textureLod(u_source, uv + b, 0.0).x + textureLod(u_source, uv - b, 0.0).x), uv);
}

void main() {
    int row = gl_VertexID / (u_quads.x + 3);
    ivec2 node = ivec2(gl_VertexID - row * (u_quads.x + 3), row) - 1;
    ivec2 inside = clamp(node, ivec2(0), u_quads);
    vec2 uv = vec2(inside) / vec2(u_quads);
#if OUTDOORS
    vec2 inland = smoothstep(0.0, 0.1, min(uv, 1.0 - uv) * world.extent);
    gl_Position =
        u_matrix * vec4(uv * world.extent + 8.0 * vec2(node - inside), inland.x * inland.y * height_at(uv), 1.0);
#else
    gl_Position = u_matrix * vec4(uv * world.extent, node == inside ? height_at(uv) : world.base_height, 1.0);
#endif
}
