#version 330 core
#extension GL_GOOGLE_include_directive : require
// Shrinks a sprite into place, over its shadow and a thin dark edge that shows it on any colour map.
#include "common/rider.glsl"

uniform sampler2D u_source;
uniform vec3 u_slot;  // its corner and its side on the sheet

in vec2 v_uv;
flat in vec2 v_shadow;
out vec4 o_color;

vec4 texel(vec2 uv) {
    return textureLod(u_source, u_slot.xy + u_slot.z * clamp(uv, 0.0, 1.0), 0.0);
}

vec4 mean_round(vec2 uv, float radius) {
    vec2 a = radius * vec2(0.92, 0.38);
    vec2 b = vec2(-a.y, a.x);
    return 0.25 * (texel(uv + a) + texel(uv - a) + texel(uv + b) + texel(uv - b));
}

void main() {
    float pixel = abs(dFdx(v_uv.x));
    vec4 color = mean_round(v_uv, 0.36 * pixel);
    float edge = min(1.6 * mean_round(v_uv, 1.1 * pixel).a, 0.7);
    float shadow = 0.36 * mean_round(v_uv - v_shadow, pixel).a;
    o_color = (color + vec4(0.0, 0.0, 0.0, (1.0 - color.a) * max(edge, shadow))) * u_rider.opacity;
}
