// Follows the eye's ray into the water, to the floor, the tank's far sides or a wall.
#ifndef UNDER_WATER_GLSL
#define UNDER_WATER_GLSL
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
#ifndef MEDIA
#define MEDIA 0
#endif
#ifndef PICTURE
#define PICTURE 0
#endif
#include "common/land.glsl"
#include "common/paint.glsl"
#include "common/picture.glsl"
#include "common/wall_image.glsl"

uniform sampler2D u_floor;
uniform sampler2D u_floor_light;
uniform float u_depth;
uniform vec2 u_sun_run;  // how far sunlight goes sideways for each unit of depth
uniform vec3 u_absorption;
uniform float u_haze;  // how much real water blurs its bed at the deepest point
uniform vec3 u_color;  // of deep water

const float air_to_water = 0.75;
const float floor_repeats = 2.0;
// Less of a low sun gets into the water.
const vec3 sun_color = LIGHT == 2 ? vec3(0.80, 0.34, 0.12) : LIGHT == 3 ? vec3(0.02, 0.03, 0.06) : 0.66 * key_color;

// The caustics, which are 1 under still water, and the share of the sky. The shader that includes this defines it.
vec4 floor_light_at(vec2 place);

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
    float least = 0.7 * ground_texel();
    float gone = least;
    for (int i = 0; i < (FINE == 1 ? 40 : 10) && gone < reach + least; ++i) {
        float clear = wall_distance(from + gone * heading, world.extent);
        if (clear < 0.0) return clamp(gone + clear, 0.0, reach);
        gone += clear + least;
    }
    return reach;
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
// `slope` is the bed's, `light` is floor_light_at(), and `clarity` is how much of the pattern gets through.
vec3 basin_light(vec2 place, float rise, vec2 outward, vec2 slope, vec4 light, float clarity) {
    vec2 unfolded = place + rise * outward;
#if FINE || OUTDOORS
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
    vec4 sand = land_at(place / world.extent);
    color = mix(color, sand.rgb, sand.a);
#endif
#if PICTURE
    float in_tank =
        OUTDOORS == 1 ? 1.0 - smoothstep(0.0, 0.05, length(beyond(place / world.extent, world.extent))) : 1.0;
    color = mix(color, with_picture(color, unfolded, world.extent), in_tank);
#endif
    float side = dot(outward, outward);
    vec3 sun = sun_color * light.rgb;
    sun *= 1.0 - side * (PAPER == 1 ? 0.15 : 0.55 - 0.2 * outward.x);
#if BED
    sun = mix(0.7 * sun_color, sun, smoothstep(0.1, 0.5, normal.z));
    sun *= 0.45 + 0.55 * max(normal.z - dot(normal.xy, 1.2 * u_sun_run), 0.0);
#endif
    float open = mix(light.a, 0.65 + rise * (0.35 / u_depth), side);
    // A pool of light, so that still water is not one flat colour.
    vec2 off_centre = place - 0.5 * world.extent;
    float pool = OUTDOORS == 1 ? 0.8
                               : 1.1 / (1.0 + (PAPER == 1 ? 0.0
                                               : SEA == 1 ? 1.0
                                                          : 2.2) *
                                                  dot(off_centre, off_centre));
    return decode_srgb(color) * (sun * (0.5 + 0.5 * open) + (PAPER == 1 ? 0.25 : 0.5) * open * ambient_color) * pool;
}

// From one neon tube's colour to the other's, across the tank. Outdoors there is only the moon.
vec3 neon_color(vec2 place) {
    if (OUTDOORS == 1) return vec3(0.01, 0.07, 0.14);
    float across = dot(place - 0.5 * world.extent, normalize(world.fill.xy));
    return mix(vec3(0.02, 0.75, 1.0), vec3(1.0, 0.04, 0.55), smoothstep(-0.3, 0.3, across));
}

