// The sky as a stereographic map, with the zenith in the middle and the horizon on the rim.
#ifndef SKY_MAP_GLSL
#define SKY_MAP_GLSL

uniform sampler2D u_sky;

vec2 sky_place(vec3 direction) {
    return 0.5 + direction.xy * (0.5 / (1.0 + abs(direction.z)));
}

// The corners of the map repeat the horizon.
vec3 sky_direction(vec2 place) {
    vec2 offset = 2.0 * place - 1.0;
    offset /= max(length(offset), 1.0);
    float square = dot(offset, offset);
    return vec3(2.0 * offset, max(1.0 - square, 0.0)) / (1.0 + square);
}

#endif
