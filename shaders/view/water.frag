#version 330 core
#extension GL_GOOGLE_include_directive : require
// A tank of clear water in a room.
// variants: FINE=1 WALLS=1 MEDIA=1 PICTURE=1 LIGHT=3 | WALLS=1 MEDIA=1 METAL=1 PAPER=1 LIGHT=2 | SEA=1 BED=1 | SEA=1 BED=1 LAND=1 FINE=1 WALLS=1
#ifndef WALLS
#define WALLS 0
#endif
#include "common/bicubic.glsl"
#include "common/lighting.glsl"
#include "common/seen.glsl"
#include "common/sky_map.glsl"
#include "common/under_water.glsl"

uniform sampler2D u_source;  // the relief

out vec4 o_color;

vec4 floor_light_at(vec2 place) {
    return textureLod(u_floor_light, place * (1.0 / world.extent), 0.0);
}

vec3 sky_light(vec3 direction) {
    vec3 root = textureLod(u_sky, sky_place(direction), 0.0).rgb;
    return 4.0 * root * root;
}

// The sun and the haze round it. A pixel that spans many slopes sees a wider, fainter sun.
vec3 sun_light(vec3 direction, float blur) {
    float off = max(1.0 - dot(direction, world.soft_box), 0.0);
    float width = 0.0006 + 0.02 * world.roughness * world.roughness + blur;
    float falloff = 1.0 / (width + off);
    float core = width * falloff;
    float square = core * core;
    float haze = 0.02 / (0.02 + off);
    return 0.25 * falloff * core * square * square * lamp_color + 13.0 * haze * haze * haze * glow_color;
}

void main() {
    vec3 position = seen_position();
    vec2 uv = position.xy * (1.0 / world.extent);
#if FINE
    vec4 relief = bspline(u_source, uv);
#else
    vec4 relief = textureLod(u_source, uv, 0.0);
#endif
    vec2 spread = fwidth(relief.yz);
    vec3 view = normalize(position - world.eye);
    vec3 calm = vec3(0.0, 0.0, 1.0);
    vec3 outward = vec3(-relief.yz, 1.0);

    // The near sides are cut away, as if they were glass.
    vec2 towards_eye = sign(world.eye.xy - 0.5 * world.extent);
    vec2 inset = 0.5 * world.extent - (position.xy - 0.5 * world.extent) * towards_eye;
    float sunk = surface_height(relief.x, uv) - position.z;
    bool cut = min(inset.x, inset.y) < seen_error();
    if (cut) calm = outward = vec3(inset.x < inset.y ? vec2(towards_eye.x, 0.0) : vec2(0.0, towards_eye.y), 0.0);

    // The view is bent less than the sunlight, or waves that focus would scramble their own caustics.
    vec2 run = mix(run_of(view, calm), run_of(view, outward), min(0.24 * relief.w, 1.0));
    vec3 light = under_water(position, run);
    vec3 normal = normalize(outward);

#if SEA
    float value = relief.x / min(0.3 * relief.w, 1.0);  // relief.frag has scaled it
    if (!cut) light *= translucence(value, relief.yz);
#endif

    float facing = clamp(-dot(view, normal), 0.0, 1.0);
    vec3 bounce = view + 2.0 * facing * normal;
    vec3 mirrored = sky_light(bounce) + sun_light(bounce, 0.5 * dot(spread, spread));
    // Schlick's Fresnel term. Rays that bounce downwards meet more water, and not the sky.
    float grazing = (1.0 - facing) * (1.0 - facing);
    float fresnel = 0.045 + 0.955 * grazing * grazing * (1.0 - facing);
    // From low down the sky would outshine the floor, so it is dimmed as if by a polarising filter. Paper is for
    // reading the pattern from.
    mirrored *= PAPER == 1 ? 0.2 : 0.2 + 0.8 * smoothstep(0.15, 0.65, -view.z);
    light = mix(light, mirrored, cut ? 0.0 : fresnel * (0.4 + 0.6 * smoothstep(-0.1, 0.2, bounce.z)));

#if METAL
    light =
        mix(light, shade(Material(u_color, world.roughness, 1.0, 0.6), position, normal, 1.0, 1.0), world.metalness);
#endif
#if WALLS && FINE
    // Stronger than Fresnel's law has it, as a wall is so much dimmer than the lamps.
    vec4 wall = mirrored_wall(position, normal);
    vec3 tint = mix(vec3(1.0), 0.1 + 0.8 * u_color, world.metalness);
    if (!cut)
        light =
            mix(light, tint * wall.rgb, wall.a * mix(PAPER == 1 ? 0.1 : 0.35 + 0.65 * fresnel, 0.9, world.metalness));
#endif

    // Thin bright lines at the water's edges, and the slab that it stands on.
    float edge = cut ? min(sunk, max(inset.x, inset.y)) : 1.0;
    light += (ambient_color + 0.2 * key_color) * clamp(1.0 - edge / (0.0008 + world.pixel), 0.0, 1.0);
#if BED
    vec4 bed = bed_at(uv);
    float ground = bed.x * (bed.x > 0.0 ? land_height : u_depth);
#if LAND && SEA
    if (!cut) light = with_land(light, uv, bed, value);
#endif
    if (cut && (position.z < ground || bed.w > 0.0))
        light = earth_light(position, normal, max(ground - position.z, 0.0));
#endif
    if (cut && position.z < -u_depth) {
        light = vec3(0.42, 0.43, 0.44) * (ambient_color + fill_color * max(dot(normal, world.fill), 0.0));
    }
    o_color = displayed(light);
    if (nothing_seen()) discard;
}
