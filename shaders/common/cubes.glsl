// The grid of cubes, as cube_quarters.frag leaves it.
#ifndef CUBES_GLSL
#define CUBES_GLSL
#include "common/cube_walls.glsl"

uniform sampler2D u_source;

struct Quarter {
    float value;
    vec2 neighbours;  // the heights of the two that touch this quarter, along x and along y
    float openness;
    float sun;  // on its top, if PLAIN
};

ivec2 cube_counts() {
    return textureSize(u_source, 0) / 2;
}

vec2 cube_pitch() {
    return world.extent / vec2(cube_counts());
}

// `corner` is 0 or 1 on each axis.
Quarter cube_quarter(ivec2 cube, ivec2 corner) {
    vec4 texel = texelFetch(u_source, 2 * cube + corner, 0);
    return Quarter(texel.x, texel.yz, fract(texel.w), floor(texel.w) * (1.0 / 255.0));
}

#endif
