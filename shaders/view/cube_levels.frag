#version 330 core
#extension GL_GOOGLE_include_directive : require
// The mean of the field under each cube. Land stands as high as a wave that stays put.
// variants: LAND=1
#include "common/bed.glsl"
#include "common/wave.glsl"

uniform ivec2 u_counts;

in vec2 v_uv;
out float o_level;

void main() {
    float sum = 0.0;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) sum += textureLod(u_field, v_uv + vec2(x, y) / vec2(4 * u_counts), 0.0).r;
    }
    o_level = sum / 9.0;
#if LAND
    vec4 bed = bed_at(v_uv);
    if (bed.w > 0.0) o_level = u_level + (0.4 + 3.0 * bed.x * bed.x + bed.x) / u_gain;
#endif
}
