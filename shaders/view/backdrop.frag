#version 330 core
#extension GL_GOOGLE_include_directive : require
// A dark floor with a pool of light round the tank, and the tank's soft shadow.
#include "common/stage.glsl"

uniform mat3 u_to_floor;

in vec2 v_uv;
out vec4 o_color;

// From 1 under the tank to 0 at `reach` from it.
float nearness(vec2 from_centre, float reach) {
    float left = max(1.0 - length(max(abs(from_centre) - 0.5 * stage.extent, 0.0)) / reach, 0.0);
    return left * left * left;
}

void main() {
    vec3 ray = u_to_floor * vec3(2.0 * v_uv - 1.0, 1.0);
    vec2 from_centre = ray.xy / max(ray.z, 1e-4) - 0.5 * stage.extent;
    float pool = 1.0 / (1.0 + 0.9 * dot(from_centre, from_centre));

    // Mixed as sRGB: it is too dark for the difference to show.
    vec3 color = mix(vec3(0.050, 0.054, 0.064), vec3(0.175, 0.187, 0.212), pool * pool);
    color *= 1.0 - 0.45 * nearness(from_centre - stage.base_height * stage.key.xy, 0.16);
    color *= 1.0 - 0.5 * nearness(from_centre, 0.03);

    // Such a slow ramp would show bands.
    float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))) - 0.5;
    o_color = vec4(color + dither / 255.0, 1.0);
}
