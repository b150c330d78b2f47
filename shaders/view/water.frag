#version 330 core
#extension GL_GOOGLE_include_directive : require
// Follows the eye's ray into the water, to the floor, the tank's far sides or a wall.
// variants: FINE=1 WALLS=1 MEDIA=1 PICTURE=1 LIGHT=3 | WALLS=1 MEDIA=1 METAL=1 PAPER=1 | SEA=1 BED=1 | SEA=1 BED=1 LAND=1 FINE=1 WALLS=1
#ifndef SEA
#define SEA 0  // 1 in a tank of real water
#endif
#ifndef METAL
#define METAL 0
#endif
#ifndef PAPER
#define PAPER 0
#endif
#ifndef FINE
#define FINE 0
#endif
#ifndef WALLS
#define WALLS 0
#endif
#ifndef MEDIA
#define MEDIA 0
#endif
#ifndef PICTURE
#define PICTURE 0
#endif
#include "common/bicubic.glsl"
#include "common/display.glsl"
#include "common/ground.glsl"
#include "common/land.glsl"
#include "common/lighting.glsl"
#include "common/picture.glsl"
#include "common/seen.glsl"

uniform sampler2D u_source;  // the relief
uniform sampler2D u_floor;
uniform sampler2D u_floor_light;
uniform sampler2D u_sky;
uniform sampler2D u_paint;
uniform float u_depth;
uniform vec2 u_sun_run;  // how far sunlight goes sideways for each unit of depth
uniform vec3 u_absorption;
uniform float u_haze;  // how much real water blurs its bed at the deepest point
uniform vec3 u_color;  // of deep water

out vec4 o_color;

const float air_to_water = 0.75;
const float floor_repeats = 2.0;
// Less of a low sun gets into the water.
const vec3 sun_color = LIGHT == 2 ? vec3(0.50, 0.30, 0.24) : LIGHT == 3 ? vec3(0.10, 0.42, 0.36) : 0.66 * key_color;

// How far a ray that has entered the water goes sideways for each unit of depth. `outward` need not be a unit vector.
vec2 run_of(vec3 view, vec3 outward) {
    float square = dot(outward, outward);
    float along = dot(view, outward);
    // refract(), times square / air_to_water.
    const float bending = 1.0 / (air_to_water * air_to_water) - 1.0;
    vec3 ray = square * view - (along + sqrt(bending * square + along * along)) * outward;
    return ray.xy * (1.0 / max(-ray.z, 0.02 / air_to_water * square));
}

// How far it is to a wall, or `reach` if none is nearer.
float to_wall(vec2 from, vec2 heading, float reach) {
    float least = 0.7 * world.extent.x / float(textureSize(u_ground, 0).x);
    float gone = least;
    for (int i = 0; i < (FINE == 1 ? 40 : 10) && gone < reach + least; ++i) {
        float clear = wall_distance(from + gone * heading, world.extent);
        if (clear < 0.0) return clamp(gone + clear, 0.0, reach);
        gone += clear + least;
    }
    return reach;
}

// The light that leaves a wall at `place`, towards where the ray came from.
vec3 wall_light(vec2 place, vec2 heading) {
    float texel = world.extent.x / float(textureSize(u_ground, 0).x);
    vec2 before = place - 1.5 * texel * heading;
    vec4 ground = textureLod(u_ground, before / world.extent, 0.0);
    float facing_sun = (wall_distance(before + texel * normalize(world.key.xy), world.extent) - ground.x) / texel;
    return decode_srgb(ground.yzw) * (1.3 * ambient_color + key_color * (0.14 + 0.4 * max(facing_sun, 0.0)));
}

// How far a ray drops before it meets the bed, or `most` if it does not by then.
float to_bed(vec3 from, vec2 run, float most) {
    const int steps = FINE == 1 ? 14 : 4;
    // In the units of u_bed.
    vec3 start = from / vec3(world.extent, u_depth);
    vec3 along = vec3(run / world.extent, -1.0 / u_depth);
    // Each is a drop, and how far above the bed the ray is there.
    vec2 above = vec2(0.0, max(start.z - bed_at(start.xy).x, 1e-6));
    vec2 below = vec2(most, -1e-9);
    for (int i = 1; i <= steps; ++i) {
        float drop = most * float(i) / float(steps);
        vec3 at = start + drop * along;
        vec2 tried = vec2(drop, at.z - bed_at(at.xy).x);
        if (tried.y <= 0.0) {
            below = tried;
            break;
        }
        above = tried;
    }
    for (int i = 0; i < (FINE == 1 ? 4 : 2); ++i) {
        float drop = 0.5 * (above.x + below.x);
        vec3 at = start + drop * along;
        vec2 tried = vec2(drop, at.z - bed_at(at.xy).x);
        above = tried.y > 0.0 ? tried : above;
        below = tried.y > 0.0 ? below : tried;
    }
    return mix(above.x, below.x, above.y / max(above.y - below.y, 1e-9));
}

