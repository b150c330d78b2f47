#version 330 core
// The passes of DepthOfField. Stage 0 turns the picture back into light, and 1 gathers that over each pixel's circle
// of confusion.
// variants: STAGE=1
#ifndef STAGE
#define STAGE 0
#endif

uniform sampler2D u_source;     // premultiplied
uniform sampler2D u_offscreen;  // the circles' radii
uniform float u_most_taps;

in vec2 v_uv;
out vec4 o_color;

// What is nearly white was much brighter before it was rolled off, and so spreads into a disc that still shows.
const float roll_off = 0.8;

float greatest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

vec4 light_of(vec4 pixel) {
    vec3 color = pixel.rgb / max(pixel.a, 1e-3);
    color = min(color * color, 1.0);
    return pixel.a * vec4(color / (1.0 - roll_off * greatest(color)), 1.0);
}

vec4 pixel_of(vec4 light) {
    vec3 color = light.rgb / max(light.a, 1e-4);
    return light.a * vec4(sqrt(color / (1.0 + roll_off * greatest(color))), 1.0);
}

// The taps lie on Vogel's spiral, which fills a disc evenly, and each reads a mipmap as coarse as they are far apart.
vec4 gathered(float circle) {
    const mat2 golden_turn = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688);
    float radius = abs(circle);
    float taps = clamp(ceil(3.0 * radius * radius), 6.0, u_most_taps);
    float level = log2(max(1.77 * radius * inversesqrt(taps), 1.0));
    vec2 pixel = 1.0 / vec2(textureSize(u_source, 0));
    vec2 heading = vec2(1.0, 0.0);
    vec4 sum = 1e-3 * textureLod(u_source, v_uv, 0.0);
    float weights = 1e-3;
    for (int i = 0; i < int(taps); ++i) {
        float away = radius * sqrt((float(i) + 0.5) / taps);
        vec2 uv = v_uv + away * heading * pixel;
        heading = golden_turn * heading;
        // What is sharper than this pixel must not leave a halo on it.
        float reach = abs(textureLod(u_offscreen, uv, 0.0).r);
        float weight = clamp((1.25 * reach + 1.0 - away) / (0.25 * radius + 1.0), 0.0, 1.0);
        sum += weight * textureLod(u_source, uv, level);
        weights += weight;
    }
    return sum / weights;
}

void main() {
#if STAGE == 0
    o_color = light_of(texelFetch(u_source, ivec2(gl_FragCoord.xy), 0));
#else
    o_color = pixel_of(gathered(texelFetch(u_offscreen, ivec2(gl_FragCoord.xy), 0).r));
#endif
}
