// The walls as rays meet them.
#ifndef GROUND_GLSL
#define GROUND_GLSL
#include "common/outskirts.glsl"

uniform sampler2D u_ground;  // the distance to the nearest wall, negative inside it, and that wall's colour

float wall_distance(vec2 place, vec2 extent) {
    float inside = textureLod(u_ground, place / extent, 0.0).x;
#if OUTDOORS
    // Walls end with the tank.
    float outside = length(beyond(place / extent, extent));
    return outside > 0.0 ? length(vec2(max(inside, 0.0), outside)) : inside;
#else
    return inside;
#endif
}

// How much of the sun is seen from a place on the floor, past walls that are within `reach` of it.
float past_walls(vec2 place, vec2 sun, float reach, vec2 extent) {
    vec2 heading = normalize(sun + 1e-9);
    float seen = 1.0;
    float gone = 0.0;
    for (int i = 0; i < 48 && gone < reach + 0.012 && seen > 0.0; ++i) {
        float clear = max(wall_distance(place + gone * heading, extent), gone - reach);
        seen = min(seen, clear / (0.002 + 0.1 * gone));
        gone += max(0.8 * clear, 0.0015);
    }
    return smoothstep(0.0, 1.0, seen);
}

#endif
