#version 330 core
#extension GL_GOOGLE_include_directive : require
// The map of the sky that water mirrors, without the sun, or for BACKDROP the sky as the camera sees it.
// SKY is 0 for a room, whose map holds the root of a quarter of its light, 1 for the sea, 2 for the lake and 3 for the
// panorama, which is then in u_sky.
// variants: LIGHT=2 | LIGHT=3 | SKY=1 LIGHT=3 BACKDROP=1 | SKY=2 | SKY=3 | SKY=3 BACKDROP=1
#ifndef SKY
#define SKY 0
#endif
#ifndef BACKDROP
#define BACKDROP 0
#endif
#include "common/display.glsl"
#include "common/scenery.glsl"
#include "common/sky_map.glsl"

uniform mat3 u_rays;
uniform vec4 u_sun;
uniform vec3 u_room;
uniform float u_clouds;

in vec2 v_uv;
out vec4 o_color;

// A ring of `count` lamps, each `size` wide and high: a share of its place in the ring, and the sine of an angle.
float lamps(vec3 direction, float height, float count, vec2 size, float turn) {
    float along = abs(fract(atan(direction.y, direction.x) * count / 6.2831853 + turn) - 0.5);
    float core = max(1.0 - abs(direction.z - height) / size.y, 0.0);
    return (1.0 - smoothstep(0.2 * size.x, 0.5 * size.x, along)) * core * core * (0.4 + 0.6 * core);
}

// Walls of the background's colour, and lamps lower than those that still water would show from the usual camera.
vec3 room_light(vec3 direction) {
    float low = 1.0 - direction.z;
    vec3 walls = decode_srgb(u_room) * (0.2 + 2.4 * low * low) * (LIGHT == 1 ? vec3(0.55, 0.9, 1.2) : vec3(1.0));
#if LIGHT == 3
    return walls + vec3(4.0, 0.15, 2.2) * lamps(direction, 0.44, 3.0, vec2(0.95, 0.07), 0.0) +
           vec3(0.1, 2.8, 4.0) * lamps(direction, 0.28, 4.0, vec2(0.95, 0.06), 0.3);
#elif LIGHT == 2
    return walls + vec3(6.0, 2.4, 0.45) * lamps(direction, 0.36, 5.0, vec2(1.0, 0.24), 0.0);
#else
    return walls + (2.5 * lamp_color + 3.5 * glow_color) * lamps(direction, 0.36, 6.0, vec2(1.0, 0.24), 0.0);
#endif
}

// In sRGB.
vec3 panorama_color(vec3 direction, float pixel) {
    vec2 place = 0.5 + vec2(atan(direction.x, direction.y), -2.0 * asin(direction.z)) / 6.2831853;
    vec2 size = vec2(textureSize(u_sky, 0));
    float texels = max(pixel * size.x / 6.2831853, 1.0);
    // The picture's own ground must not bleed into the horizon.
    place.y = clamp(place.y, 0.0, 0.5 - texels / size.y);
    return textureLod(u_sky, place, log2(texels)).rgb;
}

// Undoes the roll-off of displayed(), as a picture's white stands for something brighter. The hue stays.
vec3 panorama_light(vec3 color) {
    vec3 shown = decode_srgb(color);
    float mean = min(dot(shown, vec3(1.0 / 3.0)), 0.998);
    float square = mean * mean;
    return shown * inversesqrt(sqrt(1.0 - square * square));
}

void main() {
#if BACKDROP
    vec3 seen = normalize(u_rays * vec3(2.0 * v_uv - 1.0, 1.0));
#else
    vec3 seen = sky_direction(v_uv);
#endif
#if SKY == 0
    o_color = vec4(sqrt(0.25 * room_light(seen)), 1.0);
#else
    float pixel = max(max(length(dFdx(seen)), length(dFdy(seen))), 1e-6);
    if (seen.z < -4.0 * pixel) discard;  // the water covers it
    vec2 ahead = normalize(u_sun.xy);
    vec3 direction = vec3(dot(seen.xy, vec2(ahead.y, -ahead.x)), dot(seen.xy, ahead), clamp(seen.z, 0.0, 1.0));
#if SKY == 3
    vec3 color = panorama_color(direction, pixel);
    o_color = vec4(BACKDROP == 1 ? color : panorama_light(color), 1.0);
#else
    vec3 light = sky_colour(direction, vec4(0.0, length(u_sun.xy), u_sun.zw), u_clouds, pixel, float(BACKDROP));
#if SKY == 2
    light = with_shore(light, direction, 1.0 - u_sun.w, pixel);
#endif
    light = max(light, 0.0);
    // Such slow ramps would show bands.
    float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))) - 0.5;
    o_color = BACKDROP == 1 ? displayed(light) + vec4(vec3(dither / 255.0), 0.0) : vec4(light, 1.0);
#endif
#endif
}
