#version 330 core
#extension GL_GOOGLE_include_directive : require
// variants: SIDES=1 MEDIA=1 | BICUBIC=1 MEDIA=1
#ifndef SIDES
#define SIDES 0
#endif
#ifndef BICUBIC
#define BICUBIC 0
#endif
#ifndef MEDIA
#define MEDIA 0
#endif
#include "common/bicubic.glsl"
#include "common/display.glsl"
#include "common/lighting.glsl"
#include "common/wave.glsl"

uniform sampler2D u_source;  // the relief

in vec4 v_place;
#if SIDES
flat in vec2 v_outward;
#endif
out vec4 o_color;

vec3 water_color(float value, vec2 uv) {
#if MEDIA
    return tinted(palette(value), uv);
#else
    return palette(value);
#endif
}

#if SIDES
// A cut through the water: a bright lip, then darker with depth.
void main() {
    vec2 uv = v_place.xy / u_extent;
    float depth = max(v_place.w - v_place.z, 0.0);
    float value = textureLod(u_source, uv, 0.0).x;
    float sunk = smoothstep(-0.3, 1.0, v_place.z / u_base_height);
    vec3 color = water_color(mix(value, 0.15, smoothstep(0.0, 0.02, depth)) - 0.6 * sunk, uv);
    float lip = 1.0 - smoothstep(0.0, 0.0012 + u_pixel, depth);
    color = mix(color, 0.15 + color, 0.6 * lip);
    o_color = displayed(shade(Material(color, u_roughness, u_metalness), v_place.xyz, vec3(v_outward, 0.0), 1.0, 1.0));
}
#else
void main() {
    vec2 uv = v_place.xy / u_extent;
#if BICUBIC
    vec4 relief = bspline(u_source, uv);
    relief.w = sunlight(uv, wave_height(relief.x));
#else
    vec4 relief = textureLod(u_source, uv, 0.0);
#endif
    vec3 normal = normalize(vec3(-relief.yz, 1.0));
    // A pixel that spans many normals is rough, which keeps glints from sparkling.
    vec2 spread = fwidth(normal.xy);
    float roughness = min(sqrt(u_roughness * u_roughness + 0.25 * (spread.x + spread.y)), 1.0);
    Material material = Material(water_color(relief.x, uv), roughness, u_metalness);
    o_color = displayed(shade(material, v_place.xyz, normal, relief.w, v_place.w));
}
#endif
