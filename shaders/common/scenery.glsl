// The sky, its clouds and the lake's shore, in linear light. In directions here, the sun stands over +y.
#ifndef SCENERY_GLSL
#define SCENERY_GLSL
#include "common/light.glsl"
#include "common/noise.glsl"
#include "common/sunshine.glsl"

const vec3 high_sky = vec3[](vec3(0.16, 0.25, 0.40), vec3(0.05, 0.19, 0.62),
                             vec3(0.05, 0.09, 0.26), vec3(0.002, 0.005, 0.020))[LIGHT];
const vec3 low_sky = vec3[](vec3(0.78, 0.82, 0.86), vec3(0.55, 0.74, 0.95),
                            vec3(0.62, 0.26, 0.26), vec3(0.020, 0.032, 0.085))[LIGHT];
const vec3 sunward_sky = vec3[](vec3(0.30, 0.24, 0.14), vec3(0.16, 0.13, 0.07),
                                vec3(1.25, 0.36, -0.10), vec3(0.020, 0.030, 0.050))[LIGHT];
const vec3 lit_cloud = vec3[](vec3(1.15, 1.12, 1.08), vec3(1.35, 1.32, 1.28),
                              vec3(1.25, 0.42, 0.22), vec3(0.060, 0.080, 0.140))[LIGHT];
const vec3 shaded_cloud = vec3[](vec3(0.36, 0.41, 0.48), vec3(0.42, 0.50, 0.64),
                                 vec3(0.13, 0.085, 0.16), vec3(0.006, 0.009, 0.022))[LIGHT];

// From about -1 to 1. Bumps smaller than `blur` are left out, as they would sparkle.
float billows(vec2 place, float blur) {
    const mat2 finer = mat2(1.66, 1.19, -1.19, 1.66);
    float sum = 0.0;
    float weight = 0.6;
    for (int i = 0; i < 6 && blur < 0.75; ++i) {
        sum += weight * bumps(place / 256.0, 256.0) * clamp(1.5 - 2.0 * blur, 0.0, 1.0);
        place = finer * place + 17.3;
        blur *= 2.04;
        weight *= 0.52;
    }
    return sum;
}

// The colour of the air towards the horizon.
vec3 haze_light(vec3 direction, float overcast) {
    float sunward = exp(3.5 * (direction.y - 1.0) - 7.0 * direction.z);
    return mix(low_sky + sunward * sunward_sky, mix(shaded_cloud, lit_cloud, 0.2 + 0.25 * sunward), overcast);
}

float stars(vec3 direction, float pixel) {
    const float count = 130.0;
    vec2 place = count * direction.xy / (1.0 + direction.z);
    vec2 cell = floor(place);
    vec3 pick = vec3(chance(cell, 1024.0), chance(cell + 300.0, 1024.0), chance(cell + 600.0, 1024.0));
    float size = max(0.035, 0.7 * count * pixel);
    float off = length(place - cell - 0.25 - 0.5 * pick.yz) / size;
    return pow(pick.x, 40.0) * exp(-off * off) * 0.0012 / (size * size) * smoothstep(0.02, 0.2, direction.z);
}

// `pixel` is an angle. `disc` is 0 to leave out the sun itself, which water mirrors as glints.
vec3 sky_colour(vec3 direction, vec4 sun, float cover, float pixel, float disc) {
    float overcast = 1.0 - sun.w;
    vec3 haze = haze_light(direction, overcast);
    vec3 light = mix(high_sky, haze, exp(-(LIGHT == 2 ? 5.5 : 4.5) * direction.z));
    float off = distance(direction, sun.xyz);
    float halo = 0.012 / (0.012 + off * off) + 2.0 * exp(-45.0 * off);
    light += sun.w * sunshine * (0.13 * halo + 9.0 * disc * (1.0 - smoothstep(0.007, 0.011 + pixel, off)));
    if (LIGHT == 3) light += disc * stars(direction, pixel);

    // A layer that curves down to the horizon. It is bright where it is thinner towards the sun.
    float reach = 1.0 / (direction.z + 0.13);
    vec2 place = 1.5 * reach * direction.xy + vec2(40.3, 71.9);
    float blur = 1.5 * reach * reach * pixel;
    float here = billows(place, blur);
    vec2 to_light = normalize(vec2(-0.6 * direction.x, LIGHT == 2 ? 1.0 : -1.0));
    float thinning = here - billows(place + 0.16 * to_light, 2.0 * blur + 0.04);
    float thickness = here + 1.5 * cover - 0.72;
    float lit = smoothstep(-0.9, 0.9,
                           mix(0.45 + 2.6 * thinning - 1.3 * thickness, 0.5 * thinning - 0.8 * here - 0.25, overcast));
    // An overcast sky is about three times as bright overhead as at the horizon.
    float brightness = mix(1.0, 0.8 + 1.3 * smoothstep(0.1, 0.5, direction.z), overcast);
    vec3 cloud = mix(shaded_cloud, lit_cloud, lit) * brightness + 0.25 * sun.w * lit * halo * sunshine;
    cloud = mix(cloud, haze, exp(-13.0 * direction.z));
    float opacity = max(smoothstep(0.0, 0.3, thickness) * min(8.0 * cover, 1.0), overcast * overcast);
    return mix(light, cloud, opacity);
}

