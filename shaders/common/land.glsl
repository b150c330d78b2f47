// The light that leaves the land, and the ground where the tank's side cuts through it.
#ifndef LAND_GLSL
#define LAND_GLSL
#include "common/bed.glsl"
#include "common/display.glsl"
#include "common/light.glsl"

// `sun` is the part of the key light that arrives.
vec3 matt_light(vec3 normal, float sun) {
    return 0.85 * sun * max(dot(normal, world.key), 0.0) * key_color + 0.9 * ambient_color +
           0.6 * max(dot(normal, world.fill), 0.0) * fill_color;
}

vec3 land_light(vec2 uv, vec4 bed, float sun) {
    vec3 normal = normalize(vec3(-bed.yz * (bed.w > 0.0 ? 2.2 * land_height : 0.0), 1.0));
    return 0.8 * decode_srgb(land_at(uv).rgb) * matt_light(normal, sun);
}

// `under` is how far below the ground's top the point lies. Strata show the cut for what it is.
vec3 earth_light(vec3 position, vec3 normal, float under) {
    float layer = abs(fract(55.0 * (position.z - 0.5 * under)) - 0.5);
    vec3 color = mix(vec3(0.62, 0.50, 0.32), vec3(0.27, 0.20, 0.14), under / (under + 0.008)) * (0.9 + 0.4 * layer);
    return color * matt_light(normal, 1.0);
}

#endif
