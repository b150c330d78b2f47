#version 330 core
#extension GL_GOOGLE_include_directive : require
// variants: MEDIA=1
#ifndef MEDIA
#define MEDIA 0
#endif
#include "common/display.glsl"
#include "common/lighting.glsl"
#include "common/wave.glsl"

uniform ivec2 u_counts;

in vec4 v_place;
flat in vec4 v_cube;
flat in vec4 v_around;
out vec4 o_color;

void main() {
    vec2 pitch = u_extent / vec2(u_counts);
    vec3 local = v_place.xyz - v_cube.xyz;
    bvec2 positive = greaterThan(local.xy, vec2(0.0));
    vec3 inset = max(vec3(0.5 * pitch - abs(local.xy), -local.z), 0.0);  // from the three nearest faces

    // The normal of a rounded box. The bevel is never thinner than a pixel, and fades on cubes too small for it.
    float bevel = min(max(0.09 * pitch.x, 1.3 * u_pixel), 0.5 * pitch.x);
    float detail = smoothstep(2.0, 7.0, pitch.x / u_pixel);
    vec3 lean = max(1.0 - inset / bevel, 0.0);
    lean.xy *= mix(1.0, 0.8 * detail, lean.z);
    vec3 normal = normalize(vec3(mix(-lean.xy, lean.xy, positive), lean.z + 1e-3));

    // Each of the two nearest neighbours hides some sky, the more the higher and the closer it is.
    vec2 rise = mix(v_around.xy, v_around.zw, positive) - local.z;
    vec2 near = 1.0 - 2.0 * inset.xy / pitch;
    vec2 hidden = near * near * smoothstep(-0.7 * pitch.x, 0.9 * pitch.x, rise);
    vec2 seam = max(1.0 - inset.xy / bevel, 0.0) * smoothstep(-bevel, 0.0, rise);
    float crease = 1.0 - 0.5 * detail * max(seam.x * seam.x, seam.y * seam.y);
    float open = v_place.w * (1.0 - 0.55 * hidden.x) * (1.0 - 0.55 * hidden.y);

    float sun = sunlight((v_place.xy + u_shadow_texel * normal.xy) / u_extent, v_place.z);
    vec3 color = palette(v_cube.w);
#if MEDIA
    color = tinted(color, v_place.xy / u_extent);
#endif
    open *= 1.0 - 0.6 * smoothstep(0.2, 1.0, v_place.z / u_base_height);
    Material material = Material(color, max(u_roughness, 0.3), u_metalness);
    o_color = displayed(crease * shade(material, v_place.xyz, normal, sun, open));
}
