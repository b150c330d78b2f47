#version 330 core
#extension GL_GOOGLE_include_directive : require
// Water that runs to the horizon under the sky. SOLID makes it the mesh view's surface, which is not clear.
// variants: OUTDOORS=1 FINE=1 WALLS=1 MEDIA=1 PICTURE=1 LIGHT=3 | OUTDOORS=1 SEA=1 BED=1 LAND=1 EDGES=ivec4(3,2,3,0) | OUTDOORS=1 SOLID=1 FINE=1 WALLS=1 MEDIA=1 BED=1 LAND=1
#ifndef SOLID
#define SOLID 0
#endif
#ifndef WALLS
#define WALLS 0
#endif
#include "common/ramp.glsl"
#include "common/seen.glsl"
#include "common/sky_map.glsl"
#include "common/sunshine.glsl"
#include "common/under_water.glsl"

uniform sampler2D u_source;   // the relief
uniform sampler2D u_ripples;  // as ripples.frag leaves it
uniform vec4 u_sun;           // Sky::sun()
uniform float u_glints;

out vec4 o_color;

// The patch of water under a pixel, in texels of u_ripples. It is drawn out along the line of sight.
struct Footprint {
    vec2 along;
    float across;
};

// The means over a footprint: of the value, of the slope, and of the square of the slope.
vec4 ripples_over(vec2 uv, Footprint footprint) {
    vec2 size = vec2(textureSize(u_ripples, 0));
    vec2 along = footprint.along / size;
    float lod = log2(max(footprint.across, length(footprint.along) / (FINE == 1 ? 3.0 : 1.5)));
#if FINE
    // Near by these are the four fetches of a cubic B-spline, as in bicubic.glsl. Far off they spread along the
    // footprint.
    vec2 f = fract(uv * size - 0.5);
    vec2 g = 1.0 - f;
    vec2 w0 = g * g * g / 6.0;
    vec2 w3 = f * f * f / 6.0;
    vec2 weight = 1.0 / 3.0 + f * f - 3.0 * w3 - w0;
    float near = 1.0 - smoothstep(1.0, 3.0, length(footprint.along));
    vec2 low = uv - near * (f + w0 / (1.0 - weight)) / size;
    vec2 high = uv + near * (g + w3 / weight) / size;
    weight = mix(vec2(0.5), weight, near);
    along *= 1.0 - near;
    return mix(mix(textureLod(u_ripples, low - 0.45 * along, lod),
                   textureLod(u_ripples, vec2(high.x, low.y) - 0.15 * along, lod), weight.x),
               mix(textureLod(u_ripples, vec2(low.x, high.y) + 0.15 * along, lod),
                   textureLod(u_ripples, high + 0.45 * along, lod), weight.x),
               weight.y);
#else
    return textureLod(u_ripples, uv, lod);
#endif
}

// The value, the slope, and the variance of the slope, in the image of the tank that covers `uv`.
vec4 image_ripples(vec2 uv, Footprint footprint) {
    vec4 mean = ripples_over(uv, footprint);
    // The image in a fixed edge is upside down. What changes sign at an edge does so over a texel.
    vec2 cell = floor(uv);
    vec2 turned = mod(floor(0.5 * cell) * fixed_edges.xy + floor(0.5 * cell + 0.5) * fixed_edges.zw, 2.0);
    vec2 nearest = floor(uv + 0.5);
    vec2 is_fixed = mix(fixed_edges.xy, fixed_edges.zw, mod(nearest, 2.0));
    vec2 off_edge = max(min(abs(uv - nearest) * vec2(textureSize(u_ripples, 0)), 1.0), periodic_axes);
    vec2 of_value = (1.0 - 2.0 * turned) * mix(vec2(1.0), off_edge, is_fixed);
    vec2 of_slope = (1.0 - 2.0 * turned) * mix(off_edge, vec2(1.0), is_fixed) * handedness(uv);
    return vec4(mean.x * of_value.x * of_value.y, mean.yz * of_slope * of_value.yx,
                max(mean.w - dot(mean.yz, mean.yz), 0.0));
}

