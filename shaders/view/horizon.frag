#version 330 core
#extension GL_GOOGLE_include_directive : require
// One pass of World::cast_shadows. The first turns waves and walls into heights.
// variants: SEED=1 | SEED=1 BED=1 WALLS=0
#ifndef SEED
#define SEED 0
#endif
#include "common/bed.glsl"
#include "common/wave.glsl"

uniform sampler2D u_source;
uniform vec2 u_stride;  // towards the light
uniform vec2 u_drop;    // how far the two rays fall in one stride

in vec2 v_uv;
out vec2 o_horizon;

// Nothing outside the tank casts a shadow.
vec2 inside_only(vec2 height, vec2 uv) {
    return max(abs(uv.x - 0.5), abs(uv.y - 0.5)) > 0.5 ? vec2(world.base_height) : height;
}

void main() {
#if SEED
    // Starting one stride away keeps a surface from shading itself.
    vec2 uv = v_uv + u_stride;
    float water = surface_height(shown(textureLod(u_source, uv, 0.0).r), uv);
    float top = WALLS == 0 ? water : mix(water, u_wall_height, textureLod(u_footprint, uv, 0.0).x);
    o_horizon = inside_only(top - u_drop, uv);
#else
    o_horizon = texelFetch(u_horizon, ivec2(gl_FragCoord.xy), 0).xy;
    for (int i = 1; i < 4; ++i) {
        vec2 uv = v_uv + float(i) * u_stride;
        o_horizon = max(o_horizon, inside_only(textureLod(u_horizon, uv, 0.0).xy - float(i) * u_drop, uv));
    }
#endif
}
