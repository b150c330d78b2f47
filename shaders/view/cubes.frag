#version 330 core
#extension GL_GOOGLE_include_directive : require
// variants: MEDIA=1 PICTURE=1 | SCALE=2 | LAND=1 PLAIN=1 | METAL=1 CUBE_WALLS=1
#ifndef METAL
#define METAL 0
#endif
#include "common/bed.glsl"
#include "common/cubes.glsl"
#include "common/display.glsl"
#include "common/finish.glsl"
#include "common/ramp.glsl"
#include "common/seen.glsl"

out vec4 o_color;

// Level tops of metal would all mirror the same thing. So each is set a little askew, as in a mosaic, and they lean
// towards the light on a crest and away from it in a trough.
vec3 askew(vec3 normal, ivec2 cube, float value) {
    uint hash = (uint(cube.x) * 0x9e3779b1u) ^ (uint(cube.y) * 0x85ebca77u);
    hash = (hash ^ (hash >> 15)) * 0x2c1b3c6du;
    vec2 error = vec2(uvec2(hash >> 24, hash >> 16) & 255u) / 255.0 - 0.5;
    float lean = is_wall(value) ? 0.06 : 0.2 * value * inversesqrt(1.0 + 5.0 * value * value);
    return normalize(normal + vec3(normal.z * (0.04 * error + lean * normalize(world.key.xy + u_studio[2].xy)), 0.0));
}

void main() {
    float metalness = METAL == 1 ? world.metalness : 0.0;
    vec3 position = seen_position();
    vec2 pitch = cube_pitch();
    vec2 per_pitch = 1.0 / pitch;
    // A point on a side belongs to the cube behind it.
    vec2 within = position.xy + seen_error() * sign(position.xy - world.eye.xy);
    ivec2 cube = clamp(ivec2(within * per_pitch), ivec2(0), cube_counts() - 1);
    vec2 centre = (vec2(cube) + 0.5) * pitch;
    bvec2 positive = greaterThan(position.xy, centre);
    Quarter quarter = cube_quarter(cube, ivec2(positive));
    vec3 local = position - vec3(centre, cube_top(quarter.value));
    vec3 inset = max(vec3(0.5 * pitch - abs(local.xy), -local.z), 0.0);  // from the three nearest faces

    // The normal of a rounded box. The bevel is never thinner than a pixel, and fades on cubes too small for it.
    float bevel = min(max(0.09 * pitch.x, 1.3 * world.pixel), 0.5 * pitch.x);
    float detail = smoothstep(2.0, 7.0, pitch.x / world.pixel);
    vec3 on_bevel = max(1.0 - inset * (1.0 / bevel), 0.0);
    vec3 lean = on_bevel;
    lean.xy *= mix(1.0, (0.8 - 0.65 * metalness) * detail, lean.z);
    vec3 normal = normalize(vec3(mix(-lean.xy, lean.xy, positive), lean.z + 1e-3));

    // Each of the two nearest neighbours hides some sky, the more the higher and the closer it is.
    vec2 rise = quarter.neighbours - position.z;
    vec2 near = 1.0 - 2.0 * inset.xy * per_pitch;
    vec2 hidden = near * near * smoothstep(0.0, 1.0, (rise * per_pitch.x + 0.7) * (1.0 / 1.6));
    vec2 seam = on_bevel.xy * smoothstep(0.0, 1.0, 1.0 + rise * (1.0 / bevel));
    float crease = 1.0 - 0.5 * detail * max(seam.x * seam.x, seam.y * seam.y);
    float open = quarter.openness * (1.0 - 0.55 * hidden.x) * (1.0 - 0.55 * hidden.y);

    vec2 beside = (position.xy + world.shadow_texel * normal.xy) / world.extent;
    float sun = PLAIN == 1 ? quarter.sun : sunlight(beside, position.z);
    vec2 painted = CUBE_WALLS == 1 ? centre : position.xy;
    vec3 color = water_color(quarter.value, centre / world.extent, painted / world.extent);
    color *= 1.3 - 0.3 * metalness;
    open *= 1.0 - 0.6 * smoothstep(0.2, 1.0, position.z / world.base_height);
    float roughness = mix(0.3 - 0.15 * metalness, 1.0, world.roughness);
    Material material = Material(color, roughness, metalness, 0.3 * (1.0 - world.roughness));
#if LAND
    if (bed_at(centre / world.extent).w > 0.0) {
        material = Material(0.85 * decode_srgb(textureLod(u_land, centre / world.extent, 0.0).rgb), 0.9, 0.0, 0.0);
        color = 0.1 * material.color;
    }
#endif
    vec3 glow = emission * color;
    if (is_wall(quarter.value)) {
        vec4 coat = texelFetch(u_coats, cube, 0);
        int finish = int(255.0 * coat.a - 0.5);
        material = wall_material(finish, decode_srgb(coat.rgb));
        glow = wall_glow(finish, decode_srgb(coat.rgb)) * (0.4 + 0.6 * on_bevel.z);
    }
#if METAL || CUBE_WALLS
    normal = mix(normal, askew(normal, cube, quarter.value), material.metalness);
#endif
    o_color = displayed(crease * (shade(material, position, normal, sun, open) + open * glow));
    if (nothing_seen()) discard;
}