// Waves over an uneven bed must stay where their bed is.
const bool shuffled = endless_axes != vec2(0.0) && BED == 0;

vec4 ripples_at(vec2 uv, Footprint footprint) {
    vec4 ripples;
    if (shuffled) {
        Copies copies = copies_at(uv, world.extent);
        vec2 w = copies.weights;
        ripples = image_ripples(copies.first, footprint) * vec4(w.xxx, w.x * w.x) +
                  image_ripples(copies.second, footprint) * vec4(w.yyy, w.y * w.y);
    } else {
        ripples = image_ripples(uv, footprint);
    }
    float lively = liveliness(uv, world.extent);
    // Between neighbouring texels the slope varies smoothly, which is no roughness.
    return lively * ripples * vec4(1.0, 1.0, 1.0, lively * smoothstep(0.5, 4.0, length(footprint.along)));
}

vec4 floor_light_at(vec2 place) {
    vec2 uv = place / world.extent;
    vec3 light = texture(u_floor_light, uv, -0.7).rgb - 1.0;
    if (shuffled) {
        Copies copies = copies_at(uv, world.extent);
        light = copies.weights.x * (texture(u_floor_light, copies.first, -0.7).rgb - 1.0) +
                copies.weights.y * (texture(u_floor_light, copies.second, -0.7).rgb - 1.0);
    }
    light = max(1.0 + light * liveliness(uv, world.extent), 0.0);
    float open = 1.0;
#if WALLS
    light *= mix(textureLod(u_floor_light, clamp(uv, 0.001, 0.999), 0.0).a, 1.0,
                 smoothstep(0.0, 0.03, length(beyond(uv, world.extent))));
    float clear = max(wall_distance(place, world.extent), 0.0);
    open -= 0.55 / (1.0 + clear * (50.0 + 1500.0 * clear));
#endif
    // Little of a setting sun gets into open water.
    return vec4(mix(vec3(0.4), light, u_sun.w * (LIGHT == 2 ? 0.45 : 1.0)), open);
}

// Schlick's term.
vec3 fresnel_of(vec3 head_on, float facing) {
    float grazing = (1.0 - facing) * (1.0 - facing);
    return head_on + (1.0 - head_on) * grazing * grazing * (1.0 - facing);
}

// Rough water draws a reflection out, up and down. `roughness` is the slope that is too fine to see.
vec3 mirrored_sky(vec3 bounce, float roughness, float pixel) {
    float lod = log2((0.3 * roughness * (0.25 + bounce.z) + 0.5 * pixel) * float(textureSize(u_sky, 0).x));
    if (FINE == 0) return textureLod(u_sky, sky_place(bounce), lod).rgb;
    vec3 apart = vec3(0.0, 0.0, min(1.2 * roughness, 0.75 * abs(bounce.z)));
    return 0.5 * (textureLod(u_sky, sky_place(normalize(bounce - apart)), lod).rgb +
                  textureLod(u_sky, sky_place(normalize(bounce + apart)), lod).rgb);
}

// The share of the facets that mirror the sun. Those too small to see make the path of glitter.
vec3 glitter(vec3 view, vec2 slope, float variance, vec3 head_on) {
    vec3 halfway = normalize(u_sun.xyz - view);
    vec2 miss = slope + halfway.xy / halfway.z;
    float share = variance / (variance + 0.5 * dot(miss, miss));
    float density = share * share * share / (3.1415927 * variance);
    return u_glints * u_sun.w * u_sun.w * sunshine * fresnel_of(head_on, dot(halfway, u_sun.xyz)) *
           min(0.12 * density / max(-view.z, 0.08), 100.0);
}

