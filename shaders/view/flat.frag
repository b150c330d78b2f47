#version 330 core
#extension GL_GOOGLE_include_directive : require
// variants: OBJECTS=1 | BICUBIC=1 | SHRINK=1 | CONTOURS=1 | CONTOURS=1 CYCLIC=1 | CHART=1
#ifndef CHART
#define CHART 0
#endif
#ifndef CONTOURS
#define CONTOURS 0
#endif
#ifndef CYCLIC
#define CYCLIC 0
#endif
#ifndef OBJECTS
#define OBJECTS 0
#endif
#ifndef BICUBIC
#define BICUBIC 0
#endif
#ifndef SHRINK
#define SHRINK 0
#endif
#include "common/bicubic.glsl"
#include "common/phase.glsl"
#include "common/wave.glsl"

uniform sampler2D u_palette;  // from -1 to 1
uniform sampler2D u_paint;
uniform sampler2D u_source;  // the chart
uniform vec4 u_window;  // the viewport's corners, in fractions of the tank
uniform ivec2 u_first_pixel;
uniform float u_contours;    // in each range
uniform float u_line_width;  // in pixels

in vec2 v_uv;
out vec4 o_color;

float field_at(vec2 uv) {
#if BICUBIC
    return catmull_rom(u_field, uv);
#elif SHRINK
    vec2 a = 0.25 * (dFdx(uv) + dFdy(uv));
    vec2 b = vec2(a.x, -a.y);
    return 0.25 * (textureLod(u_field, uv + a, 0.0).r + textureLod(u_field, uv - a, 0.0).r +
                   textureLod(u_field, uv + b, 0.0).r + textureLod(u_field, uv - b, 0.0).r);
#else
    return textureLod(u_field, uv, 0.0).r;
#endif
}

// `rate` is how much the value changes in a pixel. Lines fade where they crowd, and where the water is level.
vec3 with_contours(vec3 color, float value, float rate) {
    float spacing = 1.0 / max(rate * u_contours, 1e-9);
    float nearest = round(value * u_contours);
    float line = clamp(0.5 * u_line_width + 0.5 - abs(value * u_contours - nearest) * spacing, 0.0, 1.0);
    line *= smoothstep(1.5, 3.5, spacing / u_line_width) * (1.0 - smoothstep(400.0, 1600.0, spacing / u_line_width));
    float ink = dot(color, vec3(0.2126, 0.7152, 0.0722)) > 0.3 ? 0.0 : 0.8;
    return mix(color, vec3(ink), abs(nearest) > u_contours ? 0.0 : (nearest == 0.0 ? 0.25 : 0.6) * line);
}

void main() {
    vec2 uv = mix(u_window.xy, u_window.zw, v_uv);
#if CYCLIC
    vec2 phasor = phasor_at(uv);
    float value = phase_of(phasor);
    vec2 turning = vec2(-phasor.y, phasor.x) / (3.14159265 * dot(phasor, phasor) + 1e-12);
    vec2 change = vec2(dot(dFdx(phasor), turning), dot(dFdy(phasor), turning));
#else
    float value = shown(field_at(uv));
    vec2 change = vec2(dFdx(value), dFdy(value));
#endif
    float middle = 0.5 * float(textureSize(u_palette, 0).x - 1);
    vec3 color = texelFetch(u_palette, ivec2(middle * (clamp(value, -1.0, 1.0) + 1.0) + 0.5, 0), 0).rgb;
#if CONTOURS
    color = with_contours(color, value, length(change));
#endif
#if CYCLIC
    color = faded(color, phasor);
#endif
#if CHART
    vec4 chart = texelFetch(u_source, ivec2(gl_FragCoord.xy) - u_first_pixel, 0);
    color = chart.rgb + (1.0 - chart.a) * color;
#endif
#if OBJECTS
    vec4 paint = texelFetch(u_paint, ivec2(gl_FragCoord.xy) - u_first_pixel, 0);
    color = paint.rgb + (1.0 - paint.a) * color;
#endif
    o_color = vec4(color, 1.0);
}