// The light that leaves the floor, or a side of the tank at `rise` above the floor. `outward` is 0 on the floor.
// `slope` is the bed's, and `clarity` is how much of the pattern and the caustics gets through.
vec3 basin_light(vec2 place, float rise, vec2 outward, vec2 slope, float clarity) {
    vec2 unfolded = place + rise * outward;
#if FINE
    vec3 color = texture(u_floor, floor_repeats * unfolded).rgb;
#else
    vec3 color = textureLod(u_floor, floor_repeats * unfolded, 0.0).rgb;
#endif
#if SEA
    color = mix(PAPER == 1 ? color : vec3(0.82, 0.86, 0.83), color, 0.7 * clarity);
#endif
#if BED
    // The face of a step has no pattern of its own, and the floor's would be smeared down it.
    vec3 normal = normalize(vec3(-slope, 1.0));
    color = mix(PAPER == 1 ? vec3(0.85) : vec3(0.72, 0.72, 0.68), color, smoothstep(0.2, 0.5, normal.z));
#endif
#if LAND
    vec4 sand = textureLod(u_land, place / world.extent, 0.0);
    color = mix(color, sand.rgb, sand.a);
#endif
#if PICTURE
    color = with_picture(color, unfolded, world.extent);
#endif
    vec4 light = textureLod(u_floor_light, (place + rise * u_sun_run) * (1.0 / world.extent), 0.0);
    float side = dot(outward, outward);
    if (SEA == 1) light.rgb = mix(vec3(1.0), light.rgb, clarity);
    // At night only what is focused shows.
    vec3 sun = sun_color * light.rgb * (LIGHT == 3 ? min(0.4 * light.g, 2.0) : 1.0);
    sun *= 1.0 - side * (PAPER == 1 ? 0.15 : 0.55 - 0.2 * outward.x);
#if BED
    sun = mix(0.7 * sun_color, sun, smoothstep(0.1, 0.5, normal.z));
    sun *= 0.45 + 0.55 * max(normal.z - dot(normal.xy, 1.2 * u_sun_run), 0.0);
#endif
    float open = mix(light.a, 0.65 + rise * (0.35 / u_depth), side);
    // A pool of light, so that still water is not one flat colour.
    vec2 off_centre = place - 0.5 * world.extent;
    float pool = 1.1 / (1.0 + (PAPER == 1 ? 0.0 : SEA == 1 ? 1.0 : 2.2) * dot(off_centre, off_centre));
    return decode_srgb(color) * (sun * (0.5 + 0.5 * open) + (PAPER == 1 ? 0.25 : 0.5) * open * ambient_color) * pool;
}

// What is seen along a ray that goes `run` sideways for each unit of depth.
vec3 under_water(vec3 from, vec2 run) {
    vec2 onward = vec2(greaterThan(run, vec2(0.0)));
    vec2 to_sides = abs(onward * world.extent - from.xy) / max(abs(run), 1e-6);
    float to_floor = max(from.z + u_depth, 0.0);
    float drop = min(to_floor, min(to_sides.x, to_sides.y));
#if BED
    float met = to_bed(from, run, drop);
    drop = met < drop - 1e-6 ? met : drop;
    vec4 bed = bed_at((from.xy + drop * run) / world.extent);
    bool aside = drop == min(to_sides.x, to_sides.y);
    to_floor = aside ? max(from.z - u_depth * bed.x, drop) : drop;
    vec2 slope = aside ? vec2(0.0) : u_depth * bed.yz;
#else
    vec2 slope = vec2(0.0);
#endif
    vec2 outward = (2.0 * onward - 1.0) * vec2(equal(to_sides, vec2(drop)));
    float deepness = clamp((to_floor - from.z) / u_depth, 0.0, 1.0);
    vec3 light = basin_light(from.xy + drop * run, to_floor - drop, outward, slope, 1.0 / (1.0 + u_haze * deepness));

#if WALLS
    float spread = length(run) + 1e-6;
    float gone = to_wall(from.xy, run / spread, drop * spread);
    if (gone < drop * spread) {
        drop = gone / spread;
        light = wall_light(from.xy + drop * run, run / spread) * (0.6 + 0.4 * (to_floor - drop) / u_depth);
    }
#endif
    // The sunlight has come down through the water too.
    float path = drop * sqrt(1.0 + dot(run, run)) + drop - min(from.z, 0.0) + 0.7 * (to_floor - drop);
#if BED
    // The shallows take more than their share of colour, or a shelf beside an ocean would look dry.
    path *= 3.0 / (1.0 + 2.0 * deepness);
#endif
#if MEDIA
    // A medium is a plate of tinted glass just under the surface, which leaves less water over the floor.
    float to_plate = clamp(from.z + 0.12 * u_depth, 0.0, drop);
    vec4 plate = textureLod(u_paint, (from.xy + to_plate * run) / world.extent, 0.0);
    if (SEA == 0) path *= 1.0 - min(2.6 * plate.a, 0.75);
#endif
    vec3 passed = exp(-u_absorption * path);
    // The brightest caustics burn out to white, as they do in a photograph.
    float glare = 0.2 * max(light.g - 0.6, 0.0);
    light = light * passed + glare * key_color + u_color * (0.5 * ambient_color + 0.15 * key_color) * (1.0 - passed.g);
#if MEDIA
    light = mix(light, decode_srgb(plate.rgb / max(plate.a, 0.01)) * (ambient_color + 0.5 * key_color), plate.a);
#endif
    return light;
}

