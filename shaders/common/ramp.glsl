// The colour of the mesh and the cubes. MEDIA lays the media over it, and PICTURE the user's picture. SCALE is the
// number of the ColorScale.
#ifndef RAMP_GLSL
#define RAMP_GLSL
#ifndef MEDIA
#define MEDIA 0
#endif
#ifndef PICTURE
#define PICTURE 0
#endif
#ifndef SCALE
#define SCALE 0
#endif
#include "common/display.glsl"
#include "common/paint.glsl"
#include "common/phase.glsl"
#include "common/picture.glsl"
#include "common/world.glsl"

uniform vec3 u_ramp[ramp_steps + 1];

// In linear light, for a `value` that was taken at `value_uv`.
vec3 water_color(float value, vec2 value_uv, vec2 uv) {
#if SCALE == 2
    vec2 phasor = phasor_at(value_uv);
    value = phase_of(phasor);
#endif
    // Without a GPU, this sum is cheaper than a texture fetch.
    float position = (SCALE == 1 ? value : 0.5 * value + 0.5) * float(ramp_steps);
    vec3 color = u_ramp[0];
    for (int i = 0; i < ramp_steps; ++i) color += u_ramp[i + 1] * clamp(position - float(i), 0.0, 1.0);
#if SCALE == 2
    color = faded(color, phasor);
#endif
#if PICTURE
    color = with_picture(color, uv * world.extent, world.extent);
#endif
#if MEDIA
    vec4 paint = textureLod(u_paint, uv, 0.0);
    color = paint.rgb + (1.0 - paint.a) * color;
#endif
    return decode_srgb(color);
}

#endif
