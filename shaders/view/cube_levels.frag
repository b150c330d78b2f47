#version 330 core
#extension GL_GOOGLE_include_directive : require
// The mean of the field under each cube, along one AXIS. A texel counts by how much of it the cube covers. Land stands
// as high as a wave that stays put.
// variants: AXIS=1 LAND=1
#ifndef AXIS
#define AXIS 0
#endif
#include "common/bed.glsl"
#include "common/wave.glsl"

uniform sampler2D u_source;
uniform ivec2 u_counts;

in vec2 v_uv;
out float o_level;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    int texels = textureSize(u_source, 0)[AXIS];
    float width = float(texels) / float(u_counts[AXIS]);
    float from = float(texel[AXIS]) * width;
    float to = from + width;
    float sum = 0.0;
    for (int i = int(from); i < min(int(ceil(to)), texels); ++i) {
        texel[AXIS] = i;
        sum += (min(float(i + 1), to) - max(float(i), from)) * texelFetch(u_source, texel, 0).r;
    }
    o_level = sum / width;
#if LAND
    vec4 bed = bed_at(v_uv);
    if (bed.w > 0.0) o_level = u_level + (0.4 + 3.0 * bed.x * bed.x + bed.x) / u_gain;
#endif
}
