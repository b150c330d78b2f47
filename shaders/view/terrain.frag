#version 330 core
#extension GL_GOOGLE_include_directive : require
// Makes the textures of common/bed.glsl. Stage 0 turns SeaBed's samples into heights, 1 adds their slopes, 2
// colours the land, and 3 gives the objects' own colours, to lay over that.
// variants: LAND=1 | STAGE=1 | STAGE=2 | STAGE=3
#ifndef STAGE
#define STAGE 0
#endif
#ifndef LAND
#define LAND 0
#endif
#include "common/bicubic.glsl"
#include "common/noise.glsl"

uniform sampler2D u_source;  // what the stage before made
uniform vec2 u_extent;
uniform float u_land_height;
uniform float u_green;

in vec2 v_uv;
out vec4 o_texel;

vec4 height() {
    vec2 sounding = bspline(u_source, v_uv).xy;
#if LAND
    float shore = sounding.y;
    // A cliff leans a little, so that it follows the smooth shore and not the cells.
    float cliff = max(2.5 * u_extent.x / float(textureSize(u_source, 0).x), 0.008);
    if (shore <= 0.0) return vec4(-clamp(sounding.x, -0.05 * shore, -shore / cliff), shore, 0.0, 0.0);

    // Many scenes say only where the land is, so it is given a bank and hills unless it is higher of itself.
    vec2 place = v_uv * u_extent;
    float inland = shore * shore / (shore * shore + 0.003);
    float hills = 0.1 * (1.0 - exp(-shore / 0.006)) + 0.6 * inland;
    float own = min(0.75 * tanh(-4.0 * sounding.x), 25.0 * shore);
    float rough = clouds(place, 13.0) * shore / (shore + 0.03);
    return vec4(min(max(hills, own) * (1.0 + 0.55 * rough), 1.0), shore, 0.0, 0.0);
#else
    return vec4(-sounding.x, -1.0, 0.0, 0.0);
#endif
}

vec4 with_slope() {
    vec2 reach = 1.5 / vec2(textureSize(u_source, 0));
    vec2 here = textureLod(u_source, v_uv, 0.0).xy;
    vec4 corners = vec4(textureLod(u_source, v_uv - reach, 0.0).x,
                        textureLod(u_source, v_uv + vec2(reach.x, -reach.y), 0.0).x,
                        textureLod(u_source, v_uv + vec2(-reach.x, reach.y), 0.0).x,
                        textureLod(u_source, v_uv + reach, 0.0).x);
    // Land and bed are drawn to different scales, so neither takes its slope from the other.
    corners = here.y > 0.0 ? max(corners, 0.0) : min(corners, 0.0);
    vec2 rise = vec2(dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)), dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)));
    return vec4(here.x, rise / (4.0 * reach * u_extent), here.y);
}

vec4 land_color() {
    vec4 bed = textureLod(u_source, v_uv, 0.0);
    vec2 place = v_uv * u_extent;
    float patches = clouds(place + 0.3, 19.0);
    float grain = clouds(place, 90.0);
    vec3 color = vec3(0.88, 0.80, 0.63) * (1.0 + 0.03 * patches + 0.04 * grain);
    // Sand is dark where it is wet, and pale under the water, which would turn yellow to mud.
    color *= mix(vec3(0.84, 0.82, 0.80), vec3(1.0), smoothstep(0.001, 0.006 + 0.002 * patches, bed.w));
    color = mix(color, vec3(0.95, 0.98, 0.88), smoothstep(0.0, 0.004, -bed.w));

    vec3 grass = mix(vec3(0.50, 0.58, 0.33), vec3(0.28, 0.42, 0.24), smoothstep(-0.25, 0.3, patches + 0.6 * grain));
    grass *= 1.0 + 0.12 * grain;
    float inland = bed.w + 0.010 * patches + 0.005 * grain;
    color = mix(color, grass, u_green * smoothstep(0.018, 0.026, inland));
    float steep = length(bed.yz) * u_land_height + 0.25 * grain;
    color = mix(color, vec3(0.55, 0.51, 0.46) * (1.0 + 0.25 * grain), smoothstep(0.65, 0.95, steep) * step(0.0, bed.w));
    // Crowns of trees and tussocks, as a light from one side would show them.
    color *= 1.0 + 0.3 * u_green * smoothstep(0.02, 0.03, inland) * (bumps(place + 0.002, 150.0) - bumps(place, 150.0));
    return vec4(color, (1.0 - smoothstep(0.03, 0.4, -bed.x + 0.06 * patches)) * (1.0 - smoothstep(0.04, 0.14, -bed.w)));
}

void main() {
#if STAGE == 0
    o_texel = height();
#elif STAGE == 1
    o_texel = with_slope();
#elif STAGE == 2
    o_texel = land_color();
#else
    o_texel = textureLod(u_source, v_uv, 0.0);
#endif
}
