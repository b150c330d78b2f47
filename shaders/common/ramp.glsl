// The colour of the water in 3-D. Define MEDIA as 1 to lay the media over it.
#ifndef RAMP_GLSL
#define RAMP_GLSL
#include "common/display.glsl"
#include "common/stage.glsl"

flat in vec3 v_ramp[ramp_steps + 1];
uniform sampler2D u_paint;

// In linear light. Without a GPU, this sum is cheaper than a texture fetch.
vec3 water_color(float value, vec2 uv) {
    float position = (0.5 * value + 0.5) * float(ramp_steps);
    vec3 color = v_ramp[0];
    for (int i = 0; i < ramp_steps; ++i) color += v_ramp[i + 1] * clamp(position - float(i), 0.0, 1.0);
#if MEDIA
    vec4 paint = textureLod(u_paint, uv, 0.0);
    color = paint.rgb + (1.0 - paint.a) * color;
#endif
    return decode_srgb(color);
}

#endif
