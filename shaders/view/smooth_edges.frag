#version 330 core
// Makes the picture from the offscreen buffer. Where there is an edge it blurs along it, which evens out the steps.
// variants: SAMPLES=2
#ifndef SAMPLES
#define SAMPLES 1  // along each side of a pixel
#endif

uniform sampler2D u_offscreen;  // premultiplied
uniform vec2 u_corner;      // of the offscreen buffer, in the picture
uniform vec2 u_picture_pixel;
uniform float u_scale;  // the offscreen buffer's pixels in one of the picture's

out vec4 o_color;

float brightness(vec2 place) {
    vec4 texel = texelFetch(u_offscreen, clamp(ivec2(place * u_scale), ivec2(0), textureSize(u_offscreen, 0) - 1), 0);
    return texel.g + 0.5 * texel.a;
}

// Nearly linear light, premultiplied. An average of sRGB values would make bright lines and glints too dark.
vec4 light_at(vec2 place) {
    vec4 texel = textureLod(u_offscreen, place * u_picture_pixel, 0.0);
    return vec4(texel.rgb * texel.rgb / max(texel.a, 1e-3), texel.a);
}

void main() {
    vec2 centre = gl_FragCoord.xy - u_corner;
    float rising = brightness(centre + vec2(0.7, 0.7)) - brightness(centre + vec2(-0.7, -0.7));
    float falling = brightness(centre + vec2(0.7, -0.7)) - brightness(centre + vec2(-0.7, 0.7));
    vec2 along = vec2(falling - rising, falling + rising);
    vec2 reach = (SAMPLES == 1 ? 0.7 : 1.0) * along / (u_scale * (max(abs(along.x), abs(along.y)) + 0.05));
    vec4 mean = vec4(0.0);
    for (int y = 0; y < SAMPLES; ++y) {
        for (int x = 0; x < SAMPLES; ++x) {
            vec2 place = centre + (vec2(x, y) + 0.5) / float(SAMPLES) - 0.5;
            mean += SAMPLES > 2 ? light_at(place) : 0.5 * (light_at(place + reach) + light_at(place - reach));
        }
    }
    mean /= float(SAMPLES * SAMPLES);
    o_color = vec4(sqrt(mean.rgb * mean.a), mean.a);
}