// What is seen along a ray that goes `run` sideways for each unit of depth.
vec3 under_water(vec3 from, vec2 run) {
    vec2 onward = vec2(greaterThan(run, vec2(0.0)));
    vec2 to_sides = OUTDOORS == 1 ? vec2(1e6) : abs(onward * world.extent - from.xy) / max(abs(run), 1e-6);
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
    float clarity = 1.0 / (1.0 + u_haze * deepness);
    vec2 place = from.xy + drop * run;
    float rise = to_floor - drop;
    vec2 lit_from = place + rise * u_sun_run;

#if WALLS
    float spread = length(run) + 1e-6;
    vec2 heading = run / spread;
    float gone = to_wall(from.xy, heading, drop * spread);
    bool walled = gone < drop * spread;
    if (walled) {
        drop = gone / spread;
        // A wall takes the caustics of the floor in front of it, from beyond its own shadow.
        float shadow = 1.5 * u_depth * max(-dot(heading, u_sun_run), 0.0);
        lit_from = from.xy + (gone - 0.012 - shadow - 0.4 * (to_floor - drop)) * heading;
    }
#endif
    vec4 caustics = floor_light_at(lit_from);
    if (SEA == 1) caustics.rgb = mix(vec3(1.0), caustics.rgb, clarity);
    vec3 light = basin_light(place, rise, outward, slope, caustics, clarity);
#if WALLS
    if (walled) {
        vec4 face = wall_face(from.xy + gone * heading, heading);
        light = face.rgb * (float(GLOWING) + ambient_color + sun_color * caustics.rgb * (0.42 + 0.5 * face.a));
        light *= 0.6 + 0.4 * (to_floor - drop) / u_depth;
        caustics.rgb *= 0.6;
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
    if (OUTDOORS == 1) plate *= 1.0 - smoothstep(0.0, 0.03, length(beyond(from.xy / world.extent, world.extent)));
    if (SEA == 0) path *= 1.0 - min(2.6 * plate.a, 0.75);
#endif
    vec3 passed = exp(-u_absorption * path);
    // The brightest caustics burn out to white, as they do in a photograph.
    vec3 glare = 0.2 * max(light.g - 0.6, 0.0) * key_color;
    vec3 scattered = u_color * (0.5 * ambient_color + 0.15 * key_color) * (1.0 - passed.g);
#if LIGHT == 2
    // Coloured lamps keep their own colour where they are focused, whatever the water's is.
    float sunward = OUTDOORS == 1
                        ? 0.2
                        : smoothstep(-0.55, 0.5, dot(place - 0.5 * world.extent, normalize(world.soft_box.xy + 1e-6)));
    glare = vec3(0.50, 0.17, 0.012) * max(caustics.g - 0.95, 0.0) +
            light * mix(vec3(0.10, 0.0, 0.10), vec3(1.5, 0.55, 0.12), sunward * sunward);
    passed *= 1.0 - 0.8 * sunward;
    scattered *= 1.0 - 0.9 * sunward;
#elif LIGHT == 3
    float focused = max(caustics.g - 1.03, 0.0);
    glare = neon_color(place) * (0.55 * focused + 0.25 * light.b);
    scattered *= 0.2;
#endif
    light = light * passed + glare + scattered;
#if MEDIA
    light = mix(light, decode_srgb(plate.rgb / max(plate.a, 0.01)) * (ambient_color + 0.5 * key_color), plate.a);
#endif
    return light;
}

// Slopes that face the light pass more of it on. This shows real waves where the bed is too near or too dim to.
// Crests glow a little, which shows them whichever way they run.
float translucence(float value, vec2 slope) {
    float lift = 0.3 * value * squash(value) - 1.7 * dot(slope, normalize(world.second_box.xy + 1e-6));
    return max(1.0 + (PAPER == 1 ? 0.3 : 1.0) * lift, 0.25);
}

// Adds a line of foam, which widens as a crest comes in, and the land.
vec3 with_land(vec3 light, vec2 uv, vec4 bed, float value) {
    float surge = max(value * squash(value), 0.0);
    float foam = (1.0 - smoothstep(0.0, 0.003 + 0.006 * surge + world.pixel, -bed.w)) * min(0.35 + surge, 0.9);
    return mix(mix(light, ambient_color + 0.9 * key_color, foam), land_light(uv, bed, 1.0), dryness(bed));
}

#endif
