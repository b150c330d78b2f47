#version 330 core
#extension GL_GOOGLE_include_directive : require
// A patch of the floor that repeats, in sRGB. FLOOR is the number of the Floor in scene/view.hpp.
// variants: FLOOR=1 | FLOOR=2
#ifndef FLOOR
#define FLOOR 0
#endif
#include "common/noise.glsl"

in vec2 v_uv;
out vec4 o_color;

vec3 tiles(vec2 uv) {
    const float count = 12.0;
    vec2 tile = floor(uv * count);
    vec2 off_centre = abs(uv * count - tile - 0.5);
    float beyond = length(max(off_centre - 0.40, 0.0)) - 0.068;
    float soft = 0.7 * count * fwidth(uv.x) + 0.004;
    float pick = chance(tile, count);
    vec3 glaze = mix(vec3(0.84, 0.94, 0.90), vec3(0.60, 0.80, 0.84), pick * pick * pick);
    glaze *= 1.0 + 0.025 * clouds(uv, 48.0) - 0.05 * smoothstep(-0.07, 0.0, beyond);
    return mix(glaze, vec3(0.45, 0.58, 0.62), smoothstep(-soft, soft, beyond));
}

vec3 sand(vec2 uv) {
    float turns = dot(uv, vec2(7.0, 17.0)) + 1.5 * bumps(uv, 4.0) + 0.45 * bumps(uv, 11.0);
    float ridge = sin(6.2831853 * turns + 0.7 * sin(6.2831853 * turns));
    float shade = 0.014 * ridge * (0.7 + 0.5 * bumps(uv, 5.0)) + 0.025 * clouds(uv, 12.0) + 0.035 * bumps(uv, 190.0) +
                  0.045 * bumps(uv, 470.0);
    vec3 color = vec3(0.90, 0.84, 0.74) * (1.0 + shade * vec3(0.9, 1.0, 1.15));

    // A few cells hold a pebble.
    const float count = 56.0;
    vec2 cell = floor(uv * count);
    vec3 pick = vec3(chance(cell, count), chance(cell + 17.0, count), chance(cell.yx + 31.0, count));
    float from_pebble = length((uv * count - cell - 0.3 - 0.4 * pick.yz) * vec2(1.0, 0.8 + 0.7 * pick.y));
    float pebble = (1.0 - smoothstep(0.6, 1.0, from_pebble / (0.09 + 0.14 * pick.z))) * step(0.955, pick.x);
    return mix(color, mix(vec3(0.50, 0.45, 0.40), vec3(0.98, 0.95, 0.90), pick.y), pebble);
}

vec3 paper(vec2 uv) {
    return vec3(0.96, 0.95, 0.93) + 0.008 * clouds(uv, 40.0) + 0.008 * bumps(uv, 400.0);
}

void main() {
    o_color = vec4(FLOOR == 0 ? tiles(v_uv) : FLOOR == 1 ? sand(v_uv) : paper(v_uv), 1.0);
}
