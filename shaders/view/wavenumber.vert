#version 330 core
#extension GL_GOOGLE_include_directive : require
// As pass.vert, and hands on the typical wavenumber of the field, from the sums that wavenumber.frag has left.
#include "common/world.glsl"

uniform sampler2D u_source;

out vec2 v_uv;
flat out float v_wavenumber;

void main() {
    vec2 sums = vec2(0.0);
    ivec2 size = textureSize(u_source, 0);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) sums += texelFetch(u_source, ivec2(x, y), 0).xy;
    }
    // Water that is almost still counts as having waves of a middling length.
    v_wavenumber = sqrt((sums.y + 1e-3 * 3600.0) / (sums.x + 1e-3));

    v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(2.0 * v_uv - 1.0, 0.0, 1.0);
}
