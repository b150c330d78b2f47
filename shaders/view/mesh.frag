#version 330 core
#extension GL_GOOGLE_include_directive : require
// variants: BICUBIC=1 MIRROR=1 MEDIA=1 PICTURE=1 | SCALE=1 LIGHT=1 METAL=1 | SCALE=2 LIGHT=3 | BED=1 LAND=1
#ifndef METAL
#define METAL 0
#endif
#ifndef MIRROR
#define MIRROR 0
#endif
#ifndef BICUBIC
#define BICUBIC 0
#endif
#include "common/bicubic.glsl"
#include "common/display.glsl"
#include "common/land.glsl"
#include "common/lighting.glsl"
#include "common/ramp.glsl"
#include "common/seen.glsl"
#include "common/wall_image.glsl"

uniform sampler2D u_source;  // the relief

out vec4 o_color;

void main() {
    vec3 position = seen_position();
    vec2 uv = position.xy / world.extent;
#if BICUBIC
    vec4 relief = bspline(u_source, uv);
    float sun = sunlight(uv, wave_height(relief.x));
    float open = openness(uv);
#else
    vec4 relief = textureLod(u_source, uv, 0.0);
    float sun = relief.w;
    float open = 0.85 + 0.15 * sun;
#endif
    vec3 normal = normalize(vec3(-relief.yz, 1.0));
    vec3 color = water_color(relief.x, uv, uv);
    float clarity = 0.8 * (1.0 - world.roughness);

    // A side is a cut through the water: a bright lip, then darker with depth.
    vec2 towards_eye = sign(world.eye.xy - 0.5 * world.extent);
    vec2 inset = 0.5 * world.extent - (position.xy - 0.5 * world.extent) * towards_eye;
    bool cut = min(inset.x, inset.y) < seen_error();
    if (cut) {
        float lip = clamp(1.0 - (wave_height(relief.x) - position.z) / (0.0015 + world.pixel), 0.0, 1.0);
        float sunk = clamp(position.z / world.base_height, 0.0, 1.0);
        normal = vec3(inset.x < inset.y ? vec2(towards_eye.x, 0.0) : vec2(0.0, towards_eye.y), 0.0);
        color = color * (1.0 - 0.85 * sunk * (2.0 - sunk)) + lip * (0.1 + color);
        clarity = 0.0;
        sun = 1.0;
        open = 1.0;
    }

    // A pixel that spans many normals is rough, which keeps glints from sparkling.
    vec2 spread = fwidth(relief.yz);
    float roughness = min(sqrt(world.roughness * world.roughness + 0.1 * (spread.x + spread.y)), 1.0);
    Material material = Material(color, roughness, METAL == 1 ? world.metalness : 0.0, clarity);
    vec3 light = shade(material, position, normal, sun, open) + emission * (1.0 + 0.7 * clarity) * color;
#if MIRROR
    vec4 wall = mirrored_wall(position, normal);
    if (!cut) light = mix(light, color * wall.rgb, 0.9 * world.metalness * wall.a);
#endif
#if LAND
    vec4 bed = bed_at(uv);
    float ground = land_height * bed.x;
    vec3 land = cut ? earth_light(position, normal, max(ground - position.z, 0.0))
                    : land_light(uv, bed, BICUBIC == 1 ? sunlight(uv, ground + 0.001) : 1.0);
    light = mix(light, land, dryness(bed));
#endif
    o_color = displayed(light);
    if (nothing_seen()) discard;
}
