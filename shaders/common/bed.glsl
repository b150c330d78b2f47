// The sea bed and the land. BED is 1 where the bed is not level, and LAND where some of it is dry.
#ifndef BED_GLSL
#define BED_GLSL
#ifndef BED
#define BED 0
#endif
#ifndef LAND
#define LAND 0
#endif
#include "common/world.glsl"

// The height, from -1 at the deepest point to 0 at the shore and at most 1 on land; its slope; and the distance to the
// shore, which is positive on land.
uniform sampler2D u_bed;
uniform sampler2D u_land;  // its colour in sRGB, and how much of the floor it covers under the water
uniform float u_shallows;  // the share of the greatest depth that leaves room for a whole wave

const float land_height = 0.03;  // Proportions::land

vec4 bed_at(vec2 uv) {
    return textureLod(u_bed, uv, 0.0);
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