// From -1 to 1 round the horizon. `turns` is the bearing, from 0 to 1.
float skyline(float turns, float cells, float row) {
    return bumps(vec2(turns, row / cells), cells);
}

// How much of a pixel a row of `count` firs covers, and a shade that tells one from the next. `up` is the height above
// the ground that they stand on, and `soft` the size of a pixel, in heights of the tallest.
vec2 firs(float turns, float up, float count, float soft) {
    vec2 seen = vec2(1.0 - smoothstep(0.25 - soft, 0.25 + soft, up), 0.0);
    float along = turns * count;
    for (int i = -2; i <= 2; ++i) {
        float tree = floor(along) + float(i);
        float pick = chance(vec2(tree, 3.0), count);
        float below = 0.42 + 0.58 * pick * pick - up;
        float aside = along - tree - chance(vec2(tree, 7.0), count);
        // Boughs droop from the trunk.
        float boughs = billows(vec2(7.3 * tree + 1.1 * aside, 30.0 * below - 1.5 * abs(aside)), 12.0 * soft);
        float width = 2.6 * below / (1.0 + 0.9 * abs(below)) * (1.0 + 1.1 * boughs);
        float covered = smoothstep(-1.0, 1.0, (min(width, 2.0) - abs(aside)) / (5.0 * soft + 0.04)) * step(0.0, below);
        seen = vec2(max(seen.x, covered), mix(seen.y, fract(7.0 * pick) - 0.5 + boughs, covered));
    }
    return vec2(seen.x, seen.y * smoothstep(-0.1, 0.3, up));
}

// Lays mountains and three wooded ridges over the sky. They fall to a gap under the sun.
vec3 with_shore(vec3 light, vec3 direction, float overcast, float pixel) {
    float turns = atan(direction.x, direction.y) / 6.2831853 + 0.5;
    float up = direction.z;
    float aside = abs(turns - 0.5);
    vec3 haze = haze_light(vec3(direction.xy, 0.06), overcast);
    vec3 air = mix(haze, high_sky, 0.45 * (1.0 - overcast)) * mix(vec3(0.8), vec3(0.74, 0.83, 0.87), overcast);
    vec3 wood = vec3(0.020, 0.032, 0.017) * dot(low_sky, vec3(0.42));
    // These two meet themselves behind the viewer, as they go by the angle from the gap.
    float foliage = billows(vec2(900.0 * aside, 110.0 * up), 140.0 * pixel);
    float wisps = billows(vec2(60.0 * aside + 9.0 * direction.x, 26.0 * up), 0.03);

    float crags = 0.5 * skyline(turns, 19.0, 1.0) + 0.25 * skyline(turns, 47.0, 2.0) +
                  0.12 * skyline(turns, 113.0, 3.0) + 0.06 * skyline(turns, 290.0, 4.0) +
                  0.025 * skyline(turns, 710.0, 5.0);
    float peak = 0.03 + (0.085 + 0.06 * crags) * smoothstep(-0.02, 0.09, aside) + 0.015 * crags;
    vec3 mountain = mix(haze, air, 0.5 + 4.0 * min(up, 0.15)) * (0.8 + 0.07 * wisps + 0.03 * foliage);
    float clear = 1.0 - overcast * smoothstep(-0.5, 0.7, wisps + 9.0 * up - 0.7);
    light = mix(light, mountain, smoothstep(-pixel, pixel, peak - up) * clear);

    const vec3 heights = vec3(0.013, 0.034, 0.12);
    const vec3 counts = vec3(3300.0, 1300.0, 380.0);
    const vec3 hills = vec3(0.075, 0.065, 0.03);
    const vec3 gaps = vec3(0.0, 0.012, 0.04);
    vec3 mists = mix(vec3(0.26, 0.09, 0.012), vec3(0.44, 0.17, 0.03), overcast);
    // A renderer without a GPU runs both sides of a branch, but leaves a loop as soon as it can.
    for (int i = 0; i < 3 && up < 0.17; ++i) {
        // The ridges come in from alternate sides.
        float lean = (i == 1 ? -0.012 : 0.012) * clamp(12.0 * direction.x, -1.0, 1.0);
        float rise = smoothstep(gaps[i] - 0.015, gaps[i] + 0.06, aside + lean);
        float swells = 0.8 + 0.5 * skyline(turns, 23.0, 6.0 + float(i)) + 0.1 * skyline(turns, 140.0, 9.0 + float(i));
        float ground = hills[i] * rise * swells - heights[i] * (i == 0 ? 0.2 : 1.05) * (1.0 - sqrt(rise));
        vec2 trees = firs(turns, (up - ground) / heights[i], counts[i], pixel / heights[i]);
        // Mist lies on the water, and hangs in the hills.
        float mist = mists[i] * (1.0 + 0.2 * (foliage + trees.y) + (0.3 + 0.8 * overcast) * wisps) +
                     (0.03 + 0.13 * overcast) * exp(-45.0 * up) * (1.0 - 0.42 * float(i));
        light = mix(light, mix(wood * (1.0 + 0.8 * trees.y + 0.6 * foliage), air, mist), trees.x);
    }
    return light;
}

#endif
