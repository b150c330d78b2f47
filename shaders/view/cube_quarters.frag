#version 330 core
#extension GL_GOOGLE_include_directive : require
// Packs all that a pixel needs to know of a cube into one texel for each quarter of it. See common/cubes.glsl.
#include "common/stage.glsl"
#include "common/wave.glsl"

uniform sampler2D u_source;  // u under each cube

in vec2 v_uv;
out vec4 o_quarter;

// Beyond the edge there is only the base.
float top_of(ivec2 cube) {
    ivec2 inside = clamp(cube, ivec2(0), textureSize(u_source, 0) - 1);
    return inside == cube ? wave_height(shown(texelFetch(u_source, inside, 0).r)) : stage.base_height;
}

void main() {
    ivec2 cube = ivec2(gl_FragCoord.xy) >> 1;
    ivec2 next = 2 * (ivec2(gl_FragCoord.xy) & 1) - 1;
    o_quarter = vec4(shown(texelFetch(u_source, cube, 0).r), top_of(cube + ivec2(next.x, 0)),
                     top_of(cube + ivec2(0, next.y)), openness(v_uv));
}
