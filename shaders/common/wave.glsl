// From the field to what is shown.

uniform sampler2D u_field;
uniform sampler2D u_palette;
uniform float u_level;
uniform float u_gain;

// In ranges. The bound keeps later squares finite.
float shown(float u) {
    return clamp((u - u_level) * u_gain, -1e6, 1e6);
}

vec3 palette(float value) {
    return texelFetch(u_palette, ivec2(clamp(value, -1.0, 1.0) * 511.0 + 511.5, 0), 0).rgb;
}
