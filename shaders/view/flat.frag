#version 330 core
#extension GL_GOOGLE_include_directive : require
// variants: OBJECTS=1 | BICUBIC=1 | SHRINK=1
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
#include "common/wave.glsl"

uniform sampler2D u_palette;  // from -1 to 1
uniform sampler2D u_paint;
uniform vec4 u_window;  // the viewport's corners, in fractions of the tank
uniform ivec2 u_first_pixel;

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

void main() {
    float value = clamp(shown(field_at(mix(u_window.xy, u_window.zw, v_uv))), -1.0, 1.0);
    float middle = 0.5 * float(textureSize(u_palette, 0).x - 1);
    vec3 color = texelFetch(u_palette, ivec2(middle * (value + 1.0) + 0.5, 0), 0).rgb;
#if OBJECTS
    vec4 paint = texelFetch(u_paint, ivec2(gl_FragCoord.xy) - u_first_pixel, 0);
    color = paint.rgb + (1.0 - paint.a) * color;
#endif
    o_color = vec4(color, 1.0);
}