void main() {
    vec4 far_point = u_from_pixels * vec4(gl_FragCoord.xy, 1.0, 1.0);
    vec3 view = normalize(far_point.xyz / far_point.w - world.eye);
    float steepness = max(-view.z, 2e-4);
    vec3 position = world.eye + vec3(view.xy, -steepness) * (world.eye.z / steepness);
    // Only the tank has heights.
    vec3 seen = seen_position();
    bool raised = seen_depth() > 0.0 && !nothing_seen() && beyond(seen.xy / world.extent, world.extent) == vec2(0.0);
    if (raised) position = seen;
    float pixel = length(dFdx(view));
    // Sky that no derivative needs is dropped at once, which saves its time without a GPU.
    if (view.z > 4.0 * pixel && nothing_seen()) discard;

    vec2 uv = position.xy / world.extent;
    vec2 heading = normalize(view.xy + 1e-9);
    float across = pixel * distance(position, world.eye) * float(textureSize(u_ripples, 0).x) / world.extent.x;
    vec4 ripples = ripples_at(uv, Footprint(heading * across / steepness, across));
    vec2 spread = fwidth(ripples.yz);
    float variance = ripples.w + 0.04 * world.roughness * world.roughness * world.roughness;

    // From low down, slopes that face away are hidden behind those that face the eye.
    float facing_eye = dot(ripples.yz, heading);
    float shown = facing_eye > 0.0
                      ? facing_eye
                      : facing_eye * inversesqrt(1.0 + 5.0 * facing_eye * facing_eye / (steepness * steepness));
    shown += 0.25 * variance / (steepness + 0.55 * sqrt(variance));
    vec3 normal = normalize(vec3(-ripples.yz - (shown - facing_eye) * heading, 1.0));

    float scale = textureLod(u_source, vec2(0.5), 0.0).w;  // see relief.frag
#if SOLID
    vec3 color = water_color(ripples.x, uv, uv);
    vec3 head_on = mix(vec3(0.04), color, world.metalness);
    vec3 daylight = textureLod(u_sky, sky_place(normal), log2(0.25 * float(textureSize(u_sky, 0).x))).rgb;
    vec3 light =
        color *
        ((1.0 - world.metalness) * (daylight + 0.4 * u_sun.w * max(dot(normal, world.key), 0.0) * sunshine) + emission);
    float value = ripples.x;
#else
    vec3 head_on = mix(vec3(0.03), u_color, world.metalness);
    // The view is bent less than the sunlight, or waves that focus would scramble their own caustics.
    vec3 downward = vec3(view.xy, -steepness);
    vec2 run = mix(run_of(downward, vec3(0.0, 0.0, 1.0)), run_of(downward, normal), min(0.24 * scale, 1.0));
    vec3 light = under_water(position, run) * (1.0 - world.metalness) * (LIGHT == 2 ? 0.3 : 0.8);
    float value = ripples.x / min(0.3 * scale, 1.0);
    if (SEA == 1) light *= translucence(value, 0.5 * ripples.yz);
#endif

    float facing = clamp(-dot(view, normal), 0.0, 1.0);
    vec3 bounce = view + 2.0 * facing * normal;
    vec3 mirrored = mirrored_sky(bounce, sqrt(variance + 0.15 * dot(spread, spread)), pixel);
    vec3 glints = glitter(view, ripples.yz, variance + 1.5e-4 + 0.25 * dot(spread, spread), head_on);
    vec3 fresnel = fresnel_of(head_on, facing);
    light = mix(light, mirrored, fresnel) + glints;
#if WALLS && FINE
    vec4 wall = mirrored_wall(position, normal);
    light = mix(light, wall.rgb * mix(vec3(1.0), head_on, world.metalness),
                wall.a * mix(0.4 + 0.5 * fresnel.g, 0.9, world.metalness));
#endif
#if LAND
    light = with_land(light, uv, bed_at(uv), value);
#endif
    // Haze, in the last degree below the horizon.
    if (FINE == 1)
        light = mix(light, textureLod(u_sky, sky_place(vec3(heading, 0.01)), 2.0).rgb, 0.6 * exp(-90.0 * steepness));
    o_color = displayed(light);
    if (view.z >= 0.0 && !raised) discard;
}
