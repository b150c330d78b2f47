// Between linear light and the picture. The sRGB curves are fitted, to save the cost of pow().
#ifndef DISPLAY_GLSL
#define DISPLAY_GLSL

vec3 decode_srgb(vec3 color) {
    return ((0.3634 * color + 0.6099) * color + 0.0322) * color;
}

vec3 encode_srgb(vec3 light) {
    vec3 s = sqrt(light);
    vec3 curve = ((0.21692 * s - 0.54056) * s + 1.35748) * s - 0.03196;
    return mix(12.92 * light, curve, greaterThan(light, vec3(0.0031308)));
}

// Leaves dark and middle tones alone and rolls off the rest. Very bright colours spill into white.
vec4 displayed(vec3 light) {
    light += 0.06 * max(max(light.r, max(light.g, light.b)) - 0.7, 0.0);
    vec3 square = light * light;
    return vec4(encode_srgb(light * inversesqrt(sqrt(1.0 + square * square))), 1.0);
}

#endif
