#version 430
#extension GL_GOOGLE_include_directive : require
// Fills a texture with a display of the running means, as render/presenter/display.cpp does from the host's.
// variants: PHASE=1 | AMPLITUDE=1 | DECIBELS=1

layout(local_size_x = 32, local_size_y = 8) in;

layout(std430, binding = 6) restrict readonly buffer Real { float real[]; };
layout(std430, binding = 7) restrict readonly buffer Imaginary { float imaginary[]; };
#ifdef PHASE
layout(rg32f, binding = 0) restrict writeonly uniform image2D picture;
#else
layout(r32f, binding = 0) restrict writeonly uniform image2D picture;
#endif

uniform ivec4 rect;    // where its first cell is in the planes, their pitch, and its size
uniform float lowest;  // in decibels

vec2 value(ivec2 cell) {
    int at = rect.x + cell.y * rect.y + cell.x;
#if defined(PHASE) || defined(AMPLITUDE)
    return vec2(real[at], imaginary[at]);
#else
    return vec2(max(real[at], 0.0), 0.0);
#endif
}

vec2 resampled(ivec2 pixel) {
    if (imageSize(picture) == rect.zw) return value(pixel);
    vec2 place = (vec2(pixel) + 0.5) * vec2(rect.zw) / vec2(imageSize(picture)) - 0.5;
    ivec2 cell = clamp(ivec2(place), ivec2(0), rect.zw - 2);
    vec2 t = clamp(place - vec2(cell), 0.0, 1.0);
    return mix(mix(value(cell), value(cell + ivec2(1, 0)), t.x), mix(value(cell + ivec2(0, 1)), value(cell + 1), t.x), t.y);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(picture)))) return;
    vec2 result = resampled(pixel);
    const float tiny = 1e-37;
#ifdef AMPLITUDE
    float size = max(max(abs(result.x), abs(result.y)), tiny);  // a faint wave's squares would underflow
    result.x = size * length(result / size);
#elif defined(DECIBELS)
    result.x = max(10.0 / log2(10.0) * log2(max(result.x, tiny)) - lowest, 0.0);
#endif
    imageStore(picture, pixel, vec4(result, 0.0, 0.0));
}
