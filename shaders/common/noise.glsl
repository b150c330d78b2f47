// Noise that repeats, for textures that are drawn once.
#ifndef NOISE_GLSL
#define NOISE_GLSL

// From 0 to 1, and the same on every device.
float chance(vec2 cell, float period) {
    uvec2 bits = uvec2(mod(cell + 0.5, period));
    uint n = bits.x * 2654435761u + bits.y * 2246822519u + uint(period);
    n = (n ^ (n >> 15)) * 3266489917u;
    n = (n ^ (n >> 13)) * 668265263u;
    return float((n ^ (n >> 16)) >> 8) / 16777216.0;
}

// From -1 to 1, with `cells` bumps in each unit of `uv`.
float bumps(vec2 uv, float cells) {
    vec2 cell = floor(uv * cells);
    vec2 f = smoothstep(0.0, 1.0, uv * cells - cell);
    float low = mix(chance(cell, cells), chance(cell + vec2(1.0, 0.0), cells), f.x);
    float high = mix(chance(cell + vec2(0.0, 1.0), cells), chance(cell + 1.0, cells), f.x);
    return 2.0 * mix(low, high, f.y) - 1.0;
}

float clouds(vec2 uv, float cells) {
    return 0.55 * bumps(uv, cells) + 0.27 * bumps(uv, 2.0 * cells) + 0.13 * bumps(uv, 4.0 * cells) +
           0.05 * bumps(uv, 8.0 * cells);
}

#endif
