// Showing a phase, from a field that holds its cosine and sine times the amplitude.
#ifndef PHASE_GLSL
#define PHASE_GLSL
#include "common/wave.glsl"

// In ranges. It is the pair that is interpolated, so there is no seam where the angle wraps.
vec2 phasor_at(vec2 uv) {
    return clamp(textureLod(u_field, uv, 0.0).xy * u_gain, -1e6, 1e6);
}

// From -1 to 1.
float phase_of(vec2 phasor) {
    return atan(phasor.y, abs(phasor.x) < 1e-12 ? 1e-12 : phasor.x) / 3.14159265;
}

// Where there is no wave, its phase means nothing.
vec3 faded(vec3 color, vec2 phasor) {
    return mix(vec3(0.10, 0.11, 0.13), color, sqrt(smoothstep(0.0, 0.35, length(phasor))));
}

#endif