vec3 sky_light(vec3 direction) {
    vec3 root = textureLod(u_sky, 0.5 + direction.xy * (0.5 / (1.0 + abs(direction.z))), 0.0).rgb;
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
    // Slopes that face the light pass more of it on. This shows the waves where the bed is too near or too dim to.
    // Crests glow a little, which shows them whichever way they run. relief.frag has scaled their value.
    float value = relief.x / min(0.3 * relief.w, 1.0);
    float lift = 0.3 * value * squash(value) - 1.7 * dot(relief.yz, normalize(world.second_box.xy + 1e-6));
    if (!cut) light *= max(1.0 + (PAPER == 1 ? 0.3 : 1.0) * lift, 0.25);
#endif

    float facing = clamp(-dot(view, normal), 0.0, 1.0);
    vec3 bounce = view + 2.0 * facing * normal;
    vec3 mirrored = sky_light(bounce) + sun_light(bounce, 0.5 * dot(spread, spread));
#if WALLS && FINE
    float across = length(bounce.xy) + 1e-6;
    float reach = min((u_wall_height - position.z) * across / max(bounce.z, 0.05), 0.2);
    float gone = to_wall(position.xy, bounce.xy / across, reach);
    // On a sea the images of far walls would be hard slivers on every crest.
    float image = gone >= reach ? 0.0 : SEA == 1 ? 1.0 - smoothstep(0.015, 0.06, gone) : 1.0;
    if (image > 0.0) mirrored = mix(mirrored, wall_light(position.xy + gone * bounce.xy / across, bounce.xy / across), image);
#endif
    // Schlick's Fresnel term. Rays that bounce downwards meet more water, and not the sky.
    float grazing = (1.0 - facing) * (1.0 - facing);
    float fresnel = 0.045 + 0.955 * grazing * grazing * (1.0 - facing);
    // From low down the sky would outshine the floor, so it is dimmed as if by a polarising filter. Paper is for
    // reading the pattern from.
    mirrored *= PAPER == 1 ? 0.2 : 0.2 + 0.8 * smoothstep(0.15, 0.65, -view.z);
    light = mix(light, mirrored, cut ? 0.0 : fresnel * (0.4 + 0.6 * smoothstep(-0.1, 0.2, bounce.z)));

#if METAL
    light = mix(light, shade(Material(u_color, world.roughness, 1.0, 0.6), position, normal, 1.0, 1.0), world.metalness);
#endif

    // Thin bright lines at the water's edges, and the slab that it stands on.
    float edge = cut ? min(sunk, max(inset.x, inset.y)) : 1.0;
    light += (ambient_color + 0.2 * key_color) * clamp(1.0 - edge / (0.0008 + world.pixel), 0.0, 1.0);
#if BED
    vec4 bed = bed_at(uv);
    float ground = bed.x * (bed.x > 0.0 ? land_height : u_depth);
#if LAND && SEA
    // A line of foam, which widens as a crest comes in.
    float surge = max(value * squash(value), 0.0);
    float foam = (1.0 - smoothstep(0.0, 0.003 + 0.006 * surge + world.pixel, -bed.w)) * min(0.35 + surge, 0.9);
    if (!cut) light = mix(mix(light, ambient_color + 0.9 * key_color, foam), land_light(uv, bed, 1.0), dryness(bed));
#endif
    if (cut && (position.z < ground || bed.w > 0.0)) light = earth_light(position, normal, max(ground - position.z, 0.0));
#endif
    if (cut && position.z < -u_depth) {
        light = vec3(0.42, 0.43, 0.44) * (ambient_color + fill_color * max(dot(normal, world.fill), 0.0));
    }
    o_color = displayed(light);
    if (nothing_seen()) discard;
}
