// Smooth magnification.
#ifndef BICUBIC_GLSL
#define BICUBIC_GLSL

// A cubic B-spline from four linear fetches. It has no kinks to show in reflections, but blurs a little.
vec4 bspline(sampler2D image, vec2 uv) {
    vec2 size = vec2(textureSize(image, 0));
    vec2 position = uv * size - 0.5;
    vec2 f = fract(position);
    vec2 g = 1.0 - f;
    vec2 w0 = g * g * g / 6.0;
    vec2 w3 = f * f * f / 6.0;
    vec2 w1 = 2.0 / 3.0 - f * f + 3.0 * w3;
    vec2 weight = 1.0 - w0 - w1;
    vec2 low = (position - f + 0.5 - w0 / (w0 + w1)) / size;
    vec2 high = (position - f + 1.5 + w3 / weight) / size;
    return mix(mix(textureLod(image, low, 0.0), textureLod(image, vec2(high.x, low.y), 0.0), weight.x),
               mix(textureLod(image, vec2(low.x, high.y), 0.0), textureLod(image, high, 0.0), weight.x), weight.y);
}

vec4 catmull_rom_weights(float f) {
    float g = 1.0 - f;
    return vec4(-0.5 * f * g * g, 1.0 + f * f * (1.5 * f - 2.5), 1.0 + g * g * (1.5 * g - 2.5), -0.5 * f * f * g);
}

// Passes through the samples, so values stay true. Reads the red channel.
float catmull_rom(sampler2D image, vec2 uv) {
    ivec2 size = textureSize(image, 0);
    vec2 position = uv * vec2(size) - 0.5;
    ivec2 first = ivec2(floor(position)) - 1;
    vec4 across = catmull_rom_weights(fract(position.x));
    vec4 up = catmull_rom_weights(fract(position.y));
    float sum = 0.0;
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 4; ++x) {
            sum += across[x] * up[y] * texelFetch(image, clamp(first + ivec2(x, y), ivec2(0), size - 1), 0).r;
        }
    }
    return sum;
}

#endif
