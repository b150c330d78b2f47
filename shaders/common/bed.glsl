// The sea bed and the land. BED is 1 where the bed is not level, and LAND where some of it is dry.
#ifndef BED_GLSL
#define BED_GLSL
#ifndef BED
#define BED 0
#endif
#ifndef LAND
#define LAND 0
#endif
#include "common/outskirts.glsl"
#include "common/world.glsl"

// The height, from -1 at the deepest point to 0 at the shore and at most 1 on land; its slope; and the distance to the
// shore, which is positive on land.
uniform sampler2D u_bed;
uniform sampler2D u_land;  // its colour in sRGB, and how much of the floor it covers under the water
uniform float u_shallows;  // the share of the greatest depth that leaves room for a whole wave

const float land_height = 0.03;  // Proportions::land

vec4 bed_at(vec2 uv) {
#if OUTDOORS
    // Beyond an edge that is not periodic, the bed's mirror image sinks to the greatest depth.
    vec4 bed = textureLod(u_bed, folded(uv), 0.0);
    float away = length(beyond(uv, world.extent) * (1.0 - periodic_axes));
    float height = max(bed.x - 12.0 * away * away, -1.0);
    return vec4(height, bed.yz * handedness(uv) * max(1.0 - 2.5 * away, 0.0),
                mix(bed.w, 0.1 * height, min(20.0 * away, 1.0)));
#else
    return textureLod(u_bed, uv, 0.0);
#endif
}

vec4 land_at(vec2 uv) {
#if OUTDOORS
    float away = length(beyond(uv, world.extent) * (1.0 - periodic_axes));
    return textureLod(u_land, folded(uv), 0.0) * vec4(1.0, 1.0, 1.0, max(1.0 - 2.5 * away, 0.0));
#else
    return textureLod(u_land, uv, 0.0);
#endif
}

// The top of the water or the land, where the wave has this value. No trough dips under the bed.
float surface_height(float value, vec2 uv) {
#if BED
    float bed = bed_at(uv).x;
    return wave_height(value) * clamp(-bed / u_shallows, 0.0, 1.0) + land_height * max(bed, 0.0);
#else
    return wave_height(value);
#endif
}

// How much of a pixel is land.
float dryness(vec4 bed) {
    return clamp(0.5 + bed.w / world.pixel, 0.0, 1.0);
}

#endif
