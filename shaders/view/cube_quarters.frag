#version 330 core
#extension GL_GOOGLE_include_directive : require
// Packs all that a pixel needs to know of a cube into one texel for each quarter of it. See common/cubes.glsl.
// variants: CUBE_WALLS=1 | PLAIN=1
#include "common/cube_walls.glsl"
#include "common/wave.glsl"

uniform sampler2D u_source;  // u under each cube

in vec2 v_uv;
out vec4 o_quarter;

float value_of(ivec2 cube) {
    if (CUBE_WALLS == 1 && texelFetch(u_coats, cube, 0).a > 0.0) return wall_value;
    return shown(texelFetch(u_source, cube, 0).r);
}

// Beyond the edge there is only the base.
float top_of(ivec2 cube) {
    ivec2 inside = clamp(cube, ivec2(0), textureSize(u_source, 0) - 1);
    return inside == cube ? cube_top(value_of(inside)) : world.base_height;
}

// How much of the sky the cubes farther off leave open, on the side that `next` points to.
float open_beyond(ivec2 cube, ivec2 next) {
    const ivec2 others[6] = ivec2[](ivec2(1, 1), ivec2(2, 0), ivec2(0, 2), ivec2(3, 3), ivec2(-2, 1), ivec2(1, -2));
    float pitch = world.extent.x / float(textureSize(u_source, 0).x);
    float top = top_of(cube);
    float hidden = 0.0;
    for (int i = 0; i < 6; ++i) {
        float tangent = max(top_of(cube + next * others[i]) - top, 0.0) / (pitch * length(vec2(others[i])));
        hidden += tangent * inversesqrt(1.0 + tangent * tangent);
    }
    return 1.0 - 0.9 * hidden / 6.0;
}

void main() {
    ivec2 cube = ivec2(gl_FragCoord.xy) >> 1;
    ivec2 next = 2 * (ivec2(gl_FragCoord.xy) & 1) - 1;
    float value = value_of(cube);
    float open = (is_wall(value) ? 1.0 : openness(v_uv)) * open_beyond(cube, next);
    float sun = PLAIN == 1 ? sunlight(v_uv, cube_top(value)) : 0.0;
    o_quarter = vec4(value, top_of(cube + ivec2(next.x, 0)), top_of(cube + ivec2(0, next.y)),
                     round(255.0 * sun) + min(open, 0.999));
}
