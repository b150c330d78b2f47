// From the field to what is shown.
#ifndef WAVE_GLSL
#define WAVE_GLSL

uniform sampler2D u_field;
uniform float u_level;
uniform float u_gain;

// In ranges. The bound keeps later squares finite.
float shown(float u) {
    return clamp((u - u_level) * u_gain, -1e6, 1e6);
}

#endif
